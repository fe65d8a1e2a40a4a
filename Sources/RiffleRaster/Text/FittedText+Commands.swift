import RiffleCore
import RiffleViews

extension FittedText {
  /// The commands that draw the text in `box`. `icon` gives the command for an icon's source in a rectangle of pixels.
  func commands(in box: Rect, scale: Double, icon: (String, PixelRect) throws -> PaintCommand?) throws -> [PaintCommand]
  {
    var (letters, strokes) = ([PaintCommand](), [PaintCommand]())
    var top = box.y
    for line in lines {
      let x = (box.x + indent(of: line, boxWidth: box.width)) * scale
      // A baseline on a pixel boundary keeps the feet of letters crisp.
      var pen = Point(x: x, y: ((top + line.ascent * factor) * scale).rounded())
      top += line.height * factor
      let stretch = stretch(of: line, boxWidth: box.width) * scale
      for (run, suffix) in visualOrder(of: line) {
        let span = paragraph.spans[run.span]
        let (start, size) = (pen, span.size * factor * scale)
        if suffix == nil, case .icon(let source) = span.span.content, let width = span.iconWidth {
          let middle = pen.y - span.fonts.primary.capHeight * size / 2
          let frame = Rect(x: pen.x, y: middle - size / 2, width: width * factor * scale, height: size)
          if let command = try icon(source, PixelRect(snapping: frame.withWholeSize)) { letters.append(command) }
          pen.x += paragraph.width(of: run.range) * factor * scale
        } else {
          var glyphs = GlyphRun(font: run.font, size: size, color: span.color)
          for glyph in suffix ?? paragraph.shape(run, of: paragraph.scalars) {
            glyphs.add(glyph.id, at: pen + glyph.offset * size)
            pen.x += glyph.advance * size + (suffix == nil && paragraph.scalars[glyph.cluster] == 0x20 ? stretch : 0)
          }
          letters.append(.glyphs(glyphs))
          if let stroke = paragraph.style.textStroke, stroke.width > 0 {
            (glyphs.color, glyphs.stroke) = (stroke.color, stroke.width * factor * scale)
            strokes.append(.glyphs(glyphs))
          }
        }
        letters += rules(of: span, size: size, from: start, to: pen.x)
      }
    }
    let body = strokes + letters
    return try paragraph.style.textShadow.reversed().map { .silhouette(body, try $0.scaled(by: scale)) } + body
  }

  private func rules(of span: Paragraph.SpanStyle, size: Double, from start: Point, to end: Double) -> [PaintCommand] {
    let font = span.fonts.primary
    let rules =
      (span.span.isUnderlined ? [font.underline] : []) + (span.span.isStruckThrough ? [font.strikethrough] : [])
    return rules.map { rule in
      let thickness = max(1, (rule.thickness * size).rounded())
      let frame = Rect(x: start.x, y: start.y + rule.offset * size, width: end - start.x, height: thickness)
      return .fill(RoundedRect(PixelRect(snapping: frame)), .color(span.color), scale: 1)
    }
  }

  /// A line's runs from left to right, by Unicode's rule: reverse each stretch at or above a level, highest first.
  private func visualOrder(of line: Paragraph.Line) -> [(run: Paragraph.Run, suffix: [Shaper.Glyph]?)] {
    var runs = paragraph.runs(in: line.range)
    for level in stride(from: runs.map(\.level).max() ?? 0, to: 0, by: -1) {
      var start = 0
      while start < runs.count {
        let end = runs[start...].firstIndex { $0.level < level } ?? runs.count
        runs[start..<end].reverse()
        start = end + 1
      }
    }
    let text: [(run: Paragraph.Run, suffix: [Shaper.Glyph]?)] = runs.map { ($0, nil) }
    guard let suffix = line.suffix else { return text }
    return line.isRightToLeft ? [(suffix.run, suffix.glyphs)] + text : text + [(suffix.run, suffix.glyphs)]
  }
}

extension Rect {
  /// Rounding the size first makes an icon the same size wherever in a line it falls.
  fileprivate var withWholeSize: Rect { Rect(x: x, y: y, width: width.rounded(), height: height.rounded()) }
}
