internal import CCairo
import RiffleCore
import RiffleSystem
import RiffleViews
import Synchronization

/// A face at one weight and slant, with no size and no hinting. Its lengths are in ems, and y grows downward.
///
/// The HarfBuzz font is immutable, so threads share it.
package final class Font: @unchecked Sendable, Equatable {
  /// A line under or through text.
  package struct Rule {
    /// From the baseline down to the line's top.
    package var offset: Double
    package var thickness: Double
  }

  /// How a face is set.
  struct Variant: Hashable {
    var weight: Int
    var isItalic: Bool
    var axes: [FontSetting] = []
    var widthScale = 1.0
  }

  private static let lastID = Atomic(0)

  /// Stands for the font in caches, which then need not keep it alive.
  package let id = lastID.add(1, ordering: .relaxed).newValue
  let family: String
  let file: String
  let handle: OpaquePointer?
  /// Ems to a font unit.
  let unit: Double
  /// Whether its letters are thickened, for want of a bold face.
  package let fakesBold: Bool
  /// Whether its letters are leaned, for want of an italic face.
  let fakesItalic: Bool
  /// What its outlines and advances are narrowed by, to fit the cells of a monospaced text.
  package let widthScale: Double
  /// The value of each axis that is set.
  package let variations: [FontSetting]
  let lineGap: Double
  let ascent: Double
  let descent: Double
  package let capHeight: Double
  let underline: Rule
  let strikethrough: Rule
  /// Whether its glyphs may be pictures or layers of colour, and not plain outlines.
  let hasColor: Bool
  /// Its COLR table, if that is of version 1.
  let paintTable: FontTable?
  /// Whether each character that has been asked about can be drawn.
  let drawable = Monitor(LRUCache<Character, Bool>(budget: 4096))

  /// Whether some of its glyphs are graphs of paints.
  package var hasPaints: Bool { paintTable != nil }

  init(_ source: FontFace, face: OpaquePointer?, variant: Variant) {
    let (weight, isItalic) = (variant.weight, variant.isItalic)
    let handle = hb_font_create(face)
    var settings: [FontSetting] = []
    func set(_ name: String, to value: Float) -> Float? {
      var axis = hb_ot_var_axis_info_t()
      guard hb_ot_var_find_axis_info(face, hb_tag_from_string(name, -1), &axis) != 0 else { return nil }
      let reached = max(axis.min_value, min(value, axis.max_value))
      settings = settings.filter { $0.tag != name } + [FontSetting(name, Double(reached))]
      return reached
    }
    let reached = set("wght", to: Float(weight.clamped(to: source.weights))) ?? Float(source.weight)
    fakesBold = weight >= 600 && reached <= 500 && !source.isColor
    let staysUpright =
      isItalic && !source.isDrawnItalic && !source.isColor && (set("ital", to: 1) ?? set("slnt", to: -12) ?? 0) == 0
    fakesItalic = staysUpright && !source.isItalic
    let layers = FontTable("COLR", of: face)
    hasColor = layers != nil || ["CBDT", "sbix", "SVG "].contains { FontTable($0, of: face) != nil }
    paintTable = (try? layers?.unsigned(at: 0, size: 2)) == 1 ? layers : nil
    for axis in variant.axes { _ = set(axis.tag, to: Float(axis.value)) }
    let axes = settings.map { hb_variation_t(tag: hb_tag_from_string($0.tag, -1), value: Float($0.value)) }
    hb_font_set_variations(handle, axes, UInt32(axes.count))
    (variations, widthScale) = (settings, variant.widthScale)
    // A scale well above the font's own keeps the fractions of variable outlines and advances.
    hb_font_set_scale(handle, 16384, 16384)
    hb_font_make_immutable(handle)

    func metric(_ tag: hb_ot_metrics_tag_t) -> Double {
      var value = hb_position_t()
      hb_ot_metrics_get_position_with_fallback(handle, tag, &value)
      return Double(value) / 16384
    }
    self.handle = handle
    (family, file, unit) = (source.families[0], source.file, 1 / 16384)
    ascent = metric(HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER)
    descent = -metric(HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER)
    lineGap = metric(HB_OT_METRICS_TAG_HORIZONTAL_LINE_GAP)
    capHeight = metric(HB_OT_METRICS_TAG_CAP_HEIGHT)
    underline = Rule(
      offset: -metric(HB_OT_METRICS_TAG_UNDERLINE_OFFSET), thickness: metric(HB_OT_METRICS_TAG_UNDERLINE_SIZE))
    strikethrough = Rule(
      offset: -metric(HB_OT_METRICS_TAG_STRIKEOUT_OFFSET), thickness: metric(HB_OT_METRICS_TAG_STRIKEOUT_SIZE))
  }

  deinit { hb_font_destroy(handle) }

  package static func == (a: Font, b: Font) -> Bool { a === b }
}
