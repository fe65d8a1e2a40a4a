internal import CCairo
import RiffleCore

/// A Cairo surface, released with its last reference.
final class Surface {
  let handle: OpaquePointer?

  init(owning handle: OpaquePointer?) { self.handle = handle }
  deinit { cairo_surface_destroy(handle) }

  /// A copy of a bitmap.
  convenience init(_ bitmap: Bitmap) {
    self.init(owning: cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(bitmap.width), Int32(bitmap.height)))
    guard let data = cairo_image_surface_get_data(handle) else { return }
    bitmap.pixels.withUnsafeBytes { UnsafeMutableRawBufferPointer(start: data, count: $0.count).copyMemory(from: $0) }
    cairo_surface_mark_dirty(handle)
  }

  /// Gives the document bytes that stand for the surface.
  func attach(_ bytes: [UInt8], as type: String) {
    let copy = UnsafeMutablePointer<UInt8>.allocate(capacity: bytes.count)
    copy.update(from: bytes, count: bytes.count)
    cairo_surface_set_mime_data(handle, type, copy, UInt(bytes.count), { $0?.deallocate() }, copy)
  }

  /// A document stores surfaces with one name once.
  func name(_ name: String) { attach(Array(name.utf8), as: CAIRO_MIME_TYPE_UNIQUE_ID) }

  func check() throws { try cairo_surface_status(handle).check() }
}

extension cairo_status_t {
  func check() throws {
    guard self != CAIRO_STATUS_SUCCESS else { return }
    let message = "Cairo cannot draw the page: \(String(cString: cairo_status_to_string(self)))"
    throw self == CAIRO_STATUS_NO_MEMORY ? RiffleError.system(message) : .input(message, remedy: "use png")
  }
}
