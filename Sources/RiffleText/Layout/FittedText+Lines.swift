import RiffleCore
import RiffleViews

extension FittedText {
  /// The lines, shaped and set in `box`.
  package func placedLines(in box: Rect) -> [TextLine] {
    var top = box.y
    let decoration = style.textDecoration
    return lines.map { line in
      defer { top += line.height * factor }
      var placed = TextLine(
        origin: Point(x: box.x + indent(of: line, boxWidth: box.width), y: top + line.ascent * factor),
        wordSpacing: stretch(of: line, boxWidth: box.width), runs: visualOrder(of: line).map(shaped))
      if let decoration {
        placed.decorate(decoration, font: paragraph.baseFont, size: fontSize, factor: factor, color: style.color)
      }
      return placed
    }
  }

  private func shaped(_ run: Paragraph.Run, suffix: Paragraph.Suffix?) -> TextLine.Run {
    let style = paragraph.spans[run.span]
    let primary = style.fonts.primary
    let rise = style.rise / style.size
    var rules =
      (style.span.isUnderlined ? [primary.underline] : []) + (style.span.isStruckThrough ? [primary.strikethrough] : [])
    for index in rules.indices { rules[index].offset -= rise }
    var edge = paragraph.style.textEdge(color: style.color)
    edge?.width *= factor
    func made(_ content: TextLine.Run.Content, font: Font) -> TextLine.Run {
      TextLine.Run(
        content: content, font: font, size: style.size * factor, color: paragraph.style.textFillColor ?? style.color,
        rules: rules, edge: edge, iconRise: style.rise * factor)
    }
    func raised(_ glyphs: [ShapedGlyph]) -> [ShapedGlyph] {
      guard rise != 0 else { return glyphs }
      var glyphs = glyphs
      for index in glyphs.indices { glyphs[index].offset.y -= rise }
      return glyphs
    }
    if let suffix { return made(.glyphs(raised(suffix.glyphs), scalars: suffix.scalars[...]), font: run.font) }
    if case .icon(let source) = style.span.content, let width = style.iconWidth {
      let advance = paragraph.width(of: run.range) * factor
      return made(.icon(source: source, width: width * factor, advance: advance), font: primary)
    }
    let glyphs = raised(paragraph.glyphs(of: run))
    return made(.glyphs(glyphs, scalars: paragraph.scalars[run.range]), font: run.font)
  }

  /// A line's runs from left to right, by Unicode's rule: reverse each stretch at or above a level, highest first.
  private func visualOrder(of line: Paragraph.Line) -> [(run: Paragraph.Run, suffix: Paragraph.Suffix?)] {
    var runs = paragraph.runs(in: line.range)
    for level in stride(from: runs.map(\.level).max() ?? 0, to: 0, by: -1) {
      var start = 0
      while start < runs.count {
        let end = runs[start...].firstIndex { $0.level < level } ?? runs.count
        runs[start..<end].reverse()
        start = end + 1
      }
    }
    let text: [(run: Paragraph.Run, suffix: Paragraph.Suffix?)] = runs.map { ($0, nil) }
    guard let suffix = line.suffix else { return text }
    return line.isRightToLeft ? [(suffix.run, suffix)] + text : text + [(suffix.run, suffix)]
  }
}
