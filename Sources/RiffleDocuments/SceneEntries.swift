import RiffleCore
import RiffleScene

/// One output of a document. Its scene is made only when it is asked for, on any thread.
package struct SceneEntry: Sendable {
  /// From 1, after `copies`.
  package let number: Int
  /// The data row, from 1, when each row is an output of its own.
  package let row: Int?
  /// A safe file name with no extension, unique in its pass even where case is ignored.
  package private(set) var name: String
  package private(set) var warnings: [Diagnostic]
  fileprivate var make: @Sendable () throws -> Scene

  /// Throws if the row is bad, which costs no other entry.
  package func scene() throws -> Scene { try make() }

  /// Another output of the same row, with `suffix` after its name and its scene changed.
  package func variant(
    suffix: String = "", repeatsWarnings: Bool = true, _ change: @escaping @Sendable (inout Scene) throws -> Void
  ) -> SceneEntry {
    var variant = self
    (variant.name, variant.warnings) = (name + suffix, repeatsWarnings ? warnings : [])
    variant.make = { [make] in
      var scene = try make()
      try change(&scene)
      return scene
    }
    return variant
  }
}

/// One pass over a document's outputs, which holds a row at a time.
package final class SceneEntries {
  private let compiled: CompiledScene
  private let nextRow: Table.Pass
  private var names = OutputNames()
  private var count = 0
  private var current = DataRow()
  private var copiesLeft = 0
  private var isFinished = false

  init(_ compiled: CompiledScene) throws {
    self.compiled = compiled
    var only = [DataRow()]
    nextRow = try compiled.table?.pass() ?? { only.popLast() }
  }

  package func next() throws -> SceneEntry? {
    guard !isFinished else { return nil }
    guard compiled.arrange == .single else {
      isFinished = true
      return try entryOfAllRows()
    }
    guard let (row, isFirstCopy) = try nextCopy() else {
      isFinished = true
      return nil
    }
    let (name, clash) = name(for: row, number: count)
    return SceneEntry(
      number: count, row: row.number, name: name, warnings: isFirstCopy ? row.warnings + clash : []
    ) { [compiled] in
      let card = try compiled.card(for: row)
      return try compiled.scene(for: row, cards: CardList(count: 1) { _ in card })
    }
  }

  /// A stack or a grid. A row that cannot be read is an error at once, even if its card would never show.
  private func entryOfAllRows() throws -> SceneEntry {
    var (rows, warnings, errors): ([DataRow], [Diagnostic], [Diagnostic]) = ([], [], [])
    while let (row, isFirstCopy) = try nextCopy() {
      rows.append(row)
      guard isFirstCopy, !row.diagnostics.isEmpty else { continue }
      if warnings.count < 100 { warnings += row.warnings }
      do { try row.check() } catch { if errors.count < 100 { errors += RiffleError(error).diagnostics } }
    }
    return SceneEntry(number: 1, row: nil, name: name(for: DataRow(), number: 1).name, warnings: warnings) {
      [compiled, rows, errors] in
      guard errors.isEmpty else { throw RiffleError(.input, errors) }
      return try compiled.scene(
        for: DataRow(), cards: CardList(count: rows.count) { try compiled.card(for: rows[$0]) })
    }
  }

  private func nextCopy() throws -> (row: DataRow, isFirst: Bool)? {
    let isFirst = copiesLeft == 0
    while copiesLeft == 0 {
      guard let row = try nextRow() else {
        guard count == 0 else { return nil }
        throw RiffleError.input(
          "copies is 0 for every row, so there is nothing to draw", remedy: "give some row a copy",
          at: compiled.table?.location)
      }
      current = row
      do {
        try compiled.expansion.check([row])
        copiesLeft = try compiled.copies.value(checking: row)
      } catch {
        (current.diagnostics, copiesLeft) = (RiffleError(error).diagnostics, 1)
      }
      try compiled.limits.check(.rows, count + copiesLeft, of: "the data, with its copies,", at: row.location)
    }
    copiesLeft -= 1
    count += 1
    return (current, isFirst)
  }

  private func name(for row: DataRow, number: Int) -> (name: String, clash: [Diagnostic]) {
    guard let given = compiled.name, (try? compiled.expansion.check([row])) != nil else {
      return (number.padded(to: 4), [])
    }
    let wanted = OutputNames.safe((try? given.value(for: row)) ?? "") ?? number.padded(to: 4)
    let name = names.claim(wanted)
    guard name != wanted else { return (name, []) }
    let note = Diagnostic(
      .note, "an earlier row is named \(wanted.quoted) too, so this one is \(name.quoted)", at: row.location,
      row: row.number)
    return (name, [note])
  }
}
