import Glibc
import RiffleCore

/// Picks snapshots by name. A pattern may have `*` and `?`, and one for a scene or a folder picks all that it holds.
struct NameFilter {
  let patterns: [String]

  func admits(_ name: String) -> Bool { patterns.isEmpty || patterns.contains { Self.matches($0, name) } }

  /// Whether a pattern could pick an output of a scene whose outputs are unknown.
  func mayAdmitOutput(of scene: String) -> Bool { admits(scene) || patterns.contains { $0.hasPrefix(scene + "/") } }

  /// Throws for a pattern that picks nothing, since that is a slip and not a pass.
  func check(against names: [String], unreadScenes: [String]) throws {
    for pattern in patterns where !names.contains(where: { Self.matches(pattern, $0) }) {
      if unreadScenes.contains(where: NameFilter(patterns: [pattern]).mayAdmitOutput) { continue }
      let remedy = pattern.nearest(in: names).map { "did you mean \($0.quoted)?" }
      throw RiffleError.input(
        "no snapshot is named \(pattern.quoted)", remedy: remedy ?? "use a name that `riffle snapshot verify` prints")
    }
  }

  private static func matches(_ pattern: String, _ name: String) -> Bool {
    name == pattern || name.hasPrefix(pattern + "/") || fnmatch(pattern, name, 0) == 0
  }
}
