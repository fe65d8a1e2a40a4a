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
  package static func parent(of path: String) -> String {
    let folder = components(of: path).dropLast().joined(separator: "/")
    return isAbsolute(path) ? "/" + folder : folder.isEmpty ? "." : folder
  }

  package static func name(of path: String) -> String { components(of: path).last ?? "" }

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

  private static func split(_ path: String) -> (stem: String, suffix: String) {
    let name = name(of: path)
    guard let dot = name.lastIndex(of: "."), dot != name.startIndex else { return (name, "") }
    return (String(name[..<dot]), String(name[dot...].dropFirst()))
  }
}
