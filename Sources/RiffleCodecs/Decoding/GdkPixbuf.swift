import RiffleCore
import RiffleSystem

/// gdk-pixbuf's functions. A loader is asked for by name, so none of its others enters the process.
struct GdkPixbuf: Sendable {
  private typealias NoError = UnsafeMutableRawPointer?
  private typealias Getter = @Sendable @convention(c) (_ pixbuf: OpaquePointer) -> Int32

  private let newLoader: @Sendable @convention(c) (_ type: UnsafePointer<CChar>, NoError) -> OpaquePointer?
  private let write: @Sendable @convention(c) (OpaquePointer, UnsafePointer<UInt8>, Int, NoError) -> Int32
  private let close: @Sendable @convention(c) (OpaquePointer, NoError) -> Int32
  private let pixbuf: @Sendable @convention(c) (OpaquePointer) -> OpaquePointer?
  private let release: @Sendable @convention(c) (OpaquePointer) -> Void
  private let samples: @Sendable @convention(c) (OpaquePointer) -> UnsafePointer<UInt8>
  private let width, height, channels, rowSize: Getter

  static let loaded = Result(catching: GdkPixbuf.init)

  private init() throws {
    let library = LoadedLibrary.pixbuf
    newLoader = try library.function("gdk_pixbuf_loader_new_with_type")
    write = try library.function("gdk_pixbuf_loader_write")
    close = try library.function("gdk_pixbuf_loader_close")
    pixbuf = try library.function("gdk_pixbuf_loader_get_pixbuf")
    release = try library.function("g_object_unref")
    samples = try library.function("gdk_pixbuf_read_pixels")
    width = try library.function("gdk_pixbuf_get_width")
    height = try library.function("gdk_pixbuf_get_height")
    channels = try library.function("gdk_pixbuf_get_n_channels")
    rowSize = try library.function("gdk_pixbuf_get_rowstride")
  }

  /// Writes straight RGBA bytes for a file of the format and the size in `header`.
  func decode(_ file: [UInt8], header: ImageHeader, into pixels: UnsafeMutableBufferPointer<UInt32>) throws {
    guard let loader = newLoader("\(header.format)", nil) else {
      throw RiffleError.system(
        "gdk-pixbuf has no loader for \(header.format.name)",
        remedy: "install the package \(LoadedLibrary.pixbuf.package)")
    }
    defer { release(loader) }
    let isWritten = write(loader, file, file.count, nil) != 0
    guard close(loader, nil) != 0, isWritten, let picture = pixbuf(loader),
      (Int(width(picture)), Int(height(picture))) == header.size
    else { throw header.format.damaged() }
    let (start, step, stride) = (samples(picture), Int(channels(picture)), Int(rowSize(picture)))
    for y in 0..<header.size.height {
      for x in 0..<header.size.width {
        let sample = start + y * stride + x * step
        let alpha = UInt32(step == 4 ? sample[3] : 255) << 24
        pixels[y * header.size.width + x] = alpha | UInt32(sample[2]) << 16 | UInt32(sample[1]) << 8 | UInt32(sample[0])
      }
    }
  }
}
