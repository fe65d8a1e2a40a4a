internal import CPlatform
import Glibc
import RiffleCore

/// A shared library that is loaded on first use, since linking it would slow every start.
///
/// Each is a static constant, and is listed in `riffle doctor`. `make dist` bundles what that loads.
package struct LoadedLibrary: @unchecked Sendable {
  package static let curl = Self("libcurl.so.4", package: "libcurl4", for: "remote pictures and S3")
  package static let httpd = Self("libmicrohttpd.so.12", package: "libmicrohttpd12", for: "the server")
  package static let icu = Self(
    files: ([72] + (66...99)).map { "libicui18n.so.\($0)" }, package: "libicu72 (Debian 12) or libicu76 (Debian 13)",
    for: "locales, letter case and some scripts' words")
  package static let md4c = Self("libmd4c.so.0", package: "libmd4c0", for: "the text of Markdown posts")
  package static let pixbuf = Self("libgdk_pixbuf-2.0.so.0", package: "libgdk-pixbuf-2.0-0", for: "BMP and ICO")
  package static let postgres = Self("libpq.so.5", package: "libpq5", for: "queues in PostgreSQL")
  package static let qpdf = Self("libqpdf.so.29", "libqpdf.so.30", package: "qpdf", for: "PDF")
  package static let qrencode = Self("libqrencode.so.4", package: "libqrencode4", for: "QR codes")
  package static let rsvg = Self("librsvg-2.so.2", package: "librsvg2-2", for: "SVG pictures")
  package static let sqlite = Self("libsqlite3.so.0", package: "libsqlite3-0", for: "queues in a file")
  package static let zip = Self(
    "libzip.so.4", "libzip.so.5", package: "libzip4 (Debian 12) or libzip5 (Debian 13)",
    for: "workbooks and zip archives")

  /// The name that it was found under, or else the first that was tried.
  package let file: String
  /// The Debian package that has it.
  package let package: String
  /// Completes "is needed for".
  package let purpose: String
  private let loaded: UnsafeMutableRawPointer?

  /// Loads the first of `files` that is installed.
  package init(_ files: String..., package: String, for purpose: String) {
    self.init(files: files, package: package, for: purpose)
  }

  private init(files: [String], package: String, for purpose: String) {
    var found: (file: String, handle: UnsafeMutableRawPointer)?
    for file in files where found == nil { found = dlopen(file, RTLD_LAZY).map { (file, $0) } }
    (file, loaded, self.package, self.purpose) = (found?.file ?? files[0], found?.handle, package, purpose)
  }

  /// Where it was loaded from. Nil if it is not installed.
  package var path: String? { loaded.flatMap(riffle_library_path).map { String(cString: $0) } }

  /// `Function` is the C function's type.
  package func function<Function>(_ name: String) throws -> Function {
    unsafeBitCast(try address(of: name), to: Function.self)
  }

  package func address(of name: String) throws -> UnsafeMutableRawPointer {
    guard let address = dlsym(try handle(), name) else { throw error("is too old") }
    return address
  }

  /// Has C look up its own functions. `lookUp` returns whether it found them all.
  package func bind(_ lookUp: (UnsafeMutableRawPointer) -> Bool) throws {
    guard lookUp(try handle()) else { throw error("is too old") }
  }

  private func handle() throws -> UnsafeMutableRawPointer {
    guard let loaded else { throw error("is not installed") }
    return loaded
  }

  private func error(_ state: String) -> RiffleError {
    .system("\(file), which is needed for \(purpose), \(state)", remedy: "install the package \(package)")
  }
}
