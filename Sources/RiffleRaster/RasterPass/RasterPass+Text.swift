import RiffleCore
import RiffleDisplay
import RiffleText
import RiffleViews

extension RasterPass {
  /// From the bottom up: the shadows, the outline, and the letters with their icons and rules.
  func commands(for text: TextBlock, on plane: Plane) throws -> [PaintCommand] {
    let scale = plane.scale
    var (letters, strokes) = ([PaintCommand](), [PaintCommand]())
    for line in text.lines {
      // A baseline on a pixel boundary keeps the feet of letters crisp.
      var pen = Point(x: line.origin.x * scale, y: (line.origin.y * scale).rounded())
      for run in line.runs {
        let (start, size) = (pen, run.size * scale)
        switch run.content {
        case .icon(let source, let width, let advance):
          let middle = pen.y - run.font.capHeight * size / 2
          // Rounding the size first makes an icon the same size wherever in a line it falls.
          let frame = Rect(x: pen.x, y: middle - size / 2, width: (width * scale).rounded(), height: size.rounded())
          if let picture = text.icons[source] {
            let box = RoundedRect(PixelRect(snapping: frame))
            letters += try commands(for: picture, fit: .fill, focus: .zero, in: box, on: plane)
          }
          pen.x += advance * scale
        case .glyphs(let shaped, let scalars):
          var glyphs = GlyphRun(font: run.font, size: size, color: run.color)
          for glyph in shaped {
            glyphs.add(glyph.id, at: pen + glyph.offset * size)
            pen.x += glyph.advance * size + (scalars[glyph.cluster] == 0x20 ? line.wordSpacing * scale : 0)
          }
          letters.append(.glyphs(glyphs))
          if let stroke = text.stroke {
            (glyphs.color, glyphs.stroke) = (stroke.color, stroke.width * scale)
            strokes.append(.glyphs(glyphs))
          }
        }
        for rule in run.rules {
          let thickness = max(1, (rule.thickness * size).rounded())
          let frame = Rect(x: start.x, y: start.y + rule.offset * size, width: pen.x - start.x, height: thickness)
          letters.append(.fill(RoundedRect(PixelRect(snapping: frame)), .color(run.color), scale: 1))
        }
      }
    }
    let body = strokes + letters
    return try text.shadows.reversed().map { .silhouette(body, try $0.scaled(by: scale)) } + body
  }
}
