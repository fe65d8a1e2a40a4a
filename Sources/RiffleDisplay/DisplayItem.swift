import RiffleCore
import RiffleImages
import RiffleText
import RiffleViews

/// One thing to draw, in points, with nothing left to look up. A list of them, bottom first, is a display list.
///
/// It knows no back end: nothing in it is snapped to pixels, pictures are still encoded, and glyphs keep their text.
package enum DisplayItem {
  case fill(BoxShape, Fill)
  /// The band inside the shape's edge. `fillsCorners` squares its outer edge, for a surface that is rounded afterward.
  case border(BoxShape, Border, fillsCorners: Bool = false)
  case boxShadow(BoxShape, Shadow)
  /// A picture, fitted and clipped to a shape.
  case image(BoxShape, Picture, fit: Image.Fit, focus: Point)
  case text(TextBlock)
  case clip([DisplayItem], to: BoxShape)
  /// All that one view draws, and what is done to it as a whole.
  case group([DisplayItem], Group)

  /// The effects on a view and its children.
  package struct Group {
    /// The view's border box, whose centre it turns about.
    package var frame: Rect
    package var opacity: Double
    /// Degrees clockwise.
    package var rotation: Double
    /// The view's `id` and its place in the scene file, for errors.
    package var id: String?
    package var location: FileLocation?
  }
}

/// A rounded box, or the concentric shape inside its border and its padding.
///
/// The insets are kept apart from the frame because a raster back end rounds each of them on its own.
package struct BoxShape {
  package var frame: Rect
  package var corners: Corners
  package var borderInset: Double?
  package var paddingInsets: Insets?

  package init(_ frame: Rect, corners: Corners = 0) { (self.frame, self.corners) = (frame, corners) }

  /// The shape inside a border, and inside the padding too if there is one.
  package func inside(_ border: Border?, padding: Insets? = nil) -> BoxShape {
    var shape = self
    (shape.borderInset, shape.paddingInsets) = (border?.width ?? 0, padding)
    return shape
  }
}

/// Lines of text with their effects.
package struct TextBlock {
  package var lines: [TextLine]
  /// The picture of each icon, by its source.
  package var icons: [String: Picture]
  /// An outline that reaches its width outside the letters.
  package var stroke: Border?
  /// Topmost first.
  package var shadows: [Shadow]
}

extension [DisplayItem] {
  /// `shadows` and `fills` have the topmost first, as in CSS.
  package static func shadows(_ shadows: [Shadow], under shape: BoxShape) -> Self {
    shadows.reversed().map { .boxShadow(shape, $0) }
  }

  package static func background(_ fills: [Fill], of shape: BoxShape) -> Self {
    fills.reversed().map { .fill(shape, $0) }
  }

  package static func border(_ border: Border?, of shape: BoxShape, fillsCorners: Bool = false) -> Self {
    guard let border, border.width > 0 else { return [] }
    return [.border(shape, border, fillsCorners: fillsCorners)]
  }
}
