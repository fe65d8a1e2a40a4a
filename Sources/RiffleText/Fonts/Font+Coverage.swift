internal import CCairo
import RiffleCore

extension Font {
  /// The width in ems of a character's first scalar, before shaping.
  func advance(of character: Character) -> Double? {
    var glyph = hb_codepoint_t()
    guard let scalar = character.unicodeScalars.first, hb_font_get_nominal_glyph(handle, scalar.value, &glyph) != 0
    else { return nil }
    return Double(hb_font_get_glyph_h_advance(handle, glyph)) * unit
  }

  /// Whether a character that the font lists would be seen. A colour font may have it only in a form that is not read.
  func canDraw(_ character: Character) -> Bool {
    guard hasColor, !character.isWhitespace else { return true }
    if let known = drawable.update({ $0.value(for: character) }) { return known }
    let scalars = character.unicodeScalars.map(\.value)
    let run = Paragraph.Run(range: scalars.indices, block: scalars.indices, span: 0, font: self, level: 0)
    let glyphs = Shaper.shape(run, of: scalars, language: "en", letterSpacing: 0, features: [])
    let isDrawn = (try? glyphs.map { try hasInk($0.id) })?.contains(true) ?? false
    drawable.update { $0.insert(isDrawn, for: character) }
    return isDrawn
  }

  private func hasInk(_ glyph: UInt32) throws -> Bool {
    try paint(of: glyph, size: 100, origin: .zero, foreground: .black) != nil || picture(of: glyph) != nil
      || !layers(of: glyph).isEmpty || !outline(of: glyph, size: 100, origin: .zero).segments.isEmpty
  }
}
