internal import CGLib
import Glibc

/// Paths as text. Splitting is by byte, since a slash followed by a combining mark is still a slash.
package enum Path {
  package static func isAbsolute(_ path: String) -> Bool { path.utf8.first == UInt8(ascii: "/") }

  package static func components(of path: String) -> [String] {
    path.utf8.split(separator: UInt8(ascii: "/")).map { String(decoding: $0, as: UTF8.self) }
  }

  /// `path` itself if it is absolute, else `path` inside `folder`.
  package static func join(_ folder: String, _ path: String) -> String {
    if isAbsolute(path) || folder.isEmpty || folder == "." { return path }
    return folder.utf8.last == UInt8(ascii: "/") ? folder + path : folder + "/" + path
  }

  /// The folder that holds `path`: `.` for a bare name.
  package static func parent(of path: String) -> String { String(takingFromGLib: g_path_get_dirname(forGLib(path))) }

  /// The last part of `path`, or the empty string if it has none.
  package static func name(of path: String) -> String {
    path.utf8.allSatisfy { $0 == UInt8(ascii: "/") } ? "" : String(takingFromGLib: g_path_get_basename(forGLib(path)))
  }

  /// The name without its extension.
  package static func stem(of path: String) -> String { split(path).stem }

  /// The extension in lower case with no dot, or the empty string.
  package static func fileExtension(of path: String) -> String { split(path).suffix.lowercased() }

  package static var current: String { resolved(".") ?? "/" }

  package static func absolute(_ path: String) -> String { join(current, path) }

  /// The absolute path with links, `.` and `..` followed, or nil if it does not exist.
  package static func resolved(_ path: String) -> String? {
    guard !path.utf8.contains(0), let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  /// GLib would end the path at a zero, and so name another file, and would take a final slash for an empty name.
  private static func forGLib(_ path: String) -> String {
    var bytes = path.utf8.map { $0 == 0 ? 0xFF : $0 }
    while bytes.count > 1, bytes.last == UInt8(ascii: "/") { bytes.removeLast() }
    return String(decoding: bytes, as: UTF8.self)
  }

  private static func split(_ path: String) -> (stem: String, suffix: String) {
    let name = name(of: path)
    guard let dot = name.lastIndex(of: "."), dot != name.startIndex else { return (name, "") }
    return (String(name[..<dot]), String(name[dot...].dropFirst()))
  }
}
