import RiffleCore
import RiffleViews

/// A view with everything decided: its frame on the card, its lines of text, its picture.
package struct PlacedView {
  enum Content {
    case children([PlacedView])
    case text(FittedText)
    case image(Image, Picture?)
  }

  package let view: View
  /// The border box in points, from the top left of the card or the canvas.
  package let frame: Rect
  private(set) var contentBox: Rect
  let content: Content

  /// Lays `view` out to fill `slot`. Whatever lies outside `bounds` will not be seen.
  package init(
    _ view: View, filling slot: Rect, bounds: Rect, textStyle: ResolvedTextStyle, assets: Assets,
    warnings: inout [Diagnostic]
  ) throws {
    try assets.admitText(in: view)
    let root = try Flexbox.layout(view, size: slot.size, inheriting: textStyle, measurer: assets)
    try self.init(root, origin: slot.origin, visible: bounds, assets: assets, warnings: &warnings)
  }

  /// `visible` is nil inside a rotated view, where upright rectangles cannot tell what is cut off.
  private init(_ node: LayoutNode, origin: Point, visible: Rect?, assets: Assets, warnings: inout [Diagnostic]) throws {
    view = node.view
    frame = node.frame.offset(by: origin)
    contentBox = node.contentBox.offset(by: frame.origin)
    var visible = view.appearance.rotate == 0 ? visible : nil
    var remarks: [Diagnostic?] = []
    do {
      switch view.content {
      case .box:
        if view.appearance.clip { visible = visible?.intersection(frame) ?? frame }
        var children: [PlacedView] = []
        for child in node.children {
          children.append(
            try PlacedView(child, origin: frame.origin, visible: visible, assets: assets, warnings: &warnings))
        }
        content = .children(children)
      case .text(let text):
        let paragraph = try assets.paragraph(text, style: node.textStyle)
        // Text that may shrink or be cut also does so to stay on the card.
        let room =
          visible.map { [contentBox] in $0.maxY > contentBox.y ? $0.maxY - contentBox.y : .infinity } ?? .infinity
        let fitted = FittedText(paragraph, width: contentBox.width, height: min(contentBox.height, room))
        contentBox = view.layout.place(fitted.size, in: contentBox)
        content = .text(fitted)
        remarks = paragraph.warnings + [Self.overflow(of: fitted, in: contentBox, visible: visible)]
      case .image(let image):
        let (picture, remark) = try assets.picture(for: image)
        content = .image(image, picture)
        remarks = [remark]
      }
    } catch {
      throw RiffleError(error).placed(at: view.location, view: view.id)
    }
    for case var remark? in remarks {
      (remark.location, remark.view) = (view.location, view.id)
      warnings.append(remark)
    }
  }

  /// The text's characters, line count, size and whether it ends in an ellipsis. Nil for other views.
  package var text: (string: String, lines: Int, fontSize: Double, isTruncated: Bool)? {
    guard case .text(let text) = content else { return nil }
    return (text.paragraph.text.string, text.lines.count, text.fontSize, text.isTruncated)
  }

  package var children: [PlacedView] {
    if case .children(let children) = content { children } else { [] }
  }

  private static func overflow(of text: FittedText, in box: Rect, visible: Rect?) -> Diagnostic? {
    guard !text.lines.isEmpty else { return nil }
    let (extent, words) = (text.extent(in: box), text.paragraph.text.string.prefix(30))
    let subject = "the text \((words + (words.count == 30 ? "…" : "")).quoted)"
    func warning(_ message: String) -> Diagnostic {
      let own = text.paragraph.text
      let keys = [
        "`flexShrink: 0`", own.minFontSize == nil ? "`minFontSize`" : nil, own.maxLines == nil ? "`maxLines`" : nil,
      ]
      let remedy = "give it more room, or set \(keys.compactMap { $0 }.joined(separator: " or "))"
      return Diagnostic(.warning, "\(subject) \(message)", remedy: remedy)
    }
    func points(_ length: Double) -> String { length.rounded().plain }
    if extent.height > box.height + text.spareHeight {
      return warning("is too tall for its box: it needs \(points(extent.height)) points and has \(points(box.height))")
    }
    if extent.width > box.width + 1 {
      return warning("is too wide for its box: it needs \(points(extent.width)) points and has \(points(box.width))")
    }
    // A long word may fairly be split, but a short one only is when its box has been squeezed.
    if box.width < 5 * text.fontSize, !text.isTruncated, text.lines.contains(where: \.splitsWord) {
      return warning("has a word split across lines, in a box \(points(box.width)) points wide")
    }
    guard let seen = visible?.intersection(extent) else { return nil }
    let isCut = seen.width < extent.width - 1 || seen.height < extent.height - text.spareHeight
    return isCut ? warning("is cut off by the edge of the card, of the canvas or of a view that clips") : nil
  }
}
