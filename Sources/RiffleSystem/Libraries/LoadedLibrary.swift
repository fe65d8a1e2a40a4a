import Glibc
import RiffleCore

/// A shared library that is loaded on first use, since linking it would slow every start.
package struct LoadedLibrary {
  private let handle: UnsafeMutableRawPointer?
  private let missing: RiffleError

  /// Loads the first of `files` that is installed. `purpose` completes "is needed for".
  package init(_ files: String..., package: String, for purpose: String) {
    handle = files.reduce(nil) { $0 ?? dlopen($1, RTLD_LAZY) }
    missing = .system(
      "\(files[0]), which is needed for \(purpose), is not installed", remedy: "install the package \(package)")
  }

  /// `Function` is the C function's type.
  package func function<Function>(_ name: String) throws -> Function {
    guard let handle, let address = dlsym(handle, name) else { throw missing }
    return unsafeBitCast(address, to: Function.self)
  }
}
