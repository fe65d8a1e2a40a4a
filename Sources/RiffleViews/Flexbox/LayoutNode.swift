import RiffleCore

/// A view with its place worked out.
package struct LayoutNode: Sendable {
  package var view: View
  /// The border box in points, relative to the parent's border box.
  package var frame: Rect
  package var textStyle: ResolvedTextStyle
  /// In the order of the view's children, which is the order they are painted in.
  package var children: [LayoutNode]

  /// The box that text or an image fills, relative to the view's own border box.
  package var contentBox: Rect {
    Rect(size: frame.size).inset(by: Insets(view.appearance.border?.width ?? 0)).inset(by: view.layout.padding)
  }
}
