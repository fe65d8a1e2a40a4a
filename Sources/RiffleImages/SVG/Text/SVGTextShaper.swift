internal import CCairo
import RiffleCore
import RiffleText

/// Turns an SVG's text into outlines and emoji pictures. It asks Pango, as librsvg does for the document's other
/// text, so that both get the same fonts.
final class SVGTextShaper {
  /// A letter with its marks, or a ligature. Lengths are in ems.
  struct Cluster {
    /// The index of its first character.
    var index: Int
    var advance = 0.0
    /// Commands of path data.
    var outline: [(command: Character, points: [Point])] = []
    var pictures: [(png: [UInt8], box: Rect)] = []
    var isMissing = false
  }

  /// In ems, upward from the baseline.
  struct Metrics {
    var ascent, descent, xHeight: Double
  }

  /// Everything is shaped at this size and scaled, so that rounding does not show in small text.
  private static let em = 256.0
  private static let unit = em * Double(PANGO_SCALE)

  private let fonts = pango_cairo_font_map_new()
  private let context: OpaquePointer?
  private let cairo: OpaquePointer?

  init() {
    pango_fc_font_map_set_config(OpaquePointer(fonts), InstalledFonts.shared.config)
    context = pango_font_map_create_context(fonts)
    let options = cairo_font_options_create()
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE)
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF)
    pango_cairo_context_set_font_options(context, options)
    cairo_font_options_destroy(options)
    pango_context_set_round_glyph_positions(context, 0)
    let surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1)
    cairo = cairo_create(surface)
    cairo_surface_destroy(surface)
  }

  deinit {
    cairo_destroy(cairo)
    g_object_unref(UnsafeMutableRawPointer(context))
    g_object_unref(fonts)
  }

  func metrics(of style: SVGStyle) -> Metrics {
    guard let font = withDescription(of: style, { pango_context_load_font(context, $0) }) else {
      return Metrics(ascent: 0.8, descent: -0.2, xHeight: 0.5)
    }
    defer { g_object_unref(font) }
    func metric(_ tag: hb_ot_metrics_tag_t) -> Double {
      var position: hb_position_t = 0
      hb_ot_metrics_get_position_with_fallback(pango_font_get_hb_font(font), tag, &position)
      return Double(position) / Self.unit
    }
    return Metrics(
      ascent: metric(HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER), descent: metric(HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER),
      xHeight: metric(HB_OT_METRICS_TAG_X_HEIGHT))
  }

  /// The clusters of one line from left to right. Their indices count the characters of all the runs.
  func shape(_ runs: [(text: String, style: SVGStyle)], isRightToLeft: Bool, allowsLigatures: Bool) -> [Cluster] {
    pango_context_set_base_dir(context, isRightToLeft ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR)
    let (layout, attributes) = (pango_layout_new(context), pango_attr_list_new())
    defer {
      pango_attr_list_unref(attributes)
      g_object_unref(UnsafeMutableRawPointer(layout))
    }
    var (text, indexAtByte, count) = ("", [Int](), 0)
    for run in runs {
      let pieces = run.text.reduce(into: [(text: String, isEmoji: Bool)]()) { pieces, character in
        if pieces.last?.isEmoji != character.isEmoji { pieces.append(("", character.isEmoji)) }
        pieces[pieces.count - 1].text.append(character)
      }
      let features = (allowsLigatures ? [] : ["liga=0,clig=0"]) + run.style.fontFeatures
      for (piece, isEmoji) in pieces {
        // With no fallback Pango keeps to the emoji font, where it would take the first that has the character.
        let own = [
          withDescription(of: run.style, isEmoji: isEmoji, pango_attr_font_desc_new),
          pango_attr_fallback_new(isEmoji ? 0 : 1),
          pango_attr_language_new(pango_language_from_string(run.style["xml:lang"] ?? "en")),
          features.isEmpty ? nil : pango_attr_font_features_new(features.joined(separator: ",")),
        ]
        for case let attribute? in own {
          attribute.pointee.start_index = guint(clamping: indexAtByte.count)
          attribute.pointee.end_index = guint(clamping: indexAtByte.count + piece.utf8.count)
          pango_attr_list_insert(attributes, attribute)
        }
        text += piece
        for scalar in piece.unicodeScalars {
          indexAtByte += repeatElement(count, count: scalar.utf8.count)
          count += 1
        }
      }
    }
    pango_layout_set_single_paragraph_mode(layout, 1)
    pango_layout_set_auto_dir(layout, 0)
    pango_layout_set_attributes(layout, attributes)
    pango_layout_set_text(layout, text, -1)
    var (clusters, link) = ([Cluster](), pango_layout_get_line_readonly(layout, 0)?.pointee.runs)
    while let node = link?.pointee {
      link = node.next
      let run = node.data.assumingMemoryBound(to: PangoGlyphItem.self).pointee
      let (item, glyphs) = (run.item.pointee, run.glyphs.pointee)
      for position in 0..<Int(glyphs.num_glyphs) {
        let index = indexAtByte[min(Int(item.offset + glyphs.log_clusters[position]), indexAtByte.count - 1)]
        if clusters.last?.index != index { clusters.append(Cluster(index: index)) }
        add(glyphs.glyphs[position], of: item.analysis.font, to: &clusters[clusters.count - 1])
      }
    }
    return clusters
  }

  private func add(_ glyph: PangoGlyphInfo, of font: UnsafeMutablePointer<PangoFont>?, to cluster: inout Cluster) {
    let (emptyGlyph, unknownFlag) = (PangoGlyph(0x0FFF_FFFF), PangoGlyph(0x1000_0000))
    var advance = Double(glyph.geometry.width) / Self.unit
    defer { cluster.advance += advance }
    guard glyph.glyph != emptyGlyph else { return }
    guard let font, glyph.glyph & unknownFlag == 0 else {
      cluster.isMissing = true
      return
    }
    let face = hb_font_get_face(pango_font_get_hb_font(font))
    if hb_ot_color_has_png(face) != 0 {
      // Pango measures a bitmap font at the size of its bitmaps, whatever size was asked for.
      let (unscaled, units) = (hb_font_create(face), Double(hb_face_get_upem(face)))
      let blob = hb_ot_color_glyph_reference_png(unscaled, glyph.glyph)
      var (extents, length) = (hb_glyph_extents_t(), UInt32())
      hb_font_get_glyph_extents(unscaled, glyph.glyph, &extents)
      advance = Double(hb_font_get_glyph_h_advance(unscaled, glyph.glyph)) / units
      if let bytes = hb_blob_get_data(blob, &length), length > 0 {
        let box = Rect(
          x: cluster.advance + Double(extents.x_bearing) / units, y: -Double(extents.y_bearing) / units,
          width: Double(extents.width) / units, height: -Double(extents.height) / units)
        cluster.pictures.append((Array(UnsafeRawBufferPointer(start: bytes, count: Int(length))), box))
      }
      hb_blob_destroy(blob)
      return hb_font_destroy(unscaled)
    }
    let origin = Point(
      x: cluster.advance + Double(glyph.geometry.x_offset) / Self.unit, y: Double(glyph.geometry.y_offset) / Self.unit)
    cairo_new_path(cairo)
    cairo_set_scaled_font(cairo, pango_cairo_font_get_scaled_font(OpaquePointer(font)))
    cairo_glyph_path(cairo, [cairo_glyph_t(index: UInt(glyph.glyph), x: 0, y: 0)], 1)
    guard let path = cairo_copy_path(cairo) else { return }
    defer { cairo_path_destroy(path) }
    if path.pointee.status != CAIRO_STATUS_SUCCESS { cluster.isMissing = true }
    var next = 0
    while next < path.pointee.num_data {
      let header = path.pointee.data[next].header
      let points = (1..<Int(header.length)).map { path.pointee.data[next + $0].point }
      let command = Array("MLCZ")[Int(header.type.rawValue)]
      cluster.outline.append((command, points.map { origin + Point(x: $0.x, y: $0.y) * (1 / Self.em) }))
      next += Int(header.length)
    }
  }

  private func withDescription<Value>(of style: SVGStyle, isEmoji: Bool = false, _ body: (OpaquePointer?) -> Value)
    -> Value
  {
    // Pango's words for these are CSS's.
    let words = ["font-style", "font-variant", "font-stretch"].compactMap { style[$0]?.listItems.first }
    let description = pango_font_description_from_string(isEmoji ? "" : ", " + words.joined(separator: " "))
    defer { pango_font_description_free(description) }
    let families = isEmoji ? ["Noto Color Emoji"] : style.fontFamilies
    let name = isEmoji ? "normal" : style["font-weight"] ?? "normal"
    let weights: [String: UInt32] = ["bold": 700, "bolder": 700, "lighter": 100]
    let weight = UInt32(name) ?? weights[name] ?? 400
    pango_font_description_set_family(description, families.joined(separator: ","))
    pango_font_description_set_weight(description, PangoWeight(weight.clamped(to: 100...1000)))
    pango_font_description_set_absolute_size(description, Self.unit)
    return body(description)
  }
}

extension Character {
  /// Whether it is shown as a coloured picture.
  var isEmoji: Bool {
    guard !isASCII, let first = unicodeScalars.first?.properties, first.isEmoji, !unicodeScalars.contains("\u{FE0E}")
    else { return false }
    return first.isEmojiPresentation || unicodeScalars.count > 1
  }
}
