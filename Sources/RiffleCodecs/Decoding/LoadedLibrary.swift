import Glibc
import RiffleCore

/// A shared library that is loaded on first use, since linking it would slow every start.
struct LoadedLibrary {
  private let handle: UnsafeMutableRawPointer?
  private let missing: RiffleError

  init(_ file: String, package: String, for purpose: String) {
    handle = dlopen(file, RTLD_LAZY)
    missing = .system("\(file), which reads \(purpose), is not installed", remedy: "install the package \(package)")
  }

  /// `Function` is the C function's type.
  func function<Function>(_ name: String) throws -> Function {
    guard let handle, let address = dlsym(handle, name) else { throw missing }
    return unsafeBitCast(address, to: Function.self)
  }
}
