import RiffleCore
import RiffleSyntax

/// Places the letters of a `text` element, by the text layout algorithm of SVG 2.
struct SVGTextLayout {
  struct Glyph {
    let cluster: SVGTextShaper.Cluster
    let span: Int
    /// In user units, with any spacing.
    var advance: Double
    var stretch = 1.0
    /// From the cluster's ems to user space. Nil if it falls off the end of its path.
    var map: Homography?
  }

  /// A `textPath`'s path, and where on it the text starts.
  typealias Track = (line: Polyline, offset: Double)

  /// The runs of glyphs that are each anchored as one.
  private(set) var chunks: [[Glyph]] = []
  private let text: SVGText
  /// For each span, how far down its baseline is moved.
  private var drops: [Double] = []

  /// `tracks` are by the index of the span.
  init(_ text: SVGText, tracks: [Int: Track], shaper: SVGTextShaper) {
    self.text = text
    let letters = text.letters
    let starts = letters.indices.filter { index in
      index == 0 || letters[index].x != nil || letters[index].y != nil
        || text.spans[letters[index].span].path != text.spans[letters[index - 1].span].path
    }
    let ranges = zip(starts, starts.dropFirst() + [letters.count]).map { $0..<$1 }
    chunks = ranges.map { shape($0, with: shaper) }
    measureBaselines(with: shaper)
    for span in text.spans.reversed() { fitLength(of: span) }
    var pen = Point.zero
    for (index, range) in ranges.enumerated() {
      place(chunk: index, from: letters[range.lowerBound], pen: &pen, tracks: tracks)
    }
  }

  private func shape(_ range: Range<Int>, with shaper: SVGTextShaper) -> [Glyph] {
    var runs: [(text: String, style: SVGStyle)] = []
    for index in range {
      let letter = text.letters[index]
      if index == range.lowerBound || letter.span != text.letters[index - 1].span {
        runs.append(("", text.spans[letter.span].style))
      }
      runs[runs.count - 1].text.unicodeScalars.append(letter.scalar)
    }
    let isSpaced =
      runs.contains { $0.style.length($0.style["letter-spacing"]) ?? 0 != 0 }
      || text.letters[range].dropFirst().contains { $0.dx ?? $0.dy ?? $0.rotation != nil }
    let clusters = shaper.shape(runs, isRightToLeft: runs[0].style["direction"] == "rtl", allowsLigatures: !isSpaced)
    return clusters.map { cluster in
      var cluster = cluster
      cluster.index += range.lowerBound
      let letter = text.letters[cluster.index]
      let style = text.spans[letter.span].style
      let spacing = [style["letter-spacing"], letter.scalar == " " ? style["word-spacing"] : nil]
      return Glyph(
        cluster: cluster, span: letter.span,
        advance: spacing.reduce(cluster.advance * style.fontSize) { $0 + (style.length($1) ?? 0) })
    }
  }

  private mutating func measureBaselines(with shaper: SVGTextShaper) {
    var shifts: [Double] = []
    for span in text.spans {
      let (size, shift) = (span.style.fontSize, span.parent == nil ? nil : span.element.value("baseline-shift"))
      let font = span.baseline ?? shift == nil ? nil : shaper.metrics(of: span.style)
      let (ascent, descent) = ((font?.ascent ?? 0) * size, (font?.descent ?? 0) * size)
      let rise = ["super": (ascent - descent) / 2, "sub": (descent - ascent) / 2][shift ?? ""]
      shifts.append((span.parent.map { shifts[$0] } ?? 0) - (rise ?? span.style.length(shift, of: size) ?? 0))
      let drop: Double =
        switch span.baseline {
        case "central": (ascent + descent) / 2
        case "middle": (font?.xHeight ?? 0) * size / 2
        case "hanging": 0.8 * ascent
        case "mathematical": ascent / 2
        case "text-before-edge", "before-edge", "text-top": ascent
        case "text-after-edge", "after-edge", "text-bottom", "ideographic": descent
        default: 0
        }
      drops.append(shifts[shifts.count - 1] + drop)
    }
  }

  private mutating func fitLength(of span: SVGText.Span) {
    guard let wanted = span.style.length(span.element["textLength"], of: span.style.viewport.width), wanted > 0 else {
      return
    }
    let places = chunks.indices.flatMap { chunk in
      chunks[chunk].indices.filter { span.letters.contains(chunks[chunk][$0].cluster.index) }.map { (chunk, $0) }
    }
    let length = places.reduce(0) { $0 + chunks[$1.0][$1.1].advance }
    if span.element["lengthAdjust"] == "spacingAndGlyphs", length > 0 {
      for (chunk, index) in places {
        chunks[chunk][index].advance *= wanted / length
        chunks[chunk][index].stretch *= wanted / length
      }
    } else {
      for (chunk, index) in places.dropLast() {
        chunks[chunk][index].advance += (wanted - length) / Double(places.count - 1)
      }
    }
  }

  private mutating func place(chunk: Int, from first: SVGText.Letter, pen: inout Point, tracks: [Int: Track]) {
    let span = text.spans[first.span]
    let track = span.path.flatMap { tracks[$0] }
    pen = span.path == nil ? Point(x: first.x ?? pen.x, y: first.y ?? pen.y) : Point(x: first.x ?? 0, y: 0)
    var origins: [Point] = []
    for glyph in chunks[chunk] {
      let letter = text.letters[glyph.cluster.index]
      origins.append(pen + Point(x: letter.dx ?? 0, y: letter.dy ?? 0))
      pen = origins[origins.count - 1] + Point(x: glyph.advance, y: 0)
    }
    let shares: [String?: Double] = ["middle": 0.5, "end": 1]
    let share = shares[span.style["text-anchor"]] ?? 0
    let shift = ((origins.first?.x ?? 0) - pen.x) * (span.style["direction"] == "rtl" ? 1 - share : share)
    for (index, glyph) in chunks[chunk].enumerated() {
      let (size, origin) = (
        text.spans[glyph.span].style.fontSize, origins[index] + Point(x: shift, y: drops[glyph.span])
      )
      let own = Homography.scale(x: size * glyph.stretch, y: size)
        .then(.rotation(text.letters[glyph.cluster.index].rotation ?? 0))
      if span.path == nil {
        chunks[chunk][index].map = own.then(.translation(origin))
        continue
      }
      // On a path it is the middle of a glyph that follows the line.
      let half = glyph.cluster.advance * size * glyph.stretch / 2
      guard let track, let (point, degrees) = track.line.place(at: track.offset + origin.x + half) else { continue }
      let along = Homography.rotation(degrees).then(.translation(point))
      chunks[chunk][index].map = own.then(.translation(Point(x: -half, y: origin.y))).then(along)
      pen = along.apply(to: Point(x: half, y: 0))
    }
  }
}
