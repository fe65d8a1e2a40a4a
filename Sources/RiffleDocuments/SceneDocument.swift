import RiffleCore
import RiffleSystem

/// A scene file and its data, read and checked, from which each output's scene is made.
package final class SceneDocument: Sendable {
  private let compiled: CompiledScene

  /// Throws for all that is wrong whatever the row. A row's own faults wait for ``SceneEntry/scene()``.
  package init(_ input: SceneInput, files: any FileSource, limits: Limits) throws {
    compiled = try CompiledScene(input, files: files, limits: limits)
  }

  /// The warnings and notes that concern no one row.
  package var warnings: [Diagnostic] { compiled.warnings }

  package var hasTimeline: Bool { compiled.hasTimeline }

  /// Whether each row of data, or each copy, is an output of its own.
  package var isOnePerRow: Bool {
    compiled.arrange == .single && (compiled.table != nil || compiled.copies.constant != 1)
  }

  /// The rows of the data, before `copies`. A scene with no data has one.
  var rowCount: Int { compiled.table?.count ?? 1 }

  /// Whether the scene has a `name` key. Without one, entries are numbered.
  package var hasNames: Bool { compiled.name != nil }

  /// The names in the scene's placeholders, each once.
  package var placeholders: [String] { compiled.placeholders }

  /// The outputs, after `copies`. It takes a pass over the rows only if they decide their own `copies`.
  package func entryCount() throws -> Int {
    guard isOnePerRow else { return 1 }
    if compiled.copies.constant == 1 { return rowCount }
    let entries = try entries()
    var count = 0
    while try entries.next() != nil { count += 1 }
    return count
  }

  /// Starts a pass over the outputs.
  package func entries() throws -> SceneEntries { try SceneEntries(compiled) }

  /// The names in a scene file's placeholders, as `SceneInput.identity(ofPlaceholder:)` gives them. It reads no data.
  package static func placeholders(in path: String, files: any FileSource, limits: Limits) throws -> Set<String> {
    Set(Bindings(root: try SceneFile(path: path, files: files, limits: limits).root, overrides: [:]).names.slots.keys)
  }

  /// Tells a scene from rows of data without parsing it, so that a broken scene still counts as one.
  package static func looksLikeScene(_ bytes: [UInt8]) -> Bool {
    ["canvas:", "card:", "\"canvas\"", "\"card\""].contains { bytes.firstRange(of: Array($0.utf8)) != nil }
  }
}
