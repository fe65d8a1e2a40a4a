import RiffleCore
import RiffleSystem

/// A scene file and its data, read and checked, from which each output's scene is made.
package final class SceneDocument: Sendable {
  private let compiled: CompiledScene

  /// Throws for all that is wrong whatever the row. A row's own faults wait for ``SceneEntry/scene()``.
  package convenience init(_ input: SceneInput, files: any FileSource, limits: Limits) throws {
    let file = try SceneFile(path: input.path, files: files, limits: limits)
    self.init(try CompiledScene(file, input: input, files: files, limits: limits))
  }

  init(_ compiled: CompiledScene) { self.compiled = compiled }

  /// The warnings and notes that concern no one row.
  package var warnings: [Diagnostic] { compiled.warnings }

  package var hasTimeline: Bool { compiled.hasTimeline }

  /// Whether each row of data, or each copy, is an output of its own.
  package var isOnePerRow: Bool {
    compiled.arrange == .single && (compiled.table != nil || compiled.copies.constant != 1)
  }

  /// The rows of the data, before `copies`. A scene with no data has one.
  var rowCount: Int { compiled.table?.count ?? 1 }

  /// The error for a row that is not chosen, if some may not be.
  var noMatch: RiffleError? { compiled.rows.isChosen == nil ? nil : compiled.rows.noMatch }

  /// Whether the scene has a `name` or a `folder`. Without one, entries are numbered.
  package var hasNames: Bool { compiled.name != nil || compiled.rows.folder != nil }

  /// The names in the scene's placeholders, each once.
  package var placeholders: [String] { compiled.placeholders }

  /// What an entry's first row, or else `vars`, gives each placeholder.
  package func values(for entry: SceneEntry) -> [(name: String, text: String)] {
    compiled.fields.compactMap { name, slot, fallback in
      (slot.flatMap { entry.rows.first?.cells[$0]?.text } ?? fallback).map { (name, $0) }
    }
  }

  /// The outputs, after `copies`. It takes a pass over the rows only if they decide their own `copies`.
  package func entryCount() throws -> Int {
    guard isOnePerRow else { return 1 }
    if compiled.rows.selection == .first { return 1 }
    if compiled.copies.constant == 1, compiled.rows.isChosen == nil { return rowCount }
    let entries = try entries()
    var count = 0
    while try entries.next() != nil { count += 1 }
    return count
  }

  /// Starts a pass over the outputs of the chosen rows. A choice of one row by its number is for ``entry(row:)``.
  package func entries() throws -> SceneEntries { try SceneEntries(compiled, isChoosing: true) }

  /// Starts a pass over the outputs of every row, chosen or not.
  package func allEntries() throws -> SceneEntries { try SceneEntries(compiled, isChoosing: false) }

  /// Whether the options leave out some of the rows.
  package var isPartial: Bool { compiled.rows.selection != nil || compiled.rows.isChosen != nil }

  /// The same only while the scene's text and its includes' are.
  package var identity: String { compiled.rows.sceneIdentity }

  /// The same only while all that the scene can see of an entry's rows is.
  package func identity(of entry: SceneEntry) -> String {
    entry.rows.map(compiled.rows.identity).joined(separator: "\n")
  }

  /// The names in a scene file's placeholders, as `SceneInput.identity(ofPlaceholder:)` gives them. It reads no data.
  package static func placeholders(in path: String, files: any FileSource, limits: Limits) throws -> Set<String> {
    let root = try SceneFile(path: path, files: files, limits: limits).root
    return Set(Bindings(root: root, input: SceneInput(path: path)).names.slots.keys)
  }

  /// Tells a scene from rows of data without parsing it, so that a broken scene still counts as one.
  package static func looksLikeScene(_ bytes: [UInt8]) -> Bool {
    ["canvas:", "card:", "\"canvas\"", "\"card\""].contains { bytes.firstRange(of: Array($0.utf8)) != nil }
  }
}
