internal import CCairo
import RiffleCore

extension Font {
  /// The glyph's shape at `size` pixels to the em, with its origin at `origin`.
  package func outline(of glyph: UInt32, size: Double, origin: Point) -> Outline {
    let pen = Pen(scale: size * unit, widthScale: widthScale, lean: fakesItalic ? 0.21 : 0, origin: origin)
    withExtendedLifetime(pen) {
      hb_font_draw_glyph(handle, glyph, Pen.callbacks, Unmanaged.passUnretained(pen).toOpaque())
    }
    return pen.outline
  }

  /// The glyph as a PNG file, with its box in ems, in a font of bitmaps such as Noto Color Emoji.
  package func picture(of glyph: UInt32) -> (png: [UInt8], box: Rect)? {
    let blob = hb_ot_color_glyph_reference_png(handle, glyph)
    defer { hb_blob_destroy(blob) }
    var (length, extents) = (UInt32(), hb_glyph_extents_t())
    guard let data = hb_blob_get_data(blob, &length), length > 0,
      hb_font_get_glyph_extents(handle, glyph, &extents) != 0
    else { return nil }
    let box = Rect(
      x: Double(extents.x_bearing), y: -Double(extents.y_bearing), width: Double(extents.width),
      height: -Double(extents.height))
    return (Array(UnsafeRawBufferPointer(start: data, count: Int(length))), box.scaled(by: unit))
  }

  /// The glyphs that make up a layered colour glyph, bottom first. A nil colour is the text's own.
  package func layers(of glyph: UInt32) -> [(glyph: UInt32, color: Color?)] {
    let face = hb_font_get_face(handle)
    var count = min(hb_ot_color_glyph_get_layers(face, glyph, 0, nil, nil), 1024)
    guard count > 0 else { return [] }
    var layers = [hb_ot_color_layer_t](repeating: hb_ot_color_layer_t(), count: Int(count))
    hb_ot_color_glyph_get_layers(face, glyph, 0, &count, &layers)
    return layers.prefix(Int(count)).map { ($0.glyph, paletteColor(at: $0.color_index)) }
  }

  /// Nil for the index that stands for the text's own colour.
  func paletteColor(at index: UInt32) -> Color? {
    var (found, color) = (UInt32(1), hb_color_t())
    hb_ot_color_palette_get_colors(hb_font_get_face(handle), 0, index, &found, &color)
    guard found == 1 else { return nil }
    return Color(
      red: hb_color_get_red(color), green: hb_color_get_green(color), blue: hb_color_get_blue(color),
      alpha: hb_color_get_alpha(color))
  }
}

/// Takes down an outline as HarfBuzz traces it.
private final class Pen {
  var outline = Outline()
  private let scale: Double
  private let widthScale: Double
  private let lean: Double
  private let origin: Point

  init(scale: Double, widthScale: Double, lean: Double, origin: Point) {
    self.scale = scale
    self.widthScale = widthScale
    self.lean = lean
    self.origin = origin
  }

  private func point(_ x: Float, _ y: Float) -> Point {
    outline.including(origin + Point(x: (Double(x) + lean * Double(y)) * widthScale, y: -Double(y)) * scale)
  }

  private static func add(to data: UnsafeMutableRawPointer?, _ segment: (Pen) -> Outline.Segment) {
    guard let pen = data.map({ Unmanaged<Pen>.fromOpaque($0).takeUnretainedValue() }) else { return }
    let next = segment(pen)
    pen.outline.segments.append(next)
  }

  /// With no callback for quadratic curves, HarfBuzz hands them over as cubic ones.
  nonisolated(unsafe) static let callbacks: OpaquePointer? = {
    let functions = hb_draw_funcs_create()
    hb_draw_funcs_set_move_to_func(
      functions, { _, pen, _, x, y, _ in Pen.add(to: pen) { .move($0.point(x, y)) } }, nil, nil)
    hb_draw_funcs_set_line_to_func(
      functions, { _, pen, _, x, y, _ in Pen.add(to: pen) { .line($0.point(x, y)) } }, nil, nil)
    hb_draw_funcs_set_cubic_to_func(
      functions,
      { _, pen, _, ax, ay, bx, by, x, y, _ in
        Pen.add(to: pen) { .curve($0.point(ax, ay), $0.point(bx, by), $0.point(x, y)) }
      }, nil, nil)
    hb_draw_funcs_set_close_path_func(functions, { _, pen, _, _ in Pen.add(to: pen) { _ in .close } }, nil, nil)
    hb_draw_funcs_make_immutable(functions)
    return functions
  }()
}
