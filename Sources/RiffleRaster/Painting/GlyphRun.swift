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

  /// What is drawn of each glyph.
  enum Pen: Hashable {
    case fill
    /// The glyph grown by `stroke` on every side, which shows as an outline once the fill covers it.
    case grown
    /// The same with the glyph left out, for a fill that can be seen through.
    case outside
    /// A line that reaches `stroke` to either side of the glyph's edge.
    case edge
  }

  var font: Font
  /// Pixels to the em.
  var size: Double
  var color: Color
  var pen = Pen.fill
  /// How far the pen reaches from the glyphs' edges.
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

  func stroked(_ pen: Pen, reach: Double, color: Color) -> GlyphRun {
    var run = self
    (run.pen, run.stroke, run.color) = (pen, reach, color)
    return run
  }

  /// Whether it is a part of a `textStroke`.
  package var isOutline: Bool { pen == .grown || pen == .outside }

  var isHuge: Bool { size + stroke > 400 }

  /// The pixels that a glyph with its origin at (0, 0) may touch. It is generous, since swashes and ligatures are.
  var reach: PixelRect {
    PixelRect(covering: Rect(x: -2 * size, y: -2.5 * size, width: 12 * size, height: 4 * size))
      .expanded(by: Int(saturating: pen == .edge ? 4 * stroke : stroke) + 2)
  }

  var bounds: PixelRect {
    let reach = reach
    return PixelRect(
      left: origins.x + reach.x, top: origins.y + reach.y, right: origins.maxX + reach.maxX,
      bottom: origins.maxY + reach.maxY)
  }
}
