import RiffleCore

/// A view during one layout, with the answers that it has given so far.
final class LayoutBox {
  /// CSS `min-content` and `max-content`.
  enum Fit {
    case narrowest, widest
  }

  private struct WidthQuestion: Hashable {
    var fit: Fit
    var height: HeightRule
  }

  private struct HeightQuestion: Hashable {
    var width: Double
    var height: HeightRule
  }

  /// Percentages of padding, margin and gap are written into it in points, as they become known.
  var view: View
  let textStyle: ResolvedTextStyle
  let context: LayoutContext
  let children: [LayoutBox]
  /// The padding and the border together.
  private(set) var edges: Insets = 0
  /// The margin, with 0 on the sides where it is `auto`.
  private(set) var margin: Insets = 0
  private(set) var ratio: AspectRatio?
  /// The width of a picture's border box at its own size; nil for anything but a picture.
  private(set) var naturalWidth: Double?
  private var pictureSize: Size?
  /// Nil unless some of the padding, the margin or the gaps are percentages.
  let relativeSpacing: RelativeSpacing?
  /// Whether its width or a bound on it is `min-content`, `max-content` or `fit-content`.
  let hasWidthFromContent: Bool
  /// Whether the content's width can change with the height. Where it cannot, one answer serves every height.
  private let widthFollowsHeight: Bool

  private var paragraphs = Memo<TextWidth, TextMetrics>()
  private var widths = Memo<WidthQuestion, Double>()
  private var heights = Memo<HeightQuestion, Double>()
  private var baselines = Memo<HeightQuestion, Double?>()

  var isInFlow: Bool { view.layout.position == .relative }

  init(_ view: View, inheriting inherited: ResolvedTextStyle, context: LayoutContext) throws {
    context.allowForOneView()
    let style = inherited.applying(view.textStyle)
    self.view = view
    self.context = context
    textStyle = style
    hasWidthFromContent =
      view.layout.width?.isFromContent == true || view.layout.minWidth?.isFromContent == true
      || view.layout.maxWidth?.isFromContent == true
    relativeSpacing = view.layout.values[.relativeSpacing]
    children = try view.childrenInOrder.map { try LayoutBox($0, inheriting: style, context: context) }
    widthFollowsHeight = view.layout.wrapsColumns || children.contains { $0.ratio != nil || $0.widthFollowsHeight }
    if case .image(let image) = view.content,
      let size = try view.placingErrors({ try context.measurer.naturalSize(of: image) }), !Rect(size: size).isEmpty
    {
      pictureSize = size
    }
    measureEdges()
  }

  /// Takes the percentages of padding and margin from the parent's `width`. They count as 0 while that is not known.
  func resolveSpacing(against width: Double?) {
    guard let relativeSpacing else { return }
    let before = view.layout.padding
    relativeSpacing.applyEdges(to: &view.layout, width: width)
    if view.layout.padding != before { (widths, heights, baselines) = (Memo(), Memo(), Memo()) }
    measureEdges()
  }

  private func measureEdges() {
    let (border, padding) = (view.appearance.borderWidths, view.layout.padding)
    let (given, auto) = (view.layout.margin, view.layout.autoMargins)
    edges = padding + border
    margin = Insets(
      top: auto.contains(.top) ? 0 : given.top, right: auto.contains(.right) ? 0 : given.right,
      bottom: auto.contains(.bottom) ? 0 : given.bottom, left: auto.contains(.left) ? 0 : given.left)
    ratio = view.layout.aspectRatio.map { AspectRatio(widthOverHeight: $0, excluded: unsizedEdges) }
    guard let size = pictureSize else { return }
    naturalWidth = size.width + edges.horizontal
    ratio = ratio ?? AspectRatio(widthOverHeight: size.width / size.height, excluded: edges)
  }

  /// The part of the border box that the view's own lengths leave out.
  var unsizedEdges: Insets { view.layout.boxSizing == .contentBox ? edges : 0 }

  /// The border box's width if the content alone decided it.
  func intrinsicWidth(_ fit: Fit, height: HeightRule) throws -> Double {
    if case .text(let text) = view.content {
      return try measure(text, fit == .widest ? .widest : .narrowest).size.width + edges.horizontal
    }
    if children.isEmpty { return edges.horizontal }
    let question = WidthQuestion(fit: fit, height: widthFollowsHeight ? height : .unconstrained)
    if let known = widths[question] { return known }
    let width = try FlexFlow.contentWidth(of: self, fit, height: question.height) + edges.horizontal
    widths[question] = width
    return width
  }

  /// The border box's height if the content alone decided it. Columns that wrap end at `limit`.
  func intrinsicHeight(width: Double, limit: Double) throws -> Double {
    if case .text(let text) = view.content { return try measure(text, inBoxOf: width).size.height + edges.vertical }
    if children.isEmpty { return edges.vertical }
    let rule = view.layout.wrapsColumns ? HeightRule(within: Bounds(most: limit)) : .unconstrained
    let question = HeightQuestion(width: width, height: rule)
    if let known = heights[question] { return known }
    var flow = try FlexFlow(self, width: width, height: rule)
    let height = try flow.contentHeight() + edges.vertical
    heights[question] = height
    return height
  }

  /// From the top of the border box to the first baseline, if there is any content to give one.
  func baseline(width: Double, height: HeightRule) throws -> Double? {
    if case .text(let text) = view.content {
      // In a box that is higher than they are, the lines are placed as its only flex item.
      let (metrics, flow) = (try measure(text, inBoxOf: width), view.layout)
      let spare = max(0, height.bounds.least - edges.vertical - metrics.size.height)
      let justified = flow.justifyContent.spacing(spare: spare, count: 1, isReversed: flow.isReversed).before
      return edges.top + (flow.mainAxis == .vertical ? justified : spare * flow.alignItems.share) + metrics.baseline
    }
    if children.isEmpty { return nil }
    let question = HeightQuestion(width: width, height: height)
    if let known = baselines[question] { return known }
    var flow = try FlexFlow(self, width: width, height: height)
    try flow.arrange()
    let baseline = try flow.firstBaseline()
    baselines[question] = .some(baseline)
    return baseline
  }

  private func measure(_ text: Text, inBoxOf width: Double) throws -> TextMetrics {
    let room = max(0, width - edges.horizontal)
    if let unwrapped = paragraphs[.widest], unwrapped.size.width <= room + Length.noise { return unwrapped }
    return try measure(text, .atMost(room))
  }

  private func measure(_ text: Text, _ width: TextWidth) throws -> TextMetrics {
    if let known = paragraphs[width] { return known }
    let metrics = try view.placingErrors { try context.measurer.measure(text, style: textStyle, width: width) }
    paragraphs[width] = metrics
    return metrics
  }
}

/// A dictionary that allocates nothing for its first entry, which is usually its only one.
private struct Memo<Key: Hashable, Value> {
  private var first: (key: Key, value: Value)?
  private var others: [Key: Value] = [:]

  subscript(key: Key) -> Value? {
    get {
      guard let first else { return nil }
      return first.key == key ? first.value : others[key]
    }
    set {
      if first == nil { first = newValue.map { (key, $0) } } else { others[key] = newValue }
    }
  }
}
