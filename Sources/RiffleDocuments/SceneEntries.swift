import RiffleCore
import RiffleScene
import RiffleSystem

/// One output of a document. Its scene is made only when it is asked for, on any thread.
package struct SceneEntry: Sendable {
  /// From 1, after `copies`.
  package let number: Int
  /// The data row, from 1, when each row is an output of its own.
  package let row: Int?
  /// A safe file name with no extension, after its `folder` if it has one, and unique in its pass even where case is ignored.
  package private(set) var name: String
  package private(set) var warnings: [Diagnostic]
  /// The rows that it is made from.
  let rows: [DataRow]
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
  private let isChoosing: Bool
  private var isCurrentChosen = true
  private var chosenCount = 0

  /// Rows that are not chosen still count, so that an output has the name that it has in a run of them all.
  init(_ compiled: CompiledScene, isChoosing: Bool) throws {
    (self.compiled, self.isChoosing) = (compiled, isChoosing)
    var only = [DataRow()]
    nextRow = try compiled.table?.pass() ?? { only.popLast() }
  }

  package func next() throws -> SceneEntry? {
    guard !isFinished else { return nil }
    guard compiled.arrange == .single else {
      isFinished = true
      return try entryOfAllRows()
    }
    while let (row, isFirstCopy) = try nextCopy() {
      let (name, clash) = name(for: row, number: count)
      // The `row` option draws each of its rows once.
      guard isCurrentChosen, isFirstCopy || !isChoosing || !compiled.rows.drawsRowsOnce else { continue }
      isFinished = isChoosing && compiled.rows.selection == .first
      let warnings = isFirstCopy ? warnings(for: row) + clash + compiled.rows.warnings(forFirst: row) : []
      chosenCount += 1
      return SceneEntry(number: count, row: row.number, name: name, warnings: warnings, rows: [row]) { [compiled] in
        try compiled.scene(of: [row])
      }
    }
    isFinished = true
    guard chosenCount > 0 else { throw compiled.rows.noMatch }
    return nil
  }

  /// Only making a card shows what is amiss in its rich text, so a row that may have a `{word}` is made early too.
  private func warnings(for row: DataRow) -> [Diagnostic] {
    guard compiled.rows.hasRichText,
      chosenCount == 0 || row.cells.values.contains(where: { $0.text.utf8.contains(UInt8(ascii: "{")) })
    else { return row.warnings }
    let remarks = Monitor([Diagnostic]())
    var watched = row
    watched.remarks = remarks
    if let card = try? compiled.card(for: watched) {
      _ = try? compiled.scene(for: watched, cards: CardList(count: 1) { _ in card })
    }
    return row.warnings + remarks.value.withoutRepeats
  }

  /// A stack or a grid. A row that cannot be read is an error at once, even if its card would never show.
  private func entryOfAllRows() throws -> SceneEntry {
    var (rows, warnings, errors): ([DataRow], [Diagnostic], [Diagnostic]) = ([], [], [])
    while let (row, isFirstCopy) = try nextCopy() {
      guard isCurrentChosen else { continue }
      rows.append(row)
      guard isFirstCopy, !row.diagnostics.isEmpty || compiled.rows.hasRichText else { continue }
      if warnings.count < 100 { warnings += self.warnings(for: row) }
      chosenCount += 1
      do { try row.check() } catch { if errors.count < 100 { errors += RiffleError(error).diagnostics } }
    }
    guard !rows.isEmpty else { throw compiled.rows.noMatch }
    return SceneEntry(number: 1, row: nil, name: name(for: DataRow(), number: 1).name, warnings: warnings, rows: rows) {
      [compiled, rows, errors] in
      guard errors.isEmpty else { throw RiffleError(.input, errors) }
      return try compiled.scene(of: rows)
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
        // An expression under `name` or `folder` can fail, which must not give the output some other name.
        for place in [compiled.name, compiled.rows.folder] where compiled.arrange == .single {
          _ = try place?.value(checking: row)
        }
        copiesLeft = try compiled.copies.value(checking: row)
      } catch {
        (current.diagnostics, copiesLeft) = (RiffleError(error).diagnostics, 1)
      }
      do {
        isCurrentChosen = try !isChoosing || compiled.rows.isChosen?(row) != false
      } catch {
        // A row that cannot be tested is not left out in silence.
        (current.diagnostics, isCurrentChosen) = (RiffleError(error).diagnostics, true)
      }
      try compiled.limits.check(.rows, count + copiesLeft, of: "the data, with its copies,", at: row.location)
    }
    copiesLeft -= 1
    count += 1
    return (current, isFirst)
  }

  private func name(for row: DataRow, number: Int) -> (name: String, clash: [Diagnostic]) {
    guard compiled.name != nil || compiled.rows.folder != nil, (try? compiled.expansion.check([row])) != nil else {
      return (number.padded(to: 4), [])
    }
    let stem = OutputNames.safe((try? compiled.name?.value(for: row)) ?? "") ?? number.padded(to: 4)
    let folders = ((try? compiled.rows.folder?.value(for: row)) ?? "").parts(between: "/").compactMap(OutputNames.safe)
    let wanted = (folders.prefix(16) + [stem]).joined(separator: "/")
    let name = names.claim(wanted)
    guard name != wanted else { return (name, []) }
    let note = Diagnostic(
      .note, "an earlier row is named \(wanted.quoted) too, so this one is \(name.quoted)", at: row.location,
      row: row.number)
    return (name, [note])
  }
}
