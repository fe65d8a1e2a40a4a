internal import CCairo
import RiffleCore
import RiffleImages
import RiffleText

/// A Cairo context that draws on a layer or a mask, in the coordinates of the plane that it lies on.
struct Cairo {
  let context: OpaquePointer

  func setColor(_ color: Color) {
    func share(_ channel: UInt8) -> Double { Double(channel) / 255 }
    cairo_set_source_rgba(context, share(color.red), share(color.green), share(color.blue), share(color.alpha))
  }

  func fill(_ shape: RoundedRect, less hole: RoundedRect? = nil) {
    add(shape)
    if let hole { add(hole) }
    cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD)
    cairo_fill(context)
  }

  /// Makes what is drawn from now on erase what is there.
  func startErasing() { cairo_set_operator(context, CAIRO_OPERATOR_DEST_OUT) }

  /// Runs `body` with drawing held to `area`.
  func within(_ area: PixelRect, _ body: () -> Void) {
    cairo_save(context)
    add(RoundedRect(area))
    cairo_clip(context)
    body()
    cairo_restore(context)
  }

  func paint(_ layer: Layer) {
    guard !layer.frame.isEmpty else { return }
    layer.bitmap.pixels.withPointer { pixels in
      let surface = cairo_image_surface_create_for_data(
        UnsafeMutableRawPointer(mutating: pixels).assumingMemoryBound(to: UInt8.self), CAIRO_FORMAT_ARGB32,
        Int32(layer.frame.width), Int32(layer.frame.height), Int32(layer.frame.width * 4))
      cairo_set_source_surface(context, surface, Double(layer.frame.x), Double(layer.frame.y))
      cairo_paint(context)
      setColor(.black)
      cairo_surface_destroy(surface)
    }
  }

  /// Fills an outline, first grown by `growth` on every side.
  func fill(_ outline: Outline, grownBy growth: Double) {
    outline.trace(on: context)
    cairo_fill(context)
    guard growth > 0 else { return }
    outline.trace(on: context)
    cairo_set_line_width(context, 2 * growth)
    cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
    cairo_stroke(context)
  }

  func fill(polygon points: [Point], isEvenOdd: Bool) {
    add(polygon: points)
    cairo_set_fill_rule(context, isEvenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING)
    cairo_fill(context)
  }

  func add(polygon points: [Point], isClosed: Bool = true) {
    cairo_new_sub_path(context)
    for point in points.map(held) { cairo_line_to(context, point.x, point.y) }
    if isClosed { cairo_close_path(context) }
  }

  func add(_ shape: RoundedRect) { add(arcs: shape.arcs) }

  /// Adds a closed path of quarter ellipses with straight lines between them.
  func add(arcs: [(start: Point, corner: Point, end: Point)], from first: Point? = nil) {
    // How far along its tangents a Bézier's control points lie when it stands in for a quarter of an ellipse.
    let pull = 0.552_284_749_8
    cairo_new_sub_path(context)
    if let first = first.map(held) { cairo_move_to(context, first.x, first.y) }
    for (start, corner, end) in arcs {
      let (from, to) = (held(start), held(end))
      cairo_line_to(context, from.x, from.y)
      guard start != end else { continue }
      let (a, b) = (held(start + (corner - start) * pull), held(end + (corner - end) * pull))
      cairo_curve_to(context, a.x, a.y, b.x, b.y, to.x, to.y)
    }
    cairo_close_path(context)
  }

  /// Cairo's fixed-point coordinates wrap at about eight million.
  private func held(_ point: Point) -> Point {
    Point(x: point.x.clamped(to: -4e6...4e6), y: point.y.clamped(to: -4e6...4e6))
  }
}

extension Layer {
  mutating func draw(_ body: (Cairo) -> Void) {
    guard !frame.isEmpty else { return }
    let frame = frame
    bitmap.pixels.withMutablePointer {
      CairoSurface.draw(on: $0, isMask: false, frame: frame, stride: frame.width * 4) { body(Cairo(context: $0)) }
    }
  }
}

extension Mask {
  mutating func draw(_ body: (Cairo) -> Void) {
    guard !frame.isEmpty else { return }
    let (frame, stride) = (frame, stride)
    coverage.withMutablePointer {
      CairoSurface.draw(on: $0, isMask: true, frame: frame, stride: stride) { body(Cairo(context: $0)) }
    }
  }
}
