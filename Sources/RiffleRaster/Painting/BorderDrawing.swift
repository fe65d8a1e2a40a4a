internal import CCairo
import RiffleCore
import RiffleDisplay
import RiffleViews

/// A border whose sides differ or are not solid. Both back ends draw it with this, each on a grid of its own.
package struct BorderDrawing: Sendable, Equatable {
  let shape: RoundedRect
  private let hole: RoundedRect
  private let sides: Sides<BorderSide>
  private let fillsCorners: Bool
  private let scale: Double

  /// `scale` is the grid's steps in a point.
  package init(_ box: BoxShape, _ sides: Sides<BorderSide>, fillsCorners: Bool, scale: Double) {
    (self.sides, self.fillsCorners, self.scale) = (sides, fillsCorners, scale)
    shape = box.snapped(scale: scale)
    hole = box.inside(Insets(css: sides.all.map(\.usedWidth))).snapped(scale: scale)
  }

  private var widths: Insets {
    let (outer, inner) = (shape.frame.rect, hole.frame.rect)
    return Insets(
      top: inner.y - outer.y, right: outer.maxX - inner.maxX, bottom: outer.maxY - inner.maxY, left: inner.x - outer.x)
  }

  /// At most, since each side may trace the whole way round.
  package var dashCount: Double {
    Side.allCases.filter { [.dashed, .dotted].contains(sides[$0].style) && sides[$0].width > 0 }
      .map { Double(shape.frame.width + shape.frame.height) / max(1, widths[$0]) }.reduce(0, +)
  }

  /// The sides that are drawn in one go, so that no seam shows between them.
  private var batches: [[Side]] {
    var batches: [[Side]] = []
    for side in Side.allCases where sides[side].usedWidth > 0 {
      let line = sides[side]
      let index = batches.firstIndex { batch in
        let other = sides[batch[0]]
        if line.style == .solid || line.style == .double {
          return line.style == other.style && line.color == other.color
        }
        return line == other && isCurved(side) && isCurved(batch[0])
      }
      if let index { batches[index].append(side) } else { batches.append([side]) }
    }
    return batches
  }

  func paint(in area: PixelRect, on layer: inout Layer) {
    guard batches.count > 1 else { return layer.draw { draw(on: $0.context) } }
    // Adding up the sides on a clear layer makes the two halves of a mitre come to a whole pixel.
    var own = Layer(frame: area)
    own.draw {
      cairo_set_operator($0.context, CAIRO_OPERATOR_ADD)
      draw(on: $0.context)
    }
    layer.blend(own)
  }

  /// Draws on a `cairo_t` whose unit is a step of the grid.
  package func draw(on context: OpaquePointer) {
    let (cairo, outer) = (Cairo(context: context), fillsCorners ? RoundedRect(shape.frame) : shape)
    for batch in batches {
      let line = sides[batch[0]]
      cairo_save(context)
      defer { cairo_restore(context) }
      cairo.setColor(line.color ?? .black)
      cairo_set_fill_rule(context, CAIRO_FILL_RULE_WINDING)
      if batch.count < 4 {
        for side in batch { cairo.add(polygon: wedge(of: side)) }
        cairo_clip(context)
      }
      if line.style == .double, line.width >= 3 {
        func inset(_ share: Double) -> RoundedRect {
          shape.inset(by: Insets(css: Side.allCases.map { (widths[$0] * share).rounded() }))
        }
        cairo.fill(outer, less: inset(1 / 3))
        cairo.fill(inset(2 / 3), less: hole)
      } else if line.style == .dashed || line.style == .dotted {
        cairo.add(shape)
        // The hole runs the other way round, since a clip in SVG has no other fill rule.
        cairo.add(arcs: hole.arcs.reversed().map { ($0.end, $0.corner, $0.start) })
        cairo_clip(context)
        dash(batch[0], with: cairo)
      } else {
        cairo.fill(outer, less: hole)
      }
    }
  }

  private func isCurved(_ side: Side) -> Bool {
    let arcs = hole.arcs
    return [side.rawValue, (side.rawValue + 1) % 4].contains { arcs[$0].start != arcs[$0].end }
  }

  /// The part of the box that is one side's: between the mitres at its ends, which run on to the middle.
  private func wedge(of side: Side) -> [Point] {
    let (outer, inner) = (shape.arcs, hole.arcs)
    func mitreEnd(_ index: Int) -> Point {
      let (heading, span) = (inner[index].corner - outer[index].corner, inner[index].end - inner[index].start)
      guard span != .zero, heading != .zero else { return inner[index].corner }
      // It reaches the chord of the inner curve.
      return inner[index].corner + heading * (1 / (abs(heading.x / span.x) + abs(heading.y / span.y)))
    }
    let (first, second) = (side.rawValue, (side.rawValue + 1) % 4)
    return [outer[first].corner, outer[second].corner, mitreEnd(second), hole.frame.rect.center, mitreEnd(first)]
  }

  /// Strokes the middle of a side, with the lengths of dashes and gaps that Chromium gives it.
  private func dash(_ side: Side, with cairo: Cairo) {
    let (context, width, line) = (cairo.context, max(1, widths[side]), sides[side])
    let (isRound, isClosed) = (line.style == .dotted && line.width > 3, isCurved(side))
    var length = 0.0
    if isClosed {
      let arcs = zip(shape.arcs, hole.arcs).map { outer, inner in
        ((outer.start + inner.start) * 0.5, (outer.corner + inner.corner) * 0.5, (outer.end + inner.end) * 0.5)
      }
      cairo.add(arcs: Array(arcs[1...] + arcs[..<1]), from: arcs[0].2)
      for (index, (start, _, end)) in arcs.enumerated() {
        // Ramanujan's approximation of an ellipse's perimeter.
        let (a, b) = (abs(end.x - start.x), abs(end.y - start.y))
        let product: Double = (3 * a + b) * (a + 3 * b)
        length += (3 * (a + b) - product.squareRoot()) * .pi / 4 + (arcs[(index + 1) % 4].0 - end).length
      }
      length = (length / scale).rounded(.down) * scale
    } else {
      let (box, isAcross) = (shape.frame.rect, side == .top || side == .bottom)
      let along = isAcross ? Point(x: 1, y: 0) : Point(x: 0, y: 1)
      let start = Point(
        x: side == .right ? box.maxX - width / 2 : side == .left ? box.x + width / 2 : box.x,
        y: side == .bottom ? box.maxY - width / 2 : side == .top ? box.y + width / 2 : box.y)
      length = isAcross ? box.width : box.height
      let margin = isRound ? width / 2 : 0
      var stretches = [(margin, length - margin)]
      if line.style == .dotted, !isRound, length >= 5 * width {
        // Square dots stay on whole pixels, so the gaps at the two ends take up what is left over.
        let spare = (length + width).truncatingRemainder(dividingBy: 2 * width)
        let second = 2 * width + (spare / 2).rounded(.down)
        stretches = [(0, width), (second, second + length - spare - 4 * width), (length - width, length)]
      }
      for (from, to) in stretches { cairo.add(polygon: [start + along * from, start + along * to], isClosed: false) }
    }
    var (dash, gap) =
      line.style == .dotted ? (width, width) : line.width >= 3 ? (2 * width, width) : (3 * width, 2 * width)
    let twoDashes = 2 * dash + (isClosed ? 2 : 1) * gap
    if length <= twoDashes, !isRound {
      (dash, gap) = length <= 2 * dash ? (length, 0) : (dash * length / twoDashes, gap * length / twoDashes)
    } else if line.style == .dashed || isRound {
      // The gap is stretched or shrunk, whichever is less, so that the side ends in a whole dash.
      let fewest = ((length + (isClosed ? 0 : gap)) / (dash + gap)).rounded(.down)
      let gaps = [fewest, fewest + 1].map { (length - $0 * dash) / (isClosed ? $0 : $0 - 1) }.filter {
        $0 > 0 && $0.isFinite
      }
      gap = gaps.reversed().min { abs($0 - gap) < abs($1 - gap) } ?? gap
    }
    if gap > 0 { cairo_set_dash(context, isRound ? [0, dash + gap - 0.01] : [dash, gap], 2, 0) }
    cairo_set_line_cap(context, isRound ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT)
    // The ring cuts a curved line to size, and a corner may lead to a wider side.
    let widest = Side.allCases.map { widths[$0] }.max() ?? width
    cairo_set_line_width(context, isClosed && !isRound ? 1.1 * widest + 1 : width)
    cairo_stroke(context)
  }
}
