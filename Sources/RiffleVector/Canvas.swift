internal import CCairo
import RiffleCore
import RiffleDisplay
import RiffleRaster

/// A Cairo surface, released with its last reference.
final class Surface {
  let handle: OpaquePointer?

  init(owning handle: OpaquePointer?) { self.handle = handle }
  deinit { cairo_surface_destroy(handle) }

  /// A copy of a bitmap.
  convenience init(_ bitmap: Bitmap) {
    self.init(owning: cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(bitmap.width), Int32(bitmap.height)))
    guard let data = cairo_image_surface_get_data(handle) else { return }
    bitmap.pixels.withUnsafeBytes { UnsafeMutableRawBufferPointer(start: data, count: $0.count).copyMemory(from: $0) }
    cairo_surface_mark_dirty(handle)
  }

  /// Gives the document bytes that stand for the surface.
  func attach(_ bytes: [UInt8], as type: String) {
    let copy = UnsafeMutablePointer<UInt8>.allocate(capacity: bytes.count)
    copy.update(from: bytes, count: bytes.count)
    cairo_surface_set_mime_data(handle, type, copy, UInt(bytes.count), { $0?.deallocate() }, copy)
  }

  /// A document stores surfaces with one name once.
  func name(_ name: String) { attach(Array(name.utf8), as: CAIRO_MIME_TYPE_UNIQUE_ID) }

  func check() throws { try cairo_surface_status(handle).check() }
}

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

  /// Makes a gradient the colour of what is drawn next. False if PDF and SVG do not both have its kind.
  func setGradient(_ gradient: Gradient) -> Bool {
    guard !gradient.repeats else { return false }
    // A PDF forgets the outer colour of a sharp step at either end, so the pattern reaches a little further.
    let ends = (first: gradient.stops[0], last: gradient.stops[gradient.stops.count - 1])
    let margin = max(ends.last.place - ends.first.place, 0.1) / 64
    let (first, span) = (ends.first.place - margin, ends.last.place - ends.first.place + 2 * margin)
    let stops = [(first, ends.first.color)] + gradient.stops + [(first + span, ends.last.color)]
    let pattern: OpaquePointer?
    var matrix: cairo_matrix_t
    // Cairo's stops lie from 0 to 1, so the pattern runs from the first stop to the last. No radius is negative.
    var range = (start: first, length: span)
    switch gradient.shape {
    case .conic: return false
    case .linear(let start, let direction):
      pattern = cairo_pattern_create_linear(first, 0, first + span, 0)
      let across = Point(x: -direction.y, y: direction.x)
      matrix = cairo_matrix_t(
        xx: direction.x, yx: across.x, xy: direction.y, yy: across.y,
        x0: -start.x * direction.x - start.y * direction.y, y0: 0)
    case .radial(let center, let radius):
      range = (0, max(first + span, 1e-4))
      pattern = cairo_pattern_create_radial(0, 0, 0, 0, 0, range.length)
      matrix = cairo_matrix_t(
        xx: 1 / radius.width, yx: 0, xy: 0, yy: 1 / radius.height, x0: -center.x / radius.width,
        y0: -center.y / radius.height)
    }
    defer { cairo_pattern_destroy(pattern) }
    cairo_pattern_set_matrix(pattern, &matrix)
    for (place, color) in Gradient.straightStops(of: stops, from: range.start) {
      cairo_pattern_add_color_stop_rgba(
        pattern, (place - range.start) / range.length, color.x, color.y, color.z, color.w)
    }
    cairo_set_source(context, pattern)
    return true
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

extension Gradient {
  /// The stops from `start` on, with straight colours from 0 to 1.
  ///
  /// CSS mixes colours premultiplied, and PDF and SVG do not, so a stretch whose opacity changes is cut into short ones.
  fileprivate static func straightStops(of stops: [(place: Double, color: SIMD4<Double>)], from start: Double) -> [(
    place: Double, color: SIMD4<Double>
  )] {
    func straight(_ color: SIMD4<Double>, or other: SIMD4<Double>) -> SIMD4<Double> {
      let hue = color.w > 0 ? color / color.w : other.w > 0 ? other / other.w : .zero
      return SIMD4(hue.x, hue.y, hue.z, color.w / 255)
    }
    let pairs = zip(stops, stops.dropFirst()).filter { $1.place >= start }
    guard !pairs.isEmpty else { return [(start, straight(stops[stops.count - 1].color, or: .zero))] }
    return pairs.flatMap { from, to in
      let count = from.color.w == to.color.w || min(from.color.w, to.color.w) == 0 ? 1 : 8
      let skipped = from.place < start ? (start - from.place) / (to.place - from.place) : 0
      return (0...count).map { step in
        let share = skipped + (1 - skipped) * Double(step) / Double(count)
        let color = from.color + (to.color - from.color) * share
        return (from.place + (to.place - from.place) * share, straight(color, or: from.color + to.color))
      }
    }
  }
}

extension cairo_status_t {
  fileprivate func check() throws {
    guard self != CAIRO_STATUS_SUCCESS else { return }
    let message = "Cairo cannot draw the page: \(String(cString: cairo_status_to_string(self)))"
    throw self == CAIRO_STATUS_NO_MEMORY ? RiffleError.system(message) : .input(message, remedy: "use png")
  }
}
