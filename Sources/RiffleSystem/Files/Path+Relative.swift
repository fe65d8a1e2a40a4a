import RiffleCore

extension Path {
  /// The absolute path with no `.`, `..` or link in it, whether or not its last parts exist.
  package static func normalized(_ path: String) -> String {
    resolved(path)
      ?? components(of: absolute(path)).reduce("/") { folder, part in
        part == "." ? folder : part == ".." ? parent(of: folder) : resolved(join(folder, part)) ?? join(folder, part)
      }
  }

  /// The path with `.` and `..` worked out as text, for files that are not on the disk.
  package static func tidied(_ path: String) -> String {
    var parts: [String] = []
    for part in components(of: path) where part != "." {
      if part == "..", let last = parts.last, last != ".." { parts.removeLast() } else { parts.append(part) }
    }
    return (isAbsolute(path) ? "/" : "") + parts.joined(separator: "/")
  }

  /// The way from `folder` to `path`. Both are normalized.
  package static func relative(_ path: String, from folder: String) -> String {
    let (to, from) = (components(of: path), components(of: folder))
    let shared = zip(to, from).prefix { ExactString($0) == ExactString($1) }.count
    return (from.dropFirst(shared).map { _ in ".." } + to.dropFirst(shared)).joined(separator: "/")
  }

  /// Whether any part of a relative path starts with a dot.
  package static func isHidden(_ path: String) -> Bool {
    components(of: path).contains { $0.utf8.first == UInt8(ascii: ".") }
  }
}
