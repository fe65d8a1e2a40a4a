internal import CCairo
import RiffleCore

/// Turns characters into glyphs with HarfBuzz.
enum Shaper {
  /// The Unicode script of a character, or nil for one that takes its neighbour's.
  static func script(of scalar: Unicode.Scalar) -> UInt32? {
    let script = hb_unicode_script(hb_unicode_funcs_get_default(), scalar.value)
    return [HB_SCRIPT_COMMON, HB_SCRIPT_INHERITED, HB_SCRIPT_UNKNOWN].contains(script) ? nil : script.rawValue
  }

  /// The glyphs of `range`, from left to right. The characters around it decide how letters join.
  static func shape(
    _ range: Range<Int>, of scalars: [UInt32], font: Font, script: UInt32?, isRightToLeft: Bool, language: String,
    letterSpacing: Double
  ) -> [ShapedGlyph] {
    let buffer = hb_buffer_create()
    defer { hb_buffer_destroy(buffer) }
    hb_buffer_add_codepoints(buffer, scalars, Int32(scalars.count), UInt32(range.lowerBound), Int32(range.count))
    let script = script.map { hb_script_t(rawValue: $0) } ?? HB_SCRIPT_LATIN
    hb_buffer_set_script(buffer, script)
    hb_buffer_set_direction(buffer, isRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR)
    hb_buffer_set_language(buffer, hb_language_from_string(language, -1))
    // As in browsers, spacing breaks up ligatures, and is left out of scripts whose letters join.
    let spacing =
      [HB_SCRIPT_ARABIC, HB_SCRIPT_SYRIAC, HB_SCRIPT_NKO, HB_SCRIPT_MONGOLIAN].contains(script) ? 0 : letterSpacing
    let features = (spacing == 0 ? [] : ["liga", "clig"]).map { (name: String) in
      hb_feature_t(tag: hb_tag_from_string(name, -1), value: 0, start: 0, end: .max)
    }
    hb_shape(font.handle, buffer, features, UInt32(features.count))

    var count = UInt32()
    guard let infos = hb_buffer_get_glyph_infos(buffer, &count), let places = hb_buffer_get_glyph_positions(buffer, nil)
    else { return [] }
    return (0..<Int(count)).map { index in
      let place = places[index]
      let endsCluster = index + 1 == count || infos[index + 1].cluster != infos[index].cluster
      let isSeen = place.x_advance != 0 || index > 0 && infos[index - 1].cluster == infos[index].cluster
      return ShapedGlyph(
        id: infos[index].codepoint,
        cluster: Int(infos[index].cluster).clamped(to: range.lowerBound...range.upperBound - 1),
        advance: Double(place.x_advance) * font.unit + (endsCluster && isSeen ? spacing : 0),
        offset: Point(x: Double(place.x_offset), y: -Double(place.y_offset)) * font.unit)
    }
  }
}
