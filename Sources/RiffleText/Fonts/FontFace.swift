internal import CCairo
import RiffleCore
import RiffleSystem
import RiffleViews

/// One typeface in a font file: its names, its style and the characters that it has. It is read when first used.
package struct FontFace: Sendable {
  /// Every name of its family, the main one first.
  package internal(set) var families: [String]
  package internal(set) var style: String
  package let file: String
  /// Of a variable font, the default.
  private(set) var weight: Int
  /// The weights that it can be set to.
  private(set) var weights: ClosedRange<Int>
  private(set) var isItalic: Bool
  /// Whether the file itself says that it is italic.
  let isDrawnItalic: Bool
  /// How far from normal width it is.
  private(set) var narrowing: Int
  let isColor: Bool
  package let isVariable: Bool
  /// Whether its family is what is left of a longer name, as Brand is of "Brand Medium".
  var hasShortenedName = false

  private let contents: Contents

  /// What every description of a face shares, so that its fonts and their cached glyphs are the same.
  private final class Contents: @unchecked Sendable {
    struct Key: Hashable {
      var variant: Font.Variant
      var family: String
      var weights: ClosedRange<Int>
      var isItalic: Bool
    }

    let index: UInt32
    let characters: OpaquePointer
    let loaded: Monitor<(face: OpaquePointer?, fonts: LRUCache<Key, Font>)>

    init(index: UInt32, characters: OpaquePointer, face: OpaquePointer?) {
      (self.index, self.characters) = (index, FcCharSetCopy(characters))
      loaded = Monitor((face, LRUCache(budget: 256)))
    }

    deinit {
      FcCharSetDestroy(characters)
      hb_face_destroy(loaded.value.face)
    }
  }

  /// `blob` holds the file's bytes if it is not to be read from `file`.
  init?(pattern: FontPattern, file: String, isVariable: Bool, blob: OpaquePointer? = nil) {
    families = pattern.strings(FC_FAMILY)
    guard !families.isEmpty, pattern.flag(FC_OUTLINE) || pattern.flag(FC_COLOR), let characters = pattern.characters
    else { return nil }
    self.file = file
    self.isVariable = isVariable
    style = pattern.strings(FC_STYLE).first ?? "Regular"
    weight = Int(saturating: FcWeightToOpenTypeDouble(pattern.number(FC_WEIGHT) ?? Double(FC_WEIGHT_REGULAR)).rounded())
    weights = isVariable && blob == nil ? 1...1000 : weight...weight
    isItalic = (pattern.number(FC_SLANT) ?? 0) > 0
    isDrawnItalic = isItalic
    narrowing = abs(Int(saturating: pattern.number(FC_WIDTH) ?? 100) - 100)
    isColor = pattern.flag(FC_COLOR)
    let index = UInt32(truncatingIfNeeded: Int(saturating: pattern.number(FC_INDEX) ?? 0))
    let face = blob.flatMap { hb_face_create($0, index) }
    var axis = hb_ot_var_axis_info_t()
    if let face, hb_ot_var_find_axis_info(face, hb_tag_from_string("wght", -1), &axis) != 0 {
      let ends = [axis.min_value.rounded(.down), axis.max_value.rounded(.up)].map { Int(saturating: Double($0)) }
      weights = min(ends[0], ends[1])...max(ends[0], ends[1])
    }
    contents = Contents(index: index, characters: characters, face: face)
  }

  func has(_ scalar: Unicode.Scalar) -> Bool { FcCharSetHasChar(contents.characters, scalar.value) != 0 }

  /// The face under the name, the weight and the style that a scene gives it.
  func described(by entry: FontFile) -> FontFace {
    var face = self
    if let family = entry.family { face.families = [family] }
    if let weight = entry.weight { face.hold(at: weight) }
    if let style = entry.style { face.isItalic = style == .italic }
    if entry.weight != nil || entry.style != nil { face.narrowing = 0 }
    return face
  }

  mutating func hold(at weight: Int) { (self.weight, weights) = (weight, weight...weight) }

  /// The face as near to a weight and a slant as it can be set, and thickened or leaned where it falls short.
  func font(_ wanted: Font.Variant) -> Font {
    var variant = wanted
    if !isVariable { (variant.weight, variant.axes) = (wanted.weight >= 600 ? 700 : 400, []) }
    let key = Contents.Key(variant: variant, family: families[0], weights: weights, isItalic: isItalic)
    return contents.loaded.update { loaded in
      if let font = loaded.fonts.value(for: key) { return font }
      if loaded.face == nil {
        let blob = hb_blob_create_from_file(file)
        loaded.face = hb_face_create(blob, contents.index)
        hb_blob_destroy(blob)
      }
      let font = Font(self, face: loaded.face, variant: key.variant)
      loaded.fonts.insert(font, for: key)
      return font
    }
  }

  /// How badly it suits a weight and a slant, by CSS's rules: width counts most, then slant, then weight.
  func mismatch(weight wanted: Int, isItalic wantsItalic: Bool) -> (width: Int, slant: Int, weight: Int) {
    let reached = wanted.clamped(to: weights)
    let isPreferredSide = wanted > 500 ? reached > wanted : reached < wanted
    let isNearRegular = (400...500).contains(wanted) && reached >= wanted && reached <= 500
    let distance =
      reached == wanted
      ? (weight == wanted ? 0 : 1) : 2 * abs(reached - wanted) + (isNearRegular ? 0 : isPreferredSide ? 2000 : 4000)
    return (narrowing, isItalic == wantsItalic ? 0 : 1, distance)
  }
}

extension [FontFace] {
  /// The best of one family's faces.
  func nearest(weight: Int, isItalic: Bool) -> FontFace? {
    self.min { $0.mismatch(weight: weight, isItalic: isItalic) < $1.mismatch(weight: weight, isItalic: isItalic) }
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
