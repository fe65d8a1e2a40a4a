import Glibc
import RiffleCore

/// ICU's C functions. It is loaded on first use, since it would slow every start.
package enum ICULibrary {
  /// The name of each file and of each function ends in ICU's major version. `libicui18n` brings `libicuuc` with it.
  nonisolated(unsafe) private static let loaded: (handle: UnsafeMutableRawPointer, version: Int)? = {
    for version in 66...99 {
      if let handle = dlopen("libicui18n.so.\(version)", RTLD_LAZY) { return (handle, version) }
    }
    return nil
  }()

  /// A function by its name in ICU's headers. `Function` is its `@convention(c)` type.
  package static func function<Function>(_ name: String) throws -> Function {
    guard let loaded, let address = dlsym(loaded.handle, "\(name)_\(loaded.version)") else {
      throw RiffleError.system(
        "ICU is not installed", remedy: "install the package libicu72 (Debian 12) or libicu76 (Debian 13)")
    }
    return unsafeBitCast(address, to: Function.self)
  }

  /// Calls `body` with a `UErrorCode`, and throws if that is then a failure.
  package static func checked<Result>(_ task: String, _ body: (UnsafeMutablePointer<Int32>) -> Result) throws -> Result
  {
    var status = Int32()
    let result = body(&status)
    guard status <= 0 else { throw RiffleError.system("ICU cannot \(task) (error \(status))") }
    return result
  }
}
