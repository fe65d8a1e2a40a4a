import Glibc
import RiffleCore

/// A gradient of a colour glyph.
///
/// Its pixels are worked out here, since Cairo has no sweeps, and no stops outside 0 to 1.
package struct ColorGradient {
  /// In the font's units, where y grows upward.
  enum Geometry {
    /// Lines of one colour run the way from `start` to `along`.
    case linear(start: Point, end: Point, along: Point)
    case radial(start: Point, startRadius: Double, end: Point, endRadius: Double)
    /// In degrees, anticlockwise.
    case sweep(center: Point, start: Double, end: Double)
  }

  /// What lies beyond the first and the last stop.
  enum Extend: Int { case pad, `repeat`, reflect }

  var geometry: Geometry
  var extend: Extend
  /// In order. There is at least one.
  var stops: [(place: Double, ink: ColorPaint.Ink)]
  /// From pixels to the geometry's units.
  var map: Homography

  /// The premultiplied colour at a point.
  package func pixel(at point: Point) -> UInt32 {
    guard let place = place(of: map.apply(to: point)).flatMap(extended) else { return 0 }
    var (low, high) = (0, stops.count)
    while low < high {
      let middle = (low + high) / 2
      if stops[middle].place <= place { low = middle + 1 } else { high = middle }
    }
    let (from, to) = (stops[max(0, low - 1)], stops[min(low, stops.count - 1)])
    let share = to.place > from.place ? (place - from.place) / (to.place - from.place) : 0
    let ink = from.ink + (to.ink - from.ink) * share
    func level(_ value: Double) -> UInt32 { UInt32(value * ink.w * 255 + 0.5) }
    return level(1) << 24 | level(ink.x) << 16 | level(ink.y) << 8 | level(ink.z)
  }

  /// How far along the gradient a point is. Nil where it paints nothing.
  private func place(of point: Point) -> Double? {
    func dot(_ a: Point, _ b: Point) -> Double { a.x * b.x + a.y * b.y }
    switch geometry {
    case .linear(let start, let end, let along):
      let across = Point(x: start.y - along.y, y: along.x - start.x)
      let length = dot(end - start, across)
      return length == 0 ? nil : dot(point - start, across) / length
    case .radial(let start, let radius, let end, let endRadius):
      // The last of the circles between the two that passes through the point.
      let (travel, growth, offset) = (end - start, endRadius - radius, point - start)
      let a = dot(travel, travel) - growth * growth
      let (b, c) = (dot(offset, travel) + radius * growth, dot(offset, offset) - radius * radius)
      let root = (b * b - a * c).squareRoot()
      let (first, second) = a == 0 ? (c / (2 * b), c / (2 * b)) : ((b + root) / a, (b - root) / a)
      func isCircle(_ place: Double) -> Bool { place.isFinite && radius + place * growth >= 0 }
      let (later, earlier) = (max(first, second), min(first, second))
      return isCircle(later) ? later : isCircle(earlier) ? earlier : nil
    case .sweep(let center, let start, let end):
      let signed = atan2(point.y - center.y, point.x - center.x) * 180 / .pi
      let angle = signed < 0 ? signed + 360 : signed
      if start == end { return extend != .pad ? nil : angle < start ? -.infinity : .infinity }
      return (angle - start) / (end - start)
    }
  }

  private func extended(_ place: Double) -> Double? {
    let (first, span) = (stops[0].place, stops[stops.count - 1].place - stops[0].place)
    guard extend != .pad, stops.count > 1 else { return place.isNaN ? nil : place }
    let turns = (place - first) / span
    guard turns.isFinite else { return nil }
    let share = extend == .repeat ? turns - turns.rounded(.down) : abs(turns - 2 * (turns / 2).rounded())
    return first + share * span
  }
}
