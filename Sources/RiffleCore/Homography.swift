import Glibc

/// A map of the plane that may have perspective: (x, y, 1) goes to three numbers, and the third divides the others.
package struct Homography: Sendable, Equatable {
  package var x: SIMD3<Double>
  package var y: SIMD3<Double>
  package var w: SIMD3<Double>

  package init(x: SIMD3<Double> = [1, 0, 0], y: SIMD3<Double> = [0, 1, 0], w: SIMD3<Double> = [0, 0, 1]) {
    self.x = x
    self.y = y
    self.w = w
  }

  package static func translation(_ offset: Point) -> Self { Self(x: [1, 0, offset.x], y: [0, 1, offset.y]) }
  package static func scale(x: Double, y: Double) -> Self { Self(x: [x, 0, 0], y: [0, y, 0]) }
  package static func scale(_ factor: Double) -> Self { scale(x: factor, y: factor) }

  /// Clockwise, in degrees.
  package static func rotation(_ degrees: Double) -> Self {
    let (sine, cosine) = sineAndCosine(degrees: degrees)
    return Self(x: [cosine, -sine, 0], y: [sine, cosine, 0])
  }

  /// This map, followed by `next`.
  package func then(_ next: Self) -> Self {
    func row(_ of: SIMD3<Double>) -> SIMD3<Double> { of.x * x + of.y * y + of.z * w }
    return Self(x: row(next.x), y: row(next.y), w: row(next.w))
  }

  package func apply(to point: Point) -> Point {
    let vector = SIMD3(point.x, point.y, 1)
    return Point(x: (x * vector).sum(), y: (y * vector).sum()) * (1 / (w * vector).sum())
  }

  /// The box around a mapped rectangle. Only for maps with no perspective.
  package func bounds(of rect: Rect) -> Rect {
    let center = apply(to: rect.center)
    let width = abs(x.x) * rect.width + abs(x.y) * rect.height
    return Rect(center: center, size: Size(width: width, height: abs(y.x) * rect.width + abs(y.y) * rect.height))
  }

  /// The most that the map lengthens either axis.
  package var stretch: Double { max(Point(x: x.x, y: y.x).length, Point(x: x.y, y: y.y).length) }

  /// Nil if the map flattens the plane, as it does a card seen edge on.
  package var inverse: Self? {
    func cross(_ a: SIMD3<Double>, _ b: SIMD3<Double>) -> SIMD3<Double> {
      [a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x]
    }
    let (first, second, third) = (cross(y, w), cross(w, x), cross(x, y))
    let determinant = (x * first).sum()
    guard determinant.isFinite, abs(determinant) > 1e-14 else { return nil }
    func row(_ index: Int) -> SIMD3<Double> { SIMD3(first[index], second[index], third[index]) / determinant }
    return Self(x: row(0), y: row(1), w: row(2))
  }

  /// The move in whole pixels, if that is all that the map does.
  package var wholePixelOffset: (x: Int, y: Int)? {
    let offset = Point(x: x.z.rounded(), y: y.z.rounded())
    let whole = Self.translation(offset)
    let error = [x - whole.x, y - whole.y, w - whole.w].map { ($0 * $0).sum() }.reduce(0, +)
    return error < 1e-18 ? (Int(saturating: offset.x), Int(saturating: offset.y)) : nil
  }
}

/// Exact at right angles, where the C library is off by enough to blur a pixel.
package func sineAndCosine(degrees: Double) -> (sine: Double, cosine: Double) {
  let radians = degrees.truncatingRemainder(dividingBy: 360) * .pi / 180
  let (sine, cosine) = (sin(radians), cos(radians))
  return degrees.truncatingRemainder(dividingBy: 90) == 0 ? (sine.rounded(), cosine.rounded()) : (sine, cosine)
}
