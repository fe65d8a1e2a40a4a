import RiffleCore
import RiffleImages
import RiffleText
import RiffleViews

/// A view with everything decided: its frame on the card, its lines of text, its picture.
package struct PlacedView {
  enum Content {
    case children([PlacedView])
    case text(FittedText)
    case image(Image, Picture?)
  }

  package internal(set) var view: View
  /// The border box in points, from the top left of the card or the canvas.
  package let frame: Rect
  private(set) var contentBox: Rect
  var content: Content
  /// How the timeline has moved the view, after its own transform.
  var motion: Homography?

  /// Lays `view` out to fill `slot`. Whatever lies outside `bounds` will not be seen.
  package init(
    _ view: View, filling slot: Rect, bounds: Rect, textStyle: ResolvedTextStyle, loader: ContentLoader,
    warnings: inout [Diagnostic]
  ) throws {
    let root = try Flexbox.layout(view, size: slot.size, inheriting: textStyle, measurer: loader)
    try self.init(root, origin: slot.origin, visible: bounds, loader: loader, warnings: &warnings)
  }

  /// `visible` is nil inside a transformed view, where upright rectangles cannot tell what is cut off.
  private init(_ node: LayoutNode, origin: Point, visible: Rect?, loader: ContentLoader, warnings: inout [Diagnostic])
    throws
  {
    view = node.view
    frame = node.frame.offset(by: origin)
    contentBox = node.contentBox.offset(by: frame.origin)
    let appearance = view.appearance
    var visible =
      appearance.values.isEmpty || (appearance.rotate == 0 && appearance.transform(of: frame) == nil) ? visible : nil
    var remarks: [Diagnostic?] = []
    do {
      remarks = try appearance.remarksOnPictures(loader.pictures)
      switch view.content {
      case .box:
        if view.appearance.clip { visible = visible?.intersection(frame) ?? frame }
        var children: [PlacedView] = []
        for child in node.children {
          children.append(
            try PlacedView(child, origin: frame.origin, visible: visible, loader: loader, warnings: &warnings))
        }
        content = .children(children)
      case .text(let text):
        // Text that may shrink or be cut also does so to stay on the card.
        let room =
          visible.map { [contentBox] in $0.maxY > contentBox.y ? $0.maxY - contentBox.y : .infinity } ?? .infinity
        let fitted = try loader.text.fit(
          text, style: node.textStyle, in: Size(width: contentBox.width, height: min(contentBox.height, room)))
        contentBox = view.layout.place(fitted.size, in: contentBox)
        content = .text(fitted)
        remarks += fitted.warnings + [fitted.overflow(in: contentBox, visible: visible)]
      case .image(let image):
        let (picture, remark) = try loader.pictures.picture(for: image)
        content = .image(image, picture)
        remarks.append(remark)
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
    return (text.string, text.lineCount, text.fontSize, text.isTruncated)
  }

  package var children: [PlacedView] {
    if case .children(let children) = content { children } else { [] }
  }

}
