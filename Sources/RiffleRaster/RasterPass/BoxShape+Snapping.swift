import RiffleCore
import RiffleDisplay
import RiffleViews

extension BoxShape {
  /// The shape on whole pixels, as browsers snap boxes. `scale` is pixels to the point.
  func snapped(scale: Double) -> RoundedRect {
    var pixels = PixelRect(snapping: frame.scaled(by: scale))
    // A hairline stays a pixel thick wherever it falls and however small the scale.
    if min(frame.width, frame.height) > 0.05 {
      (pixels.width, pixels.height) = (max(1, pixels.width), max(1, pixels.height))
    }
    var shape = RoundedRect(pixels, corners: corners, scale: scale)
    if let border = borderInsets {
      // A border is whole pixels and at least one, so that all four sides are crisp and alike.
      func whole(_ width: Double) -> Double { width > 0 ? max(1, (width * scale).rounded()) : 0 }
      shape = shape.inset(
        by: Insets(
          top: whole(border.top), right: whole(border.right), bottom: whole(border.bottom), left: whole(border.left)))
    }
    guard let padding = paddingInsets else { return shape }
    return shape.inset(
      by: Insets(
        top: padding.top * scale, right: padding.right * scale, bottom: padding.bottom * scale,
        left: padding.left * scale))
  }

  /// The command for the snapped shape, or none if that has no pixels.
  func painted(at scale: Double, _ command: (RoundedRect) throws -> PaintCommand) rethrows -> [PaintCommand] {
    let shape = snapped(scale: scale)
    return shape.frame.isEmpty ? [] : [try command(shape)]
  }
}
