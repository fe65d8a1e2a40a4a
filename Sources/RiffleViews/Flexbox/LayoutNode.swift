import RiffleCore

/// A view with its place worked out.
package struct LayoutNode: Sendable {
  package var view: View
  /// The border box in points, relative to the parent's border box.
  package var frame: Rect
  package var textStyle: ResolvedTextStyle
  /// The children that are displayed, sorted by their `order`.
  package var children: [LayoutNode]

  /// The box that text or an image fills, relative to the view's own border box.
  package var contentBox: Rect {
    Rect(size: frame.size).inset(by: view.appearance.borderWidths).inset(by: view.layout.padding)
  }
}
