import RiffleCore
import RiffleSystem

/// Which rows a run draws, where their outputs go, and what those depend on.
struct RowPlan: Sendable {
  let selection: RowSelection?
  /// Whether the `row` and `where` options choose a row. Nil if they choose every one.
  let isChosen: (@Sendable (DataRow) throws -> Bool)?
  /// The error for a choice of no row.
  let noMatch: RiffleError
  let folder: Resolved<String>?
  let hasRichText: Bool
  /// The slots of the columns that `set` fills, with their names and values, if other cells are drawn too.
  private let overridden: [(slot: Int, name: String, value: String)]
  private let usesRowNumber: Bool
  private let rowCount: Int?
  private let sources: [[UInt8]]
  private let keysBySlot: [Int: String]

  /// It comes after the rest of the scene has been read.
  init(_ input: SceneInput, file: SceneFile, table: Table?, folder: Resolved<String>?, by compiler: Compiler) {
    (usesRowNumber, hasRichText) = (compiler.template.usesRowNumber, compiler.template.hasRichText)
    rowCount = compiler.template.usesRowCount ? table?.count : nil
    (selection, sources, self.folder) = (input.rows, file.sources, folder)
    let bindings = compiler.bindings
    keysBySlot = Dictionary(uniqueKeysWithValues: bindings.names.slots.map { ($1, $0) })
    let drawsCells = !bindings.usedInRows.keys.subtracting(bindings.overrides.keys).isDisjoint(
      with: bindings.columns.keys)
    overridden = input.overrides.sorted(by: <).compactMap { name, value in
      let key = ColumnNames.key(for: name)
      guard drawsCells, table?.count ?? 0 > 1, bindings.columns.keys.contains(key) else { return nil }
      return bindings.names.slots[key].map { ($0, name, value) }
    }

    let place = FileLocation(file: input.path)
    let condition = input.condition.flatMap { compiler.rowCondition($0, named: "\(option: "where")", at: place) }
    let isNamed =
      compiler.attempt(at: place) { try Self.test(for: input.rows, table: table, bindings: bindings) } ?? nil
    if condition == nil {
      isChosen = isNamed
    } else {
      isChosen = { try isNamed?($0) != false && condition?.value(checking: $0) == true }
    }
    let asked = [input.rows == .first ? nil : input.rows?.text, input.condition].compactMap { $0?.quoted }
    var error = RiffleError.input(
      "no row with an output matches \(asked.joined(separator: " and "))", remedy: "check the value against the data",
      at: table?.location)
    error.isNotFound = true
    noMatch = error
    compiler.readUnusedDefinitions()
  }

  var drawsRowsOnce: Bool { selection != nil && selection?.number == nil }

  /// A warning if `row` is drawn only because it is first, beside values that are not its own.
  func warnings(forFirst row: DataRow) -> [Diagnostic] {
    guard selection == .first, let other = overridden.first(where: { row.cells[$0.slot]?.text != $0.value }) else {
      return []
    }
    let message = "\(other.name.quoted) fills a placeholder and chooses no row, so the other values are the first row's"
    let remedy = "choose with row=\(other.name)=VALUE, or say row=1 if this is meant"
    return [Diagnostic(.warning, message, remedy: remedy, at: row.location, row: row.number)]
  }

  /// A digest of the scene's text and its includes'.
  var sceneIdentity: String { sources.map(Digest.sha256).joined() }

  /// Text that differs whenever what the scene can see of a row does.
  func identity(of row: DataRow) -> String {
    let cells = row.cells.map { DataValue.text(keysBySlot[$0.key] ?? "").identity + $0.value.identity }.sorted()
    let place = [usesRowNumber ? row.number : nil, rowCount, row.origin?.separator.map(Int.init)].map { $0 ?? 0 }
    return "\(place) \(row.origin?.folder ?? "") \(row.diagnostics.map(\.message)) \(cells.joined())"
  }

  private static func test(for selection: RowSelection?, table: Table?, bindings: Bindings) throws
    -> (@Sendable (DataRow) throws -> Bool)?
  {
    switch selection {
    case nil, .first: return nil
    case .numbers(let ranges):
      // One number is looked up by `SceneDocument.entry(row:)`.
      guard selection?.number == nil else { return nil }
      if let past = ranges.first(where: { $0.lowerBound > table?.count ?? 1 }) {
        throw RiffleError.input(
          "there is no row \(past.lowerBound): the last is row \(table?.count ?? 1)",
          remedy: "rows are counted from 1, below the header")
      }
      return { row in ranges.contains { $0.contains(row.number ?? 1) } }
    case .matching(let column, let value):
      let key = ColumnNames.key(for: column)
      guard bindings.columns.keys.contains(key), let slot = bindings.names.slots[key] else {
        throw RiffleError.input(
          "\(option: "row") names the column \(column.quoted), which the data does not have",
          remedy: table == nil
            ? "give the scene `data`" : column.suggestion(from: Array(bindings.columns.names.prefix(40))))
      }
      return { $0.cells[slot]?.text ?? "" == value }
    }
  }
}

extension Compiler {
  /// A test of rows. Nil if it has a fault, which is then on record.
  func rowCondition(_ text: String, named name: String, at location: FileLocation) -> Resolved<Bool>? {
    let (outer, usedInRows) = (scope, bindings.usedInRows)
    scope = .rows
    defer { (scope, bindings.usedInRows) = (outer, usedInRows) }
    let node = Node(.scalar(PlaceholderText.braced(text)), at: location)
    return attempt(at: location) { try staged { try reading(name) { try condition(node) } } }
  }

  /// Finds the faults of the `let`s and the symbols that nothing uses.
  fileprivate func readUnusedDefinitions() {
    template.stage = TemplateState.Stage()
    for position in bindings.lets.indices where !template.readLets.contains(position) {
      _ = try? boundLet(at: position)
    }
    if !template.hasRichText { _ = try? symbols() }
  }
}
