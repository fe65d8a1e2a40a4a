import Glibc

/// The process's environment variables.
package enum Environment {
  /// The variable's value, or nil if it is unset or empty.
  package static subscript(name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }
}
