import RiffleCore
import RiffleViews

extension TextLine {
  /// A piece of a line that `textDecoration` draws, in points from the origin of its line of text.
  package struct Decoration {
    package enum Shape {
      case bar(Rect)
      /// Dots or a wave, to be filled.
      case path(Outline)
    }

    package var shape: Shape
    package var color: Color
    /// Whether it is drawn after the letters, as a line through them is.
    package var isOverText: Bool
  }

  /// Adds the lines of `decoration`, where Chromium puts them. `font` and `size` are the paragraph's own.
  mutating func decorate(_ decoration: TextDecoration, font: Font, size: Double, factor: Double, color: Color) {
    func points(_ length: Length) -> Double { ((length.resolved(against: size / factor) ?? 0) * factor).rounded() }
    let exact = max(1, decoration.thickness.map(points) ?? size / 10)
    let (thickness, ascent) = (exact.rounded(.down), font.wholeMetrics(size: size).ascent)
    let places: [(line: TextDecoration.Lines, top: Double, second: Double)] = [
      (.underline, decoration.underlineOffset.map(points) ?? max(1, (exact / 2).rounded(.up)), exact + 1),
      (.overline, -ascent - thickness, -exact - 1),
      (.lineThrough, -ascent / 3 - exact / 2, (exact + 1).rounded(.down)),
    ]
    let (glyphs, width) = placedGlyphs
    guard width > 0 else { return }
    for (line, top, second) in places where decoration.lines.contains(line) {
      // A pattern is stretched where it would be far finer than the letters, which bounds its cost.
      var pen = DecorationPen(
        style: decoration.style, top: top, thickness: thickness, exactThickness: exact, width: width,
        leastPeriod: width / Double(32 * max(1, glyphs.count)))
      if decoration.style == .wavy, line != .lineThrough { pen.top += second }
      let tops = decoration.style == .double ? [top, top + second] : [pen.top]
      var gaps: [ClosedRange<Double>] = []
      if decoration.skipsInk, line != .lineThrough {
        let (upper, lower) = (min(tops[0], tops[tops.count - 1]), max(tops[0], tops[tops.count - 1]) + thickness)
        let band = (upper - pen.swing + 0.49)...(lower + pen.swing - 0.49)
        gaps = glyphs.filter(\.isSkipped).compactMap { glyph in
          let crossing = glyph.font.outline(of: glyph.id, size: glyph.size, origin: glyph.origin).extent(inRows: band)
          return crossing.map { ($0.lowerBound - min(exact, 13))...($0.upperBound + min(exact, 13)) }
        }
      }
      for top in tops {
        pen.top = top
        decorations += pen.shapes(around: gaps).map {
          Decoration(shape: $0, color: decoration.color ?? color, isOverText: line == .lineThrough)
        }
      }
    }
  }

  private typealias PlacedGlyph = (id: UInt32, font: Font, size: Double, origin: Point, isSkipped: Bool)

  private var placedGlyphs: (glyphs: [PlacedGlyph], width: Double) {
    var (placed, x) = ([PlacedGlyph](), 0.0)
    for run in runs {
      switch run.content {
      case .icon(_, _, let advance): x += advance
      case .glyphs(let glyphs, let scalars):
        for glyph in glyphs {
          // An underline runs on through ideographs, slashes and underscores, or little of it would be left.
          let scalar = scalars[glyph.cluster]
          let isSkipped = ![0x2F, 0x5C, 0x5F].contains(scalar) && !(0x2E80...0xD7FF).contains(scalar)
          placed.append((glyph.id, run.font, run.size, Point(x: x, y: 0) + glyph.offset * run.size, isSkipped))
          x += glyph.advance * run.size + (scalar == 0x20 ? wordSpacing : 0)
        }
      }
    }
    return (placed, x)
  }
}

/// Makes the shapes of one line of a decoration.
private struct DecorationPen {
  var style: TextDecoration.Style
  var top: Double
  var thickness: Double
  var exactThickness: Double
  var width: Double
  var leastPeriod: Double

  /// How far a wave goes above and below a straight line.
  var swing: Double { style == .wavy ? 0.289 * (0.5 + (3 * exactThickness + 0.5).rounded()) : 0 }

  func shapes(around gaps: [ClosedRange<Double>]) -> [TextLine.Decoration.Shape] {
    var (pieces, start) = ([Range<Double>](), 0.0)
    for gap in gaps.sorted(by: { $0.lowerBound < $1.lowerBound }) + [width...width] {
      if case let end = min(width, gap.lowerBound), end > start { pieces.append(start..<end) }
      start = max(start, gap.upperBound)
    }
    switch style {
    case .solid, .double: return pieces.map(bar)
    case .dashed:
      let (dash, gap) = thickness >= 3 ? (2 * thickness, thickness) : (3 * thickness, 2 * thickness)
      return pieces.flatMap { piece in marks(of: dash, gap: gap, in: piece).map { bar($0.clamped(to: piece)) } }
    case .dotted where thickness <= 3:
      return pieces.flatMap { piece in
        marks(of: thickness, gap: thickness, in: piece, isFitted: false).map { bar($0.clamped(to: piece)) }
      }
    case .dotted:
      let dots = pieces.flatMap { piece in
        marks(of: thickness, gap: thickness, in: piece).filter { piece.contains($0.lowerBound + thickness / 2) }
      }
      return [.path(Outline(dots.flatMap { dot(at: $0.lowerBound) }))]
    case .wavy: return pieces.map { .path(wave(along: $0)) }
    }
  }

  private func bar(_ piece: Range<Double>) -> TextLine.Decoration.Shape {
    .bar(Rect(x: piece.lowerBound, y: top, width: piece.upperBound - piece.lowerBound, height: thickness))
  }

  /// The dashes that touch a piece. When fitted, the gaps are set so that the whole line ends in a dash.
  private func marks(of length: Double, gap: Double, in piece: Range<Double>, isFitted: Bool = true) -> [Range<Double>]
  {
    let count = ((width + gap) / (length + gap)).rounded()
    let period = max(leastPeriod, isFitted && count > 1 ? (width - length) / (count - 1) : length + gap)
    return stride(from: (piece.lowerBound / period).rounded(.down) * period, to: piece.upperBound, by: period)
      .map { $0..<$0 + length }.filter(piece.overlaps)
  }

  private func dot(at left: Double) -> [Outline.Segment] {
    let radius = thickness / 2
    let center = Point(x: left + radius, y: top + radius)
    let spokes = [(1.0, 0.0), (0, 1), (-1, 0), (0, -1), (1, 0)].map { Point(x: $0.0, y: $0.1) * radius }
    let arcs = zip(spokes, spokes.dropFirst()).map { from, to -> Outline.Segment in
      let (start, end) = (center + from, center + to)
      return .curve(start + to * 0.5523, end + from * 0.5523, end)
    }
    return [.move(center + spokes[0])] + arcs + [.close]
  }

  /// A band of even thickness along a wave, each period of which is one cubic curve.
  private func wave(along piece: Range<Double>) -> Outline {
    let period = max(4 * leastPeriod, 1 + 2 * (2 * exactThickness + 0.5).rounded())
    let length = piece.upperBound - piece.lowerBound
    let steps = max(1, Int(saturating: (16 * length / period).rounded(.up)))
    let sides = (0...steps).map { step -> (Point, Point) in
      let x = piece.lowerBound + length * Double(step) / Double(steps)
      let phase = x / period - (x / period).rounded(.down)
      // This cubic is 0 at the start, the middle and the end of a period, and reaches 1 and -1 between them.
      let height = swing * 10.392 * phase * (1 - phase) * (1 - 2 * phase)
      let slope = swing * 10.392 * (1 - 6 * phase * (1 - phase)) / period
      let normal = Point(x: -slope, y: 1) * (exactThickness / 2 / (1 + slope * slope).squareRoot())
      let middle = Point(x: x, y: top + 0.5 + height)
      return (middle + normal, middle - normal)
    }
    let ring = sides.map { $0.0 } + sides.reversed().map { $0.1 }
    return Outline([.move(ring[0])] + ring.dropFirst().map { .line($0) } + [.close])
  }
}
