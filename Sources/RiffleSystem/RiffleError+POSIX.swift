import Glibc
import RiffleCore

extension RiffleError {
  /// A failed system call. `action` completes "cannot …".
  package static func posix(_ action: String, code: Int32 = errno, kind: Kind = .system) -> Self {
    let reason = String(cString: strerror(code))
    return Self(kind, [Diagnostic(.error, "cannot \(action): \(reason.prefix(1).lowercased())\(reason.dropFirst())")])
  }
}
