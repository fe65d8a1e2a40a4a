internal import CCairo
import RiffleCore
import RiffleSystem

/// One typeface in a font file: its names, its style and the characters that it has. It is read when first used.
package final class FontFace: @unchecked Sendable {
  /// Every name of its family, the main one first.
  package let families: [String]
  package let style: String
  package let file: String
  let weight: Int
  let isItalic: Bool
  /// How far from normal width it is.
  let narrowing: Int
  let isColor: Bool
  package let isVariable: Bool

  private let index: UInt32
  private let characters: OpaquePointer
  private let loaded: Monitor<(face: OpaquePointer?, fonts: LRUCache<Font.Variant, Font>)>

  /// `blob` holds the file's bytes if it is not to be read from `file`.
  init?(pattern: FontPattern, file: String, isVariable: Bool, blob: OpaquePointer? = nil) {
    families = pattern.strings(FC_FAMILY)
    guard !families.isEmpty, pattern.flag(FC_OUTLINE) || pattern.flag(FC_COLOR), let characters = pattern.characters
    else { return nil }
    self.characters = FcCharSetCopy(characters)
    self.file = file
    self.isVariable = isVariable
    style = pattern.strings(FC_STYLE).first ?? "Regular"
    weight = Int(saturating: FcWeightToOpenTypeDouble(pattern.number(FC_WEIGHT) ?? Double(FC_WEIGHT_REGULAR)).rounded())
    isItalic = (pattern.number(FC_SLANT) ?? 0) > 0
    narrowing = abs(Int(saturating: pattern.number(FC_WIDTH) ?? 100) - 100)
    isColor = pattern.flag(FC_COLOR)
    index = UInt32(truncatingIfNeeded: Int(saturating: pattern.number(FC_INDEX) ?? 0))
    loaded = Monitor((blob.map { [index] in hb_face_create($0, index) }, LRUCache(budget: 256)))
  }

  deinit {
    FcCharSetDestroy(characters)
    hb_face_destroy(loaded.value.face)
  }

  func has(_ scalar: Unicode.Scalar) -> Bool { FcCharSetHasChar(characters, scalar.value) != 0 }

  /// The face as near to a weight and a slant as it can be set, and thickened or leaned where it falls short.
  func font(_ wanted: Font.Variant) -> Font {
    var variant = wanted
    if !isVariable { (variant.weight, variant.axes) = (wanted.weight >= 600 ? 700 : 400, []) }
    return loaded.update { loaded in
      if let font = loaded.fonts.value(for: variant) { return font }
      if loaded.face == nil {
        let blob = hb_blob_create_from_file(file)
        loaded.face = hb_face_create(blob, index)
        hb_blob_destroy(blob)
      }
      let font = Font(self, face: loaded.face, variant: variant)
      loaded.fonts.insert(font, for: variant)
      return font
    }
  }
}

extension [FontFace] {
  /// The best of one family's faces, by CSS's rules: width first, then slant, then weight.
  func nearest(weight wanted: Int, isItalic: Bool) -> FontFace? {
    func distance(_ face: FontFace) -> Int {
      if face.isVariable { return face.weight == wanted ? 0 : 1 }
      let isPreferredSide = wanted > 500 ? face.weight > wanted : face.weight < wanted
      let isNearRegular = (400...500).contains(wanted) && face.weight >= wanted && face.weight <= 500
      return 2 * abs(face.weight - wanted)
        + (face.weight == wanted || isNearRegular ? 0 : isPreferredSide ? 2000 : 4000)
    }
    func rank(_ face: FontFace) -> (Int, Int, Int) {
      (face.narrowing, face.isItalic == isItalic ? 0 : 1, distance(face))
    }
    return self.min { rank($0) < rank($1) }
  }
}

/// Fontconfig's description of a face. It is borrowed, not owned.
struct FontPattern {
  let pointer: OpaquePointer

  func strings(_ key: String) -> [String] {
    var (values, value) = ([String](), UnsafeMutablePointer<FcChar8>?.none)
    while FcPatternGetString(pointer, key, Int32(values.count), &value) == FcResultMatch, let text = value {
      values.append(String(cString: text))
    }
    return values
  }

  func number(_ key: String) -> Double? {
    var value = 0.0
    return FcPatternGetDouble(pointer, key, 0, &value) == FcResultMatch ? value : nil
  }

  func flag(_ key: String) -> Bool {
    var value = FcBool()
    return FcPatternGetBool(pointer, key, 0, &value) == FcResultMatch && value != 0
  }

  var characters: OpaquePointer? {
    var value: OpaquePointer?
    return FcPatternGetCharSet(pointer, FC_CHARSET, 0, &value) == FcResultMatch ? value : nil
  }
}
