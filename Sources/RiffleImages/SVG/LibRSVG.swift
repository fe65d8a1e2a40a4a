internal import CCairo
import Glibc
import RiffleCore

/// librsvg's functions. It is loaded on first use: with libxml2 and ICU, it would add 3 ms to every start.
struct LibRSVG: Sendable {
  typealias Failure = UnsafeMutablePointer<UnsafeMutablePointer<GError>?>
  /// An `RsvgRectangle` is four doubles: x, y, width and height.
  typealias Rectangle = UnsafeMutablePointer<Double>
  private typealias Unused = UnsafeMutableRawPointer?

  let version: String
  let open: @Sendable @convention(c) (_ data: UnsafePointer<UInt8>, _ count: Int, Failure) -> OpaquePointer?
  let setDPI: @Sendable @convention(c) (OpaquePointer, Double) -> Void
  let getSize:
    @Sendable @convention(c) (OpaquePointer, UnsafeMutablePointer<Double>, UnsafeMutablePointer<Double>) -> gboolean
  let render:
    @Sendable @convention(c) (OpaquePointer, _ cairo: OpaquePointer, _ viewport: Rectangle, Failure) -> gboolean
  private let getDimensions:
    @Sendable @convention(c) (OpaquePointer, Unused, Unused, Unused, Unused, UnsafeMutablePointer<gboolean>, Rectangle)
      -> Void

  /// An error if it is missing or too old.
  static let loaded = Result(catching: LibRSVG.init)

  private init() throws {
    let library = dlopen("librsvg-2.so.2", RTLD_LAZY)
    func address(of name: String) throws -> UnsafeMutableRawPointer {
      if let library, let address = dlsym(library, name) { return address }
      throw RiffleError.system("librsvg 2.52 or later is not installed", remedy: "install the package librsvg2-2")
    }
    func function<Function>(_ name: String) throws -> Function {
      unsafeBitCast(try address(of: "rsvg_handle_\(name)"), to: Function.self)
    }
    version = try ["major", "minor", "micro"].map {
      String(try address(of: "rsvg_\($0)_version").load(as: UInt32.self))
    }
    .joined(separator: ".")
    open = try function("new_from_data")
    setDPI = try function("set_dpi")
    getSize = try function("get_intrinsic_size_in_pixels")
    render = try function("render_document")
    getDimensions = try function("get_intrinsic_dimensions")
  }

  /// The size of a document's view box, if it has one.
  func viewBox(of handle: OpaquePointer) -> Size? {
    var (hasBox, box) = (gboolean(), [0.0, 0, 0, 0])
    getDimensions(handle, nil, nil, nil, nil, &hasBox, &box)
    return hasBox != 0 ? Size(width: box[2], height: box[3]) : nil
  }
}
