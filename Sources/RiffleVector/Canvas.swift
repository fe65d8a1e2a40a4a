internal import CCairo
import RiffleCore
import RiffleDisplay
import RiffleRaster

/// A Cairo context on a vector surface.
final class Canvas {
  let context: OpaquePointer?

  init(on surface: Surface) { context = cairo_create(surface.handle) }
  deinit { cairo_destroy(context) }

  func check() throws { try cairo_status(context).check() }

  /// The part of the present coordinates that the clip leaves.
  var visible: Rect {
    var (left, top, right, bottom) = (0.0, 0.0, 0.0, 0.0)
    cairo_clip_extents(context, &left, &top, &right, &bottom)
    return Rect(x: left, y: top, width: right - left, height: bottom - top)
  }

  /// Runs `body` through `map`, faded as one, and then puts the clip and the coordinates back.
  func group(through map: Homography = Homography(), opacity: Double = 1, _ body: () throws -> Void) rethrows {
    // Cairo would fail for good on a map that flattens everything, where there is nothing to see anyway.
    guard opacity > 0, map.inverse != nil else { return }
    cairo_save(context)
    defer { cairo_restore(context) }
    var matrix = cairo_matrix_t(xx: map.x.x, yx: map.y.x, xy: map.x.y, yy: map.y.y, x0: map.x.z, y0: map.y.z)
    cairo_transform(context, &matrix)
    guard opacity < 1 else { return try body() }
    cairo_push_group(context)
    defer {
      cairo_pop_group_to_source(context)
      cairo_paint_with_alpha(context, opacity)
    }
    try body()
  }

  func setColor(_ color: Color) {
    let channels = [color.red, color.green, color.blue, color.alpha].map { Double($0) / 255 }
    cairo_set_source_rgba(context, channels[0], channels[1], channels[2], channels[3])
  }

  func fill(_ shape: BoxShape, less hole: BoxShape? = nil) {
    add(shape)
    if let hole { add(hole) }
    cairo_set_fill_rule(context, hole == nil ? CAIRO_FILL_RULE_WINDING : CAIRO_FILL_RULE_EVEN_ODD)
    cairo_fill(context)
  }

  func clip(to shape: BoxShape) {
    add(shape)
    cairo_clip(context)
  }

  func clip(to polygon: [Point]) {
    for point in polygon { cairo_line_to(context, point.x.clamped(to: -1e5...1e5), point.y.clamped(to: -1e5...1e5)) }
    cairo_close_path(context)
    cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING)
    cairo_clip(context)
  }

  /// Draws a surface of `size` stretched over `frame`, or repeated from there all over the clip.
  func paint(_ surface: Surface, of size: Size, over frame: Rect, isTiled: Bool = false) {
    group(through: .scale(x: frame.width / size.width, y: frame.height / size.height).then(.translation(frame.origin)))
    {
      cairo_set_source_surface(context, surface.handle, 0, 0)
      if isTiled { cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_REPEAT) }
      cairo_paint(context)
    }
  }

  private func add(_ shape: BoxShape) {
    // How far along its tangents a Bézier's control points lie when it stands in for a quarter of an ellipse.
    let pull = 0.552_284_749_8
    cairo_new_sub_path(context)
    for (start, corner, end) in shape.outline.arcs {
      cairo_line_to(context, start.x, start.y)
      guard start != end else { continue }
      let (a, b) = (start + (corner - start) * pull, end + (corner - end) * pull)
      cairo_curve_to(context, a.x, a.y, b.x, b.y, end.x, end.y)
    }
    cairo_close_path(context)
  }
}
