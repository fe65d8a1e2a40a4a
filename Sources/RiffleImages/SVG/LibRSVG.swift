internal import CCairo
import RiffleCore
import RiffleSystem

/// librsvg's functions. It is loaded on first use: with libxml2 and ICU, it would add 3 ms to every start.
struct LibRSVG: Sendable {
  typealias Failure = UnsafeMutablePointer<UnsafeMutablePointer<GError>?>
  /// An `RsvgRectangle` is four doubles: x, y, width and height.
  typealias Rectangle = UnsafeMutablePointer<Double>
  private typealias Unused = UnsafeMutableRawPointer?

  let version: String
  let setDPI: @Sendable @convention(c) (OpaquePointer, Double) -> Void
  let getSize:
    @Sendable @convention(c) (OpaquePointer, UnsafeMutablePointer<Double>, UnsafeMutablePointer<Double>) -> gboolean
  let render:
    @Sendable @convention(c) (OpaquePointer, _ cairo: OpaquePointer, _ viewport: Rectangle, Failure) -> gboolean
  private let newStream: @Sendable @convention(c) (_ data: UnsafePointer<UInt8>?, _ count: Int, Unused) -> OpaquePointer
  private let read: @Sendable @convention(c) (OpaquePointer, Unused, _ flags: UInt32, Unused, Failure) -> OpaquePointer?
  private let getDimensions:
    @Sendable @convention(c) (OpaquePointer, Unused, Unused, Unused, Unused, UnsafeMutablePointer<gboolean>, Rectangle)
      -> Void

  /// An error if it is missing or too old.
  static let loaded = Result(catching: LibRSVG.init)

  private init() throws {
    let library = LoadedLibrary.rsvg
    func function<Function>(_ name: String, of type: String = "rsvg_handle") throws -> Function {
      try library.function("\(type)_\(name)")
    }
    version = try ["major", "minor", "micro"].map {
      String(try library.address(of: "rsvg_\($0)_version").load(as: UInt32.self))
    }
    .joined(separator: ".")
    newStream = try function("new_from_data", of: "g_memory_input_stream")
    read = try function("new_from_stream_sync")
    setDPI = try function("set_dpi")
    getSize = try function("get_intrinsic_size_in_pixels")
    render = try function("render_document")
    getDimensions = try function("get_intrinsic_dimensions")
  }

  /// Reads a document, whose entities ``SVGOutline`` has checked. With `keepsFiles`, a PDF gets its JPEGs as they are.
  func open(_ bytes: [UInt8], keepsFiles: Bool, _ failure: Failure) -> OpaquePointer? {
    // Without the first flag libxml2 refuses an attribute of 10 MB, such as an embedded photo.
    let flags: UInt32 = (bytes.count > 9_000_000 ? 1 : 0) | (keepsFiles ? 2 : 0)
    return bytes.withUnsafeBufferPointer {
      let stream = newStream($0.baseAddress, $0.count, nil)
      defer { g_object_unref(UnsafeMutableRawPointer(stream)) }
      return read(stream, nil, flags, nil, failure)
    }
  }

  /// The size of a document's view box, if it has one.
  func viewBox(of handle: OpaquePointer) -> Size? {
    var (hasBox, box) = (gboolean(), [0.0, 0, 0, 0])
    getDimensions(handle, nil, nil, nil, nil, &hasBox, &box)
    return hasBox != 0 ? Size(width: box[2], height: box[3]) : nil
  }
}
