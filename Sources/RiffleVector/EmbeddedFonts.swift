internal import CCairo
import RiffleCore
import RiffleText

/// The fonts of one document as Cairo's faces, of which it embeds the glyphs that are used.
final class EmbeddedFonts {
  struct Face {
    var handle: OpaquePointer?
    var lean: Double
  }

  /// FreeType's view of a font. Cairo keeps faces beyond a document's end, so it is Cairo that lets go of this.
  private final class FreeTypeFace {
    private(set) var face: FT_Face?
    private var library: FT_Library?
    private let file: OpaquePointer?

    init(_ font: Font.Embedding) throws {
      file = hb_face_reference_blob(font.face)
      var length = UInt32()
      let bytes = UnsafeRawPointer(hb_blob_get_data(file, &length))?.assumingMemoryBound(to: FT_Byte.self)
      guard FT_Init_FreeType(&library) == 0,
        FT_New_Memory_Face(library, bytes, FT_Long(length), FT_Long(hb_face_get_index(font.face) & 0xFFFF), &face) == 0
      else { throw RiffleError.input("FreeType cannot read a font, so it cannot be embedded", remedy: "use png") }
      var settings = font.variations.map { FT_Fixed(Int(saturating: $0 * 65_536)) }
      if !settings.isEmpty { FT_Set_Var_Design_Coordinates(face, FT_UInt(settings.count), &settings) }
    }

    deinit {
      FT_Done_FreeType(library)
      hb_blob_destroy(file)
    }
  }

  nonisolated(unsafe) private static let ownerKey = UnsafeMutablePointer<cairo_user_data_key_t>.allocate(capacity: 1)
  /// A font whose every glyph is one em of nothing.
  let invisible = cairo_user_font_face_create()
  private var faces: [Int: Face?] = [:]

  init() {
    cairo_user_font_face_set_render_glyph_func(invisible) { _, _, _, extents in
      extents?.pointee.x_advance = 1
      return CAIRO_STATUS_SUCCESS
    }
  }

  deinit {
    cairo_font_face_destroy(invisible)
    for case let face? in faces.values { cairo_font_face_destroy(face.handle) }
  }

  /// Nil for a font of colour glyphs, which have to be drawn as pixels.
  func face(for font: Font) throws -> Face? {
    if let face = faces[font.id] { return face }
    let embedding = font.embedding
    var face: Face?
    if !embedding.hasColor {
      let owner = try FreeTypeFace(embedding)
      let handle = cairo_ft_font_face_create_for_ft_face(owner.face, Int32(FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP))
      cairo_font_face_set_user_data(handle, Self.ownerKey, Unmanaged.passRetained(owner).toOpaque()) {
        if let owner = $0 { Unmanaged<FreeTypeFace>.fromOpaque(owner).release() }
      }
      face = Face(handle: handle, lean: embedding.lean)
    }
    faces[font.id] = .some(face)
    return face
  }
}
