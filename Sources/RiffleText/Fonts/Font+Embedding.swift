internal import CCairo
import RiffleCore

extension Font {
  /// What a document needs to embed the font.
  package struct Embedding {
    /// HarfBuzz's `hb_face_t`, which lives as long as the font.
    package var face: OpaquePointer?
    /// The setting of each axis of a variable font, in the font's own order.
    package var variations: [Double]
    /// How far letters lean for each unit of their height, for want of an italic face.
    package var lean: Double
    /// Whether its glyphs may be pictures or layers of colour, and not plain outlines.
    package var hasColor: Bool
  }

  package var embedding: Embedding {
    let face = hb_font_get_face(handle)
    var count = UInt32()
    let settings = hb_font_get_var_coords_design(handle, &count)
    return Embedding(
      face: face, variations: UnsafeBufferPointer(start: settings, count: Int(count)).map(Double.init),
      lean: fakesItalic ? 0.21 : 0, hasColor: hasColor)
  }
}
