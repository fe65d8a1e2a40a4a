internal import CCairo
import RiffleCore
import RiffleDisplay
import RiffleRaster

extension Canvas {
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
