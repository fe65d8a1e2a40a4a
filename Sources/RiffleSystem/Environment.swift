internal import CGLib
import Glibc

/// The process's environment variables.
package enum Environment {
  /// The variable's value, or nil if it is unset or empty.
  package static subscript(name: String) -> String? {
    getenv(name).map { String(cString: $0) }.flatMap { $0.isEmpty ? nil : $0 }
  }

  /// The file that `PATH` has for a program.
  package static func program(named name: String) -> String? {
    guard let path = g_find_program_in_path(name) else { return nil }
    defer { g_free(path) }
    return String(cString: path)
  }
}
