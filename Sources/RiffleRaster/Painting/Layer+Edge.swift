internal import CCairo
import RiffleCore

extension Layer {
  /// Fills the sides that the eye sees of a slab whose two faces are `shape` as seen through `front` and `back`.
  ///
  /// If the front `isSeen`, they reach a little way under it, which keeps a seam from showing.
  package mutating func fillEdge(
    of shape: RoundedRect, front: Homography, isSeen: Bool, back: Homography, color: Color
  ) {
    func cross(_ a: Point, _ b: Point) -> Double { a.x * b.y - a.y * b.x }
    func seen(_ point: Point, through map: Homography) -> Point? {
      // What is behind the eye has no place, and Cairo's coordinates wrap at about eight million.
      guard (map.w * SIMD3(point.x, point.y, 1)).sum() > 1e-3, case let place = map.apply(to: point) else { return nil }
      return Point(x: place.x.clamped(to: -4e6...4e6), y: place.y.clamped(to: -4e6...4e6))
    }
    let outline = shape.polygon
    let segments = zip(outline, outline.dropFirst() + outline.prefix(1))
    let winding = segments.reduce(0) { $0 + cross($1.0, $1.1) }
    draw { cairo in
      for (start, end) in segments {
        guard let a = seen(start, through: front), let b = seen(end, through: front),
          let c = seen(end, through: back), let d = seen(start, through: back), cross(c - a, d - b) * winding < 0
        else { continue }
        func tucked(_ near: Point, from far: Point) -> Point {
          isSeen ? near + (near - far) * (min(1.5, (near - far).length) / max((near - far).length, 1e-9)) : near
        }
        cairo_new_sub_path(cairo.context)
        for point in [tucked(a, from: d), tucked(b, from: c), c, d] { cairo_line_to(cairo.context, point.x, point.y) }
        cairo_close_path(cairo.context)
      }
      cairo.setColor(color)
      cairo_set_fill_rule(cairo.context, CAIRO_FILL_RULE_WINDING)
      cairo_fill(cairo.context)
    }
  }
}

extension RoundedRect {
  /// Points along the outline, close enough together to stand for it.
  fileprivate var polygon: [Point] {
    arcs.flatMap { arc in
      (0...16).map { step -> Point in
        let (sine, cosine) = sineAndCosine(degrees: Double(step) * 90 / 16)
        return arc.corner + (arc.start - arc.corner) * (1 - sine) + (arc.end - arc.corner) * (1 - cosine)
      }
    }
  }
}
