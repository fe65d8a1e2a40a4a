internal import CCairo
import RiffleCodecs
import RiffleCore
import RiffleImages
import RiffleSystem
import RiffleText

/// Draws glyphs from a cache of their filled outlines.
///
/// Cairo's own glyph drawing differs between its versions and follows FreeType's settings. Its filling of paths does neither.
struct GlyphPainter {
  private struct Key: Hashable {
    var font: Int
    var glyph: UInt32
    var size: Double
    var pen: GlyphRun.Pen
    var stroke: Double
    var quarter: Int
    /// The text's colour at full strength, for a font whose glyphs may mix it with their own.
    var foreground: Color?
  }

  /// A nil colour is the text's own.
  private enum Part {
    case mask(Mask, Color?)
    case picture(Layer)

    var frame: PixelRect {
      switch self {
      case .mask(let mask, _): mask.frame
      case .picture(let layer): layer.frame
      }
    }

    var byteCount: Int { if case .mask = self { frame.area } else { 4 * frame.area } }
  }

  private var cache = LRUCache<Key, [Part]>(budget: 4 << 20)

  /// Returns the pixels that the glyphs touched, which are far fewer than the run's bounds allow.
  mutating func paint(_ run: GlyphRun, on layer: inout Layer, cancellation: Cancellation) throws -> PixelRect {
    let reach = run.reach
    let foreground = run.font.hasPaints ? Color(red: run.color.red, green: run.color.green, blue: run.color.blue) : nil
    var touched = PixelRect.empty
    for glyph in run.glyphs {
      let (x, y) = (glyph.quarters >> 2, glyph.y)
      let visible = reach.intersection(layer.frame.offset(x: -x, y: -y))
      guard !visible.isEmpty else { continue }
      let key = Key(
        font: run.font.id, glyph: glyph.id, size: run.size, pen: run.pen, stroke: run.stroke,
        quarter: glyph.quarters & 3, foreground: foreground)
      var parts = cache.value(for: key)
      if parts == nil {
        try cancellation.check()
        // Of a huge glyph only what shows is drawn, and that is no use to keep.
        parts = try Self.parts(for: key, of: run.font, within: run.isHuge ? visible : reach, cancellation: cancellation)
        if !run.isHuge, let parts { cache.insert(parts, for: key, cost: 200 + parts.map(\.byteCount).reduce(0, +)) }
      }
      for part in parts ?? [] {
        switch part {
        case .mask(let mask, let own): layer.blend(own ?? run.color, through: mask, x: x, y: y)
        case .picture(let picture): layer.blend(picture.moved(x: x, y: y), opacity: Double(run.color.alpha) / 255)
        }
        touched = touched.union(part.frame.offset(x: x, y: y))
      }
    }
    return touched.intersection(layer.frame)
  }

  private static func parts(for key: Key, of font: Font, within limit: PixelRect, cancellation: Cancellation) throws
    -> [Part]
  {
    if let (png, box) = font.picture(of: key.glyph) {
      let frame = PixelRect(snapping: box.scaled(by: key.size))
      let area = frame.intersection(limit)
      guard key.stroke == 0, !area.isEmpty else { return [] }
      let source = try ImageDecoder.decode(png, limits: Limits())
      let window = frame.rect.share(area.rect, of: source.bounds.rect.size)
      return [
        .picture(
          Layer(Resampler.scale(source, window: window, width: area.width, height: area.height), x: area.x, y: area.y))
      ]
    }
    let origin = Point(x: Double(key.quarter) / 4, y: 0)
    // A damaged paint was reported when the font was chosen.
    let paint = key.foreground.flatMap {
      try? font.paint(of: key.glyph, size: key.size, origin: origin, foreground: $0)
    }
    if let paint, key.pen == .fill {
      return [.picture(try ColorGlyphPainter.layer(of: paint, within: limit, cancellation: cancellation))]
    }
    let thickening = font.fakesBold ? key.size / 50 : 0
    let growth = key.stroke + thickening
    // A mitred corner reaches up to four times as far as the pen.
    let margin = Int(saturating: (key.pen == .edge ? 4 * growth : growth).rounded(.up))
    let layers = font.layers(of: key.glyph)
    let shapes: [(Outline, Color?)] =
      paint?.shapes.map { ($0, nil) }
      ?? (layers.isEmpty ? [(key.glyph, nil)] : layers).map {
        (font.outline(of: $0, size: key.size, origin: origin), $1)
      }
    return try shapes.map { outline, color in
      try cancellation.check()
      var mask = Mask(frame: outline.bounds.expanded(by: margin).intersection(limit))
      mask.draw { cairo in
        if key.pen == .edge { return cairo.strokeEdge(of: outline, width: 2 * key.stroke) }
        cairo.fill(outline, grownBy: growth)
        guard key.pen == .outside else { return }
        cairo.startErasing()
        cairo.fill(outline, grownBy: thickening)
      }
      return .mask(mask, key.stroke > 0 ? nil : color)
    }
  }
}

extension Cairo {
  fileprivate func strokeEdge(of outline: Outline, width: Double) {
    outline.trace(on: context)
    cairo_set_line_width(context, width)
    cairo_set_miter_limit(context, 4)
    cairo_stroke(context)
  }
}
