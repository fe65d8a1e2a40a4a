import RiffleCore
import RiffleDisplay
import RiffleText
import RiffleViews

extension RasterPass {
  /// The shadows, and over them the text.
  func commands(for text: TextBlock, on plane: Plane) throws -> [PaintCommand] {
    let body = try bodyCommands(for: text, on: plane)
    guard !text.shadows.isEmpty else { return body }
    // As in CSS, a shadow has its full strength however faint the text is.
    let shape = text.isOpaque ? body : try bodyCommands(for: text.opaque, on: plane)
    return try text.shadows.reversed().map { .silhouette(shape, try $0.scaled(by: plane.scale)) } + body
  }

  /// From the bottom up: the outline, then each line's underline, its letters, icons and rules, and its line-through.
  private func bodyCommands(for text: TextBlock, on plane: Plane) throws -> [PaintCommand] {
    let scale = plane.scale
    var (letters, strokes) = ([PaintCommand](), [PaintCommand]())
    for line in text.lines {
      // A baseline on a pixel boundary keeps the feet of letters crisp.
      var pen = Point(x: line.origin.x * scale, y: (line.origin.y * scale).rounded())
      let origin = pen
      for decoration in line.decorations where !decoration.isOverText {
        letters += try commands(for: decoration, at: origin, on: plane)
      }
      for run in line.runs {
        let (start, size) = (pen, run.size * scale)
        switch run.content {
        case .icon(let source, let width, let advance):
          let middle = pen.y - run.iconRise * scale - run.font.capHeight * size / 2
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
          if let edge = run.edge {
            let command = PaintCommand.glyphs(glyphs.stroked(.edge, reach: edge.width * scale / 2, color: edge.color))
            letters.insert(command, at: letters.count - (edge.isUnderFill ? 1 : 0))
          }
          if let stroke = text.stroke {
            let kind: GlyphRun.Pen = run.color.alpha == 255 ? .grown : .outside
            strokes.append(.glyphs(glyphs.stroked(kind, reach: stroke.width * scale, color: stroke.color)))
          }
        }
        for rule in run.rules {
          let thickness = max(1, (rule.thickness * size).rounded())
          let frame = Rect(x: start.x, y: start.y + rule.offset * size, width: pen.x - start.x, height: thickness)
          letters.append(.fill(RoundedRect(PixelRect(snapping: frame)), .color(run.color), scale: 1))
        }
      }
      for decoration in line.decorations where decoration.isOverText {
        letters += try commands(for: decoration, at: origin, on: plane)
      }
    }
    return strokes + letters
  }

  private func commands(for decoration: TextLine.Decoration, at origin: Point, on plane: Plane) throws -> [PaintCommand]
  {
    switch decoration.shape {
    case .bar(let bar):
      var frame = bar.scaled(by: plane.scale).offset(by: origin)
      frame.height = max(1, frame.height.rounded())
      return [.fill(RoundedRect(PixelRect(snapping: frame)), .color(decoration.color), scale: 1)]
    case .path(let path):
      let outline = path.placed(at: origin, scale: plane.scale)
      let frame = outline.bounds.intersection(plane.visible)
      guard !frame.isEmpty else { return [] }
      try pictureBudget.hold(frame)
      var layer = Layer(frame: frame)
      layer.draw {
        $0.setColor(decoration.color)
        $0.fill(outline, grownBy: 0)
      }
      return [.picture(layer, clip: RoundedRect(frame))]
    }
  }
}
