internal import CCairo
import RiffleCore

/// The shape of a glyph or of a decoration.
package struct Outline {
  package enum Segment {
    case move(Point)
    case line(Point)
    case curve(Point, Point, Point)
    case close
  }

  package internal(set) var segments: [Segment] = []
  /// The pixels that its points lie in.
  package private(set) var bounds = PixelRect.empty

  init(_ segments: [Segment] = []) { self.segments = segments }

  /// The shape scaled about the origin and then moved.
  package func placed(at origin: Point, scale: Double) -> Outline { mapped { origin + $0 * scale } }

  func mapped(_ map: (Point) -> Point) -> Outline {
    var placed = Outline()
    func place(_ point: Point) -> Point { placed.including(map(point)) }
    let moved = segments.map { segment -> Segment in
      switch segment {
      case .move(let to): .move(place(to))
      case .line(let to): .line(place(to))
      case .curve(let a, let b, let to): .curve(place(a), place(b), place(to))
      case .close: .close
      }
    }
    placed.segments = moved
    return placed
  }

  /// Adds the shape to the path of a `cairo_t`.
  package func trace(on context: OpaquePointer) {
    for segment in segments {
      switch segment {
      case .move(let to): cairo_move_to(context, to.x, to.y)
      case .line(let to): cairo_line_to(context, to.x, to.y)
      case .curve(let a, let b, let to): cairo_curve_to(context, a.x, a.y, b.x, b.y, to.x, to.y)
      case .close: cairo_close_path(context)
      }
    }
  }

  /// Brings a point within what Cairo can draw, and grows the bounds to hold it.
  mutating func including(_ exact: Point) -> Point {
    let point = Point(x: exact.x.clamped(to: -1e6...1e6), y: exact.y.clamped(to: -1e6...1e6))
    bounds = bounds.union(PixelRect(covering: Rect(origin: point, size: Size(width: 1, height: 1))))
    return point
  }

  /// From the leftmost to the rightmost point of the shape between two heights. Nil if it has none there.
  func extent(inRows rows: ClosedRange<Double>) -> ClosedRange<Double>? {
    guard Double(bounds.maxY) >= rows.lowerBound, Double(bounds.y) <= rows.upperBound else { return nil }
    var (left, right, pen) = (Double.infinity, -Double.infinity, Point.zero)
    func line(to end: Point) {
      defer { pen = end }
      guard max(pen.y, end.y) >= rows.lowerBound, min(pen.y, end.y) <= rows.upperBound else { return }
      for point in [pen, end] {
        let x =
          point.x + (pen.y == end.y ? 0 : (point.y.clamped(to: rows) - point.y) * (end.x - pen.x) / (end.y - pen.y))
        (left, right) = (min(left, x), max(right, x))
      }
    }
    for segment in segments {
      switch segment {
      case .move(let to): pen = to
      case .line(let to): line(to: to)
      case .curve(let a, let b, let to):
        let from = pen
        for step in 1...8 {
          let (t, u) = (Double(step) / 8, 1 - Double(step) / 8)
          let (near, far) = (from * (u * u * u) + a * (3 * u * u * t), b * (3 * u * t * t) + to * (t * t * t))
          line(to: near + far)
        }
      case .close: break
      }
    }
    return left <= right ? left...right : nil
  }
}
