internal import CCairo
import RiffleCore
import RiffleDisplay
import RiffleImages
import RiffleRaster
import RiffleText
import RiffleViews

/// Characters and where they lie, for text whose letters are drawn some other way.
struct SearchableText {
  var scalars: ArraySlice<UInt32>
  /// The left end of the baseline.
  var origin: Point
  var width: Double
  var size: Double
  var isRightToLeft: Bool
}

/// A run of a line with its glyphs at their places.
private struct PlacedRun {
  var run: TextLine.Run
  var origin: Point
  var width = 0.0
  var glyphs: [cairo_glyph_t] = []

  var searchable: SearchableText? {
    guard case .glyphs(let shaped, let scalars) = run.content, let first = shaped.first, let last = shaped.last else {
      return nil
    }
    return SearchableText(
      scalars: scalars, origin: origin, width: width, size: run.size, isRightToLeft: first.cluster > last.cluster)
  }
}

extension VectorPainter {
  func draw(_ text: TextBlock, pictures: PictureLoader) throws {
    let runs = text.placedRuns
    if !text.shadows.isEmpty {
      try paintAsPixels([.text(text)], pictures: pictures) { if case .silhouette = $0 { true } else { false } }
    }
    if text.stroke != nil, runs.contains(where: { $0.run.color.alpha < 255 || $0.run.font.embedding.hasColor }) {
      // No path leaves out the inside of letters whose contours overlap, and Cairo is given no colour font.
      try paintAsPixels([.text(text)], pictures: pictures) {
        if case .glyphs(let run) = $0 { run.isOutline } else { false }
      }
    } else if let stroke = text.stroke {
      canvas.setColor(stroke.color)
      for placed in runs { try outline(placed, growth: stroke.width) }
    }
    drawDecorations(of: text, overText: false)
    defer { drawDecorations(of: text, overText: true) }
    for placed in runs {
      let run = placed.run
      switch run.content {
      case .icon(let source, let width, _):
        guard let picture = text.icons[source] else { break }
        let top = placed.origin.y - run.iconRise - (run.font.capHeight + 1) * run.size / 2
        let box = BoxShape(Rect(x: placed.origin.x, y: top, width: width, height: run.size))
        try draw(picture, fit: .fill, focus: .zero, in: box, pictures: pictures)
      case .glyphs where try fonts.face(for: run.font) == nil:
        try paintAsPixels([.text(text.showing(only: run, at: placed.origin))], pictures: pictures)
        if let searchable = placed.searchable { add(searchable) }
      case .glyphs(let shaped, let scalars):
        if let edge = run.edge, edge.isUnderFill { try draw(edge, along: placed) }
        canvas.setColor(run.color)
        if run.font.fakesBold { try outline(placed, growth: 0) }
        try select(run)
        show(placed.glyphs, clusters: shaped.map(\.cluster), scalars: scalars)
        if let edge = run.edge, !edge.isUnderFill { try draw(edge, along: placed) }
        if let searchable = placed.searchable { onText?(searchable) }
      }
      canvas.setColor(run.color)
      for rule in run.rules {
        let top = placed.origin.y + rule.offset * run.size
        canvas.fill(BoxShape(Rect(x: placed.origin.x, y: top, width: placed.width, height: rule.thickness * run.size)))
      }
    }
  }

  private func drawDecorations(of text: TextBlock, overText: Bool) {
    for line in text.lines {
      for decoration in line.decorations where decoration.isOverText == overText {
        canvas.setColor(decoration.color)
        switch decoration.shape {
        case .bar(let bar): canvas.fill(BoxShape(bar.offset(by: line.origin)))
        case .path(let path):
          if let context = canvas.context { path.placed(at: line.origin, scale: 1).trace(on: context) }
          cairo_fill(canvas.context)
        }
      }
    }
  }

  private func draw(_ edge: TextEdge, along placed: PlacedRun) throws {
    canvas.setColor(edge.color)
    try select(placed.run)
    cairo_glyph_path(canvas.context, placed.glyphs, Int32(placed.glyphs.count))
    cairo_set_line_width(canvas.context, edge.width)
    cairo_set_line_join(canvas.context, CAIRO_LINE_JOIN_MITER)
    cairo_set_miter_limit(canvas.context, 4)
    cairo_stroke(canvas.context)
  }

  /// Lets the text in an item that was painted as pixels be selected and searched all the same.
  func addSearchableText(in item: DisplayItem) {
    if case .text(let text) = item { text.placedRuns.compactMap(\.searchable).forEach(add) }
    if case .clip(let items, _) = item { items.forEach(addSearchableText) }
    if case .group(let items, let group) = item {
      canvas.group(through: group.map) { items.forEach(addSearchableText) }
    }
  }

  /// Shows characters in a font with no ink, spread evenly over their run.
  private func add(_ text: SearchableText) {
    if let onText { return onText(text) }
    guard text.width > 0.01, text.size > 0.01 else { return }
    let step = text.width / Double(text.scalars.count)
    var matrix = cairo_matrix_t(xx: step, yx: 0, xy: 0, yy: text.size, x0: 0, y0: 0)
    cairo_set_font_face(canvas.context, fonts.invisible)
    cairo_set_font_matrix(canvas.context, &matrix)
    canvas.setColor(.black)
    let order = text.isRightToLeft ? Array(text.scalars.indices.reversed()) : Array(text.scalars.indices)
    let glyphs = order.enumerated().map { place, index in
      cairo_glyph_t(index: UInt(text.scalars[index]), x: text.origin.x + Double(place) * step, y: text.origin.y)
    }
    show(glyphs, clusters: order, scalars: text.scalars)
  }

  private func select(_ run: TextLine.Run) throws {
    guard let face = try fonts.face(for: run.font) else { return }
    let width = run.size * run.font.widthScale
    var matrix = cairo_matrix_t(xx: width, yx: 0, xy: -face.lean * width, yy: run.size, x0: 0, y0: 0)
    cairo_set_font_face(canvas.context, face.handle)
    cairo_set_font_matrix(canvas.context, &matrix)
  }

  /// Draws a line round the letters that reaches `growth` outside them, and further if the font fakes its boldness.
  private func outline(_ placed: PlacedRun, growth: Double) throws {
    guard !placed.glyphs.isEmpty, try fonts.face(for: placed.run.font) != nil else { return }
    try select(placed.run)
    cairo_glyph_path(canvas.context, placed.glyphs, Int32(placed.glyphs.count))
    cairo_set_line_width(canvas.context, 2 * (growth + (placed.run.font.fakesBold ? placed.run.size / 50 : 0)))
    cairo_set_line_join(canvas.context, CAIRO_LINE_JOIN_ROUND)
    cairo_stroke(canvas.context)
  }

  /// Shows glyphs with the characters that each stands for, so that a ligature is copied as its letters.
  private func show(_ glyphs: [cairo_glyph_t], clusters starts: [Int], scalars: ArraySlice<UInt32>) {
    guard let first = starts.first, let last = starts.last else { return }
    let counts = Dictionary(starts.map { ($0, Int32(1)) }, uniquingKeysWith: +).sorted { $0.key < $1.key }
    let bounds = [scalars.startIndex] + counts.dropFirst().map(\.key) + [scalars.endIndex]
    var text: [CChar] = []
    let clusters = counts.indices.map { index in
      let bytes = scalars[bounds[index]..<bounds[index + 1]].flatMap { value in
        // Cairo fails for good on a noncharacter.
        Unicode.Scalar(value).flatMap { $0.properties.isNoncharacterCodePoint || value == 0 ? nil : $0 }?.utf8
          ?? ("\u{FFFD}" as Unicode.Scalar).utf8
      }
      text += bytes.map(CChar.init(truncatingIfNeeded:))
      return cairo_text_cluster_t(num_bytes: Int32(bytes.count), num_glyphs: counts[index].value)
    }
    cairo_show_text_glyphs(
      canvas.context, text, Int32(text.count), glyphs, Int32(glyphs.count), clusters, Int32(clusters.count),
      first > last ? CAIRO_TEXT_CLUSTER_FLAG_BACKWARD : cairo_text_cluster_flags_t(0))
  }
}

extension TextBlock {
  fileprivate var placedRuns: [PlacedRun] {
    lines.flatMap { line in
      var pen = line.origin
      return line.runs.map { run in
        var placed = PlacedRun(run: run, origin: pen)
        switch run.content {
        case .icon(_, _, let advance): pen.x += advance
        case .glyphs(let shaped, let scalars):
          for glyph in shaped {
            let origin = pen + glyph.offset * run.size
            placed.glyphs.append(cairo_glyph_t(index: UInt(glyph.id), x: origin.x, y: origin.y))
            pen.x += glyph.advance * run.size + (scalars[glyph.cluster] == 0x20 ? line.wordSpacing : 0)
          }
        }
        placed.width = pen.x - placed.origin.x
        return placed
      }
    }
  }

  /// The glyphs of one run, with no effects.
  fileprivate func showing(only run: TextLine.Run, at origin: Point) -> TextBlock {
    var (block, line, run) = (self, lines[0], run)
    run.rules = []
    (line.origin, line.runs, line.decorations) = (origin, [run], [])
    (block.lines, block.shadows, block.stroke) = ([line], [], nil)
    return block
  }
}
