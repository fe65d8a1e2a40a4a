import RiffleCore

/// The children of one box at one size: broken into lines, flexed, and measured across.
struct FlexFlow {
  struct Line {
    var items: Range<Int>
    /// The length along the main axis before flexing, with margins and gaps.
    var wanted: Double
    var cross = 0.0
    /// The greatest ascent among the items that are aligned by their baselines.
    var ascent: Double?
  }

  let box: LayoutBox
  let axis: Axis
  /// The content box's width. It is nil only while that width is being found.
  let innerWidth: Double?
  /// The content box's height, where it is definite.
  let innerHeight: Double?
  /// The bounds on the content box's height.
  let innerHeights: Bounds
  var items: [FlexItem] = []
  var lines: [Line] = []

  init(_ box: LayoutBox, width: Double?, height: HeightRule) throws {
    try box.context.spend(steps: box.children.count, on: box)
    self.box = box
    axis = box.view.layout.mainAxis
    innerWidth = width.map { max(0, $0 - box.edges.horizontal) }
    innerHeight = height.definite.map { max(0, $0 - box.edges.vertical) }
    innerHeights = Bounds(
      least: max(0, height.bounds.least - box.edges.vertical), most: height.bounds.most - box.edges.vertical)
    box.relativeSpacing?.applyGaps(to: &box.view.layout, width: innerWidth, height: innerHeight)
    items.reserveCapacity(box.children.count)
    for child in box.children where child.isInFlow {
      items.append(try FlexItem(child, in: box, width: innerWidth, height: innerHeight))
    }
  }

  /// The width of the content box of a `box` that is sized by its children.
  static func contentWidth(of box: LayoutBox, _ fit: LayoutBox.Fit, height: HeightRule) throws -> Double {
    var flow = try FlexFlow(box, width: nil, height: height)
    var (widest, total) = (0.0, box.view.layout.columnGap * Double(max(0, flow.items.count - 1)))
    for index in flow.items.indices {
      let item = flow.items[index]
      let width = try item.box.widthContribution(fit, item.sizing)
      flow.items[index].sizing.width.preferred = width
      widest = max(widest, width + item.box.margin.horizontal)
      total += item.widthInRow(wanting: width) + item.box.margin.horizontal
    }
    if box.view.layout.wraps, fit == .narrowest { return widest }
    if flow.axis == .horizontal {
      let mayBeTooNarrow = box.view.layout.wraps && total < widest
      return max(total, mayBeTooNarrow ? try contentWidth(of: box, .narrowest, height: height) : 0)
    }
    guard box.view.layout.wraps else { return widest }
    try flow.breakLines()
    try flow.sizeItems()
    return flow.linesCross
  }

  /// The height that the children ask for.
  mutating func contentHeight() throws -> Double {
    try breakLines()
    if axis == .vertical { return longestLine }
    try sizeItems()
    return linesCross
  }

  /// The content box's length along the main axis, once the lines are known.
  var innerMain: Double { axis == .horizontal ? innerWidth ?? longestLine : innerHeights.clamp(longestLine) }

  /// The lines' thickness, with the gaps between them.
  var linesCross: Double {
    lines.reduce(box.view.layout.gap(axis.other) * Double(max(0, lines.count - 1))) { $0 + $1.cross }
  }

  private var longestLine: Double { lines.reduce(0) { max($0, $1.wanted) } }

  mutating func breakLines() throws {
    let limit = !box.view.layout.wraps ? .infinity : axis == .horizontal ? innerWidth ?? .infinity : innerHeights.most
    let gap = box.view.layout.gap(axis)
    for index in items.indices {
      try items[index].findBase(along: axis, width: innerWidth, height: innerHeight)
      let outer = items[index].main + items[index].box.margin.total(axis)
      if let last = lines.last, last.wanted + gap + outer <= limit + Length.noise {
        lines[lines.count - 1] = Line(items: last.items.lowerBound..<index + 1, wanted: last.wanted + gap + outer)
      } else {
        lines.append(Line(items: index..<index + 1, wanted: outer))
      }
    }
  }

  /// Gives each item its length along the main axis, and its length across before any stretching to its line.
  mutating func sizeItems() throws {
    let innerMain = innerMain
    for number in lines.indices {
      let line = lines[number].items
      let gaps = box.view.layout.gap(axis) * Double(line.count - 1)
      items.flex(line, along: axis, into: line.reduce(innerMain - gaps) { $0 - items[$1].box.margin.total(axis) })

      var (thickest, descent) = (0.0, -Double.infinity)
      for index in line {
        var item = items[index]
        try measureAcross(&item, lineWidth: innerWidth ?? .infinity)
        let outer = item.cross + item.box.margin.total(axis.other)
        thickest = max(thickest, outer)
        if item.alignment == .baseline {
          item.ascent = try ascent(of: item)
          lines[number].ascent = max(lines[number].ascent ?? item.ascent, item.ascent)
          descent = max(descent, outer - item.ascent)
        }
        items[index] = item
      }
      lines[number].cross = max(thickest, (lines[number].ascent ?? 0) + descent)
    }
  }

  /// `lineWidth` is the room that an item in a column has to fit its content into.
  func measureAcross(_ item: inout FlexItem, lineWidth: Double) throws {
    if axis == .horizontal {
      (item.cross, item.heightRule) = try item.box.usedHeight(item.sizing.height, width: item.main)
      return
    }
    let isDefinite = innerHeight != nil || !item.baseIsFromContent || item.box.ratio != nil
    item.heightRule = HeightRule(exactly: item.main, isDefinite: isDefinite)
    let height = AxisSizing(preferred: isDefinite ? item.main : nil, bounds: item.heightRule.bounds)
    let room = lineWidth - item.box.margin.horizontal
    if innerWidth != nil { try item.box.update(&item.sizing.width, parentWidth: innerWidth, for: height) }
    item.cross = try item.box.usedWidth(Sizing(width: item.sizing.width, height: height), room: room)
  }

  func ascent(of item: FlexItem) throws -> Double {
    // No text runs down a column, so there the left edge stands in for the baseline.
    let baseline = axis == .horizontal ? try baseline(of: item) : 0
    return box.view.layout.flexWrap == .wrapReverse
      ? item.box.margin.end(axis.other) + item.cross - baseline : item.box.margin.start(axis.other) + baseline
  }

  /// From the item's top edge. One with no text in it rests on its bottom edge.
  func baseline(of item: FlexItem) throws -> Double {
    let frame = frame(of: item)
    return try item.box.baseline(width: frame.width, height: item.heightRule) ?? frame.height
  }

  func frame(of item: FlexItem) -> Rect {
    axis == .horizontal
      ? Rect(x: item.mainOffset, y: item.crossOffset, width: item.main, height: item.cross)
      : Rect(x: item.crossOffset, y: item.mainOffset, width: item.cross, height: item.main)
  }
}
