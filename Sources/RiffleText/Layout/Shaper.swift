internal import CCairo
import RiffleCore
import RiffleViews

/// Turns characters into glyphs with HarfBuzz.
enum Shaper {
  /// The Unicode script of a character, or nil for one that takes its neighbour's.
  static func script(of scalar: Unicode.Scalar) -> UInt32? {
    let script = hb_unicode_script(hb_unicode_funcs_get_default(), scalar.value)
    return [HB_SCRIPT_COMMON, HB_SCRIPT_INHERITED, HB_SCRIPT_UNKNOWN].contains(script) ? nil : script.rawValue
  }

  /// The glyphs of a run, from left to right. The characters around it in its block decide how letters join.
  static func shape(
    _ run: Paragraph.Run, of scalars: [UInt32], language: String, letterSpacing: Double, features: [FontSetting]
  ) -> [ShapedGlyph] {
    let (range, block, font, isRightToLeft) = (run.range, run.block, run.font, run.level % 2 == 1)
    let buffer = hb_buffer_create()
    defer { hb_buffer_destroy(buffer) }
    scalars[block].withUnsafeBufferPointer {
      hb_buffer_add_codepoints(
        buffer, $0.baseAddress, Int32(block.count), UInt32(range.lowerBound - block.lowerBound), Int32(range.count))
    }
    let script = run.script.map { hb_script_t(rawValue: $0) } ?? HB_SCRIPT_LATIN
    hb_buffer_set_script(buffer, script)
    hb_buffer_set_direction(buffer, isRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR)
    hb_buffer_set_language(buffer, hb_language_from_string(language, -1))
    // As in browsers, spacing breaks up ligatures, and is left out of scripts whose letters join.
    let spacing =
      [HB_SCRIPT_ARABIC, HB_SCRIPT_SYRIAC, HB_SCRIPT_NKO, HB_SCRIPT_MONGOLIAN].contains(script) ? 0 : letterSpacing
    let features = ((spacing == 0 ? [] : [FontSetting("liga", 0), FontSetting("clig", 0)]) + features).map {
      hb_feature_t(tag: hb_tag_from_string($0.tag, -1), value: UInt32(Int(saturating: $0.value)), start: 0, end: .max)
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
        cluster: (block.lowerBound + Int(infos[index].cluster)).clamped(to: range.lowerBound...range.upperBound - 1),
        advance: Double(place.x_advance) * font.widthScale * font.unit + (endsCluster && isSeen ? spacing : 0),
        offset: Point(x: Double(place.x_offset) * font.widthScale, y: -Double(place.y_offset)) * font.unit,
        isSafeToBreak: hb_glyph_info_get_glyph_flags(infos + index).rawValue & HB_GLYPH_FLAG_UNSAFE_TO_BREAK.rawValue
          == 0
      )
    }
  }
}
