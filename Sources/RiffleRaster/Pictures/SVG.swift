internal import CCairo
internal import CRSVG
import RiffleCore

/// An SVG document. It has no base address, so librsvg reads no file and no URL for it.
final class SVG {
  private let handle: UnsafeMutablePointer<RsvgHandle>
  private let hasText: Bool

  init(_ bytes: [UInt8]) throws {
    var error: UnsafeMutablePointer<GError>?
    guard let handle = rsvg_handle_new_from_data(bytes, gsize(bytes.count), &error) else { throw Self.failure(error) }
    self.handle = handle
    hasText = bytes.firstRange(of: Array("text".utf8)) != nil
    rsvg_handle_set_dpi(handle, 96)
  }

  deinit { g_object_unref(handle) }

  /// Its own width and height, else its view box's, else the 300 by 150 that browsers assume.
  var size: Size {
    var size = Size.zero
    if rsvg_handle_get_intrinsic_size_in_pixels(handle, &size.width, &size.height) == 0 {
      var (hasBox, box) = (gboolean(), RsvgRectangle())
      rsvg_handle_get_intrinsic_dimensions(handle, nil, nil, nil, nil, &hasBox, &box)
      size = hasBox != 0 ? Size(width: box.width, height: box.height) : Size(width: 300, height: 150)
    }
    return size
  }

  /// The pixels in `area` of the document stretched over `frame`.
  func draw(over frame: Rect, area: PixelRect) throws -> Bitmap {
    var layer = Layer(frame: area)
    var error: UnsafeMutablePointer<GError>?
    var viewport = RsvgRectangle(x: 0, y: 0, width: size.width, height: size.height)
    withPrivateFonts {
      layer.draw { cairo in
        cairo_translate(cairo.context, frame.x, frame.y)
        cairo_scale(cairo.context, frame.width / viewport.width, frame.height / viewport.height)
        if error == nil { rsvg_handle_render_document(handle, cairo.context, &viewport, &error) }
      }
    }
    guard error == nil else { throw Self.failure(error) }
    return layer.bitmap
  }

  /// The first file or URL that an `<image>` or a `<use>` refers to. None of them is drawn.
  static func outsideReference(in bytes: [UInt8]) -> String? {
    for tag in bytes.split(separator: UInt8(ascii: "<"))
    where tag.starts(with: "image".utf8) || tag.starts(with: "use".utf8) {
      guard let key = tag.firstRange(of: Array("href=".utf8)), let quote = tag[key.upperBound...].first else {
        continue
      }
      let target = String(
        decoding: tag[key.upperBound...].dropFirst().prefix(200).prefix { $0 != quote }, as: UTF8.self)
      if !target.hasPrefix("#"), !Path.isDataURI(target.trimmed) { return target }
    }
    return nil
  }

  /// librsvg sets text with the thread's default Pango font map, which would follow the system's font rules.
  private func withPrivateFonts(_ body: () -> Void) {
    guard hasText, let map = pango_cairo_font_map_new() else { return body() }
    pango_fc_font_map_set_config(OpaquePointer(map), InstalledFonts.shared.config)
    pango_cairo_font_map_set_default(OpaquePointer(map))
    body()
    pango_cairo_font_map_set_default(nil)
    g_object_unref(map)
  }

  private static func failure(_ error: UnsafeMutablePointer<GError>?) -> RiffleError {
    defer { if let error { g_error_free(error) } }
    return .input(
      "the SVG is damaged: \(error.map { String(cString: $0.pointee.message).trimmed } ?? "no reason given")")
  }
}
