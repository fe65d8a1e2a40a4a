import RiffleCore
import RiffleText

/// Glyphs of one font, size and colour, at their places in pixels.
package struct GlyphRun: Sendable, Equatable {
  /// A glyph's origin, to a quarter of a pixel across and a whole one down.
  struct Placed: Equatable {
    var id: UInt32
    var quarters: Int
    var y: Int
  }

  var font: Font
  /// Pixels to the em.
  var size: Double
  var color: Color
  /// How far the glyphs are grown on every side, to draw the outline under them.
  var stroke = 0.0
  private(set) var glyphs: [Placed] = []
  private var origins = PixelRect.empty

  init(font: Font, size: Double, color: Color) {
    self.font = font
    self.size = size
    self.color = color
  }

  mutating func add(_ id: UInt32, at origin: Point) {
    let glyph = Placed(
      id: id, quarters: Int(saturating: (origin.x * 4).rounded()), y: Int(saturating: origin.y.rounded()))
    glyphs.append(glyph)
    origins = origins.union(PixelRect(x: glyph.quarters >> 2, y: glyph.y, width: 1, height: 1))
  }

  var isHuge: Bool { size + stroke > 400 }

  /// The pixels that a glyph with its origin at (0, 0) may touch. It is generous, since swashes and ligatures are.
  var reach: PixelRect {
    PixelRect(covering: Rect(x: -2 * size, y: -2.5 * size, width: 12 * size, height: 4 * size))
      .expanded(by: Int(saturating: stroke) + 2)
  }

  var bounds: PixelRect {
    let reach = reach
    return PixelRect(
      left: origins.x + reach.x, top: origins.y + reach.y, right: origins.maxX + reach.maxX,
      bottom: origins.maxY + reach.maxY)
  }
}
