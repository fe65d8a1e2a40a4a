import RiffleCore
import RiffleSystem

/// The README and the pages under `docs`, so that tests can run their examples.
package enum Manual {
  /// Paths from the root of the checkout.
  package static let pages =
    ["README.md"]
    + ((try? Disk.entries(of: Locations.project + "/docs")) ?? []).filter { $0.hasSuffix(".md") }.map { "docs/\($0)" }

  package static func text(of path: String) throws -> String {
    String(decoding: try Disk.read(Path.join(Locations.project, path)), as: UTF8.self)
  }

  /// The fenced blocks of one language on a page.
  package static func examples(in page: String, language: String) throws -> [String] {
    try text(of: page).split(separator: "```").filter { $0.hasPrefix(language + "\n") }.map {
      String($0.dropFirst(language.count + 1))
    }
  }
}
