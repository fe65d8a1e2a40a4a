internal import CCairo
import RiffleCore
import RiffleText

/// An SVG document. It has no base address, so librsvg reads no file and no URL for it.
final class SVG {
  private let rsvg: LibRSVG
  private let handle: OpaquePointer
  private let hasText: Bool

  init(_ bytes: [UInt8], keepsFiles: Bool = false) throws {
    var error: UnsafeMutablePointer<GError>?
    rsvg = try LibRSVG.loaded.get()
    guard let handle = rsvg.open(bytes, keepsFiles: keepsFiles, &error) else { throw Self.failure(error) }
    self.handle = handle
    // A document with a zero at its start is in UTF-16, where this search would miss the word.
    hasText =
      bytes.prefix(4).contains(0)
      || bytes.withUnsafeBytes {
        g_strstr_len($0.baseAddress?.assumingMemoryBound(to: CChar.self), $0.count, "text") != nil
      }
    rsvg.setDPI(handle, 96)
  }

  deinit { g_object_unref(UnsafeMutableRawPointer(handle)) }

  /// Its own width and height, else its view box's, else the 300 by 150 that browsers assume.
  var size: Size {
    var size = Size.zero
    if rsvg.getSize(handle, &size.width, &size.height) != 0 { return size }
    return rsvg.viewBox(of: handle) ?? Size(width: 300, height: 150)
  }

  /// The pixels in `area` of the document stretched over `frame`.
  func draw(over frame: Rect, area: PixelRect) throws -> Bitmap {
    var bitmap = Bitmap(width: area.width, height: area.height)
    guard !area.isEmpty else { return bitmap }
    var outcome = Result<Void, any Error>.success(())
    try CairoSurface.checkingStatus {
      bitmap.pixels.withMutablePointer { pixels in
        CairoSurface.draw(on: pixels, isMask: false, frame: area, stride: area.width * 4) { cairo in
          if case .success = outcome { outcome = Result { try render(on: cairo, over: frame) } }
        }
      }
      try outcome.get()
    }
    return bitmap
  }

  /// Draws the document on a `cairo_t`, stretched over `frame` and clipped to it.
  func draw(on cairo: OpaquePointer, over frame: Rect) throws {
    guard frame.width > 0, frame.height > 0 else { return }
    cairo_save(cairo)
    defer { cairo_restore(cairo) }
    cairo_new_path(cairo)
    cairo_rectangle(cairo, frame.x, frame.y, frame.width, frame.height)
    cairo_clip(cairo)
    try render(on: cairo, over: frame)
    try CairoSurface.check(cairo)
  }

  private func render(on cairo: OpaquePointer, over frame: Rect) throws {
    var error: UnsafeMutablePointer<GError>?
    let size = size
    var viewport = [0, 0, size.width, size.height]
    cairo_translate(cairo, frame.x, frame.y)
    cairo_scale(cairo, frame.width / size.width, frame.height / size.height)
    withPrivateFonts { _ = rsvg.render(handle, cairo, &viewport, &error) }
    guard error == nil else { throw Self.failure(error) }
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
    let reason = error.map { String(cString: $0.pointee.message).trimmed } ?? "no reason given"
    return reason.hasSuffix("NoMemory")
      ? .input("the SVG needs too much memory at this size", remedy: "export it as PNG")
      : .input("the SVG is damaged: \(reason)")
  }
}
