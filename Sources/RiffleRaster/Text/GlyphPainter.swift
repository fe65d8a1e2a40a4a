import RiffleCodecs
import RiffleCore

/// Draws glyphs from a cache of their filled outlines.
///
/// Cairo's own glyph drawing differs between its versions and follows FreeType's settings. Its filling of paths does neither.
struct GlyphPainter {
  private struct Key: Hashable {
    var font: Int
    var glyph: UInt32
    var size: Double
    var stroke: Double
    var quarter: Int
  }

  /// A nil colour is the text's own.
  private enum Part {
    case mask(Mask, Color?)
    case picture(Layer)
  }

  private var cache = LRUCache<Key, [Part]>(budget: 4 << 20)

  mutating func paint(_ run: GlyphRun, on layer: inout Layer, cancellation: Cancellation) throws {
    let reach = run.reach
    for glyph in run.glyphs {
      let (x, y) = (glyph.quarters >> 2, glyph.y)
      let visible = reach.intersection(layer.frame.offset(x: -x, y: -y))
      guard !visible.isEmpty else { continue }
      let key = Key(font: run.font.id, glyph: glyph.id, size: run.size, stroke: run.stroke, quarter: glyph.quarters & 3)
      var parts = cache.value(for: key)
      if parts == nil {
        try cancellation.check()
        // Of a huge glyph only what shows is drawn, and that is no use to keep.
        parts = try Self.parts(for: key, of: run.font, within: run.isHuge ? visible : reach)
        if !run.isHuge, let parts { cache.insert(parts, for: key, cost: 200 + parts.map(Self.cost).reduce(0, +)) }
      }
      for part in parts ?? [] {
        switch part {
        case .mask(let mask, let own): layer.blend(own ?? run.color, through: mask, x: x, y: y)
        case .picture(let picture): layer.blend(picture.moved(x: x, y: y), opacity: Double(run.color.alpha) / 255)
        }
      }
    }
  }

  private static func cost(of part: Part) -> Int {
    switch part {
    case .mask(let mask, _): mask.coverage.count
    case .picture(let layer): layer.bitmap.byteCount
    }
  }

  private static func parts(for key: Key, of font: Font, within limit: PixelRect) throws -> [Part] {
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
    let growth = key.stroke + (font.fakesBold ? key.size / 50 : 0)
    let layers = font.layers(of: key.glyph)
    return (layers.isEmpty ? [(key.glyph, nil)] : layers).map { glyph, color in
      let outline = font.outline(of: glyph, size: key.size, origin: Point(x: Double(key.quarter) / 4, y: 0))
      var mask = Mask(frame: outline.bounds.expanded(by: Int(saturating: growth.rounded(.up))).intersection(limit))
      mask.draw { $0.fill(outline, grownBy: growth) }
      return .mask(mask, key.stroke > 0 ? nil : color)
    }
  }
}

extension Rect {
  /// Where `part` of this rectangle lies in a picture of `size` that is stretched over it.
  func share(_ part: Rect, of size: Size) -> Rect {
    let (across, down) = (size.width / width, size.height / height)
    return Rect(
      x: (part.x - x) * across, y: (part.y - y) * down, width: part.width * across, height: part.height * down)
  }
}
