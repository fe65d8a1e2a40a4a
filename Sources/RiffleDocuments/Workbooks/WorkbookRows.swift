import RiffleCore
import RiffleSystem

/// The rows of some sheets of a workbook, one sheet after another. Each has a header of its own.
final class WorkbookRows: RowReader {
  private(set) var columns = ColumnList()
  private(set) var remarks: [Diagnostic] = []
  private let source: DataSource
  private let workbook: any Workbook
  private var sheetsLeft: ArraySlice<String?>
  private var table: SheetTable?

  init(_ source: DataSource) throws {
    self.source = source
    sheetsLeft = source.options.sheets.isEmpty ? [nil] : source.options.sheets.map(Optional.some)[...]
    workbook = try Self.placingErrors(in: source) { try WorkbookArchive.open(source) }
  }

  func next() throws -> DataRow? {
    try Self.placingErrors(in: source) {
      while true {
        if let row = try table?.next() { return row }
        remarks += table?.remarks ?? []
        table = nil
        guard let name = sheetsLeft.popFirst() else { return nil }
        table = try open(name)
      }
    }
  }

  private func open(_ name: String?) throws -> SheetTable {
    guard let sheet = try workbook.sheet(named: name) else {
      let names = try workbook.sheetNames()
      throw RiffleError.input(
        name.map { "the workbook has no sheet \($0.quoted)" } ?? "the workbook shows no sheet",
        remedy: names.isEmpty ? "add one" : (name ?? "").suggestion(from: Array(names.prefix(40))))
    }
    let table = try SheetTable(sheet, of: source)
    let keys = table.header.map(ColumnNames.key)
    if name == nil, !source.names.required.isEmpty, source.names.required.isDisjoint(with: keys),
      case let names = try workbook.sheetNames(), names.count > 1
    {
      throw RiffleError.input(
        "the first sheet, \(sheet.name.quoted), has none of the scene's columns",
        remedy: "choose among \(names.prefix(40).map(\.quoted).joined(separator: ", ")) with `sheets` under `data`")
    }
    if source.options.sheets.count > 1 { remarks += misspeltColumns(of: table, named: sheet.name) }
    for (name, key) in zip(table.header, keys) { columns.add(name, key: key, isUsed: source.names.slots[key] != nil) }
    if source.names.slots["$sheet"] != nil { columns.add("$sheet", key: "$sheet", isUsed: true) }
    return table
  }

  /// A column that only other sheets have is empty on this one, which would hide a slip in its header.
  private func misspeltColumns(of table: SheetTable, named sheet: String) -> [Diagnostic] {
    let keys = table.header.prefix(200).map(ColumnNames.key)
    let spare = keys.filter { !$0.isEmpty && source.names.slots[$0] == nil }
    return source.names.required.subtracting(keys).sorted().prefix(100).compactMap { wanted in
      guard wanted.utf8.count > 3, let near = wanted.nearest(in: spare) else { return nil }
      return Diagnostic(
        .note, "the sheet \(sheet.quoted) has no column \(wanted.quoted), so that is empty in its rows",
        remedy: "is \(near.quoted) meant?", at: FileLocation(file: source.path))
    }
  }

  private static func placingErrors<Value>(in source: DataSource, _ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch var error as RiffleError where error.kind == .input {
      for index in error.diagnostics.indices where error.diagnostics[index].remedy == nil {
        error.diagnostics[index].remedy = "check the path, or save the workbook again"
      }
      throw error.placed(at: FileLocation(file: source.path))
    }
  }
}

/// The table on one sheet: its header, and the rows below it.
private final class SheetTable {
  private(set) var header: [String] = []
  private let sheet: Sheet
  private let source: DataSource
  private let origin: DataRow.Origin
  /// The slots of the columns that the scene names.
  private var slots: [Int: Int] = [:]
  private var waiting: ArraySlice<Sheet.Row> = []
  /// The merged cells that reach below the row that was read last, and the last row of each.
  private var merged: [(cell: Sheet.Cell, lastRow: Int)] = []
  private var cellCount = 0
  private var notes: [Diagnostic] = []
  private var hidden = (first: 0, count: 0)
  private var headings = (first: 0, count: 0)
  private var last: Sheet.Row?

  init(_ sheet: Sheet, of source: DataSource) throws {
    (self.sheet, self.source) = (sheet, source)
    origin = DataRow.Origin(path: source.path, sheet: sheet.name)
    var rows: [Sheet.Row] = []
    while rows.count < 60, let row = try nextFilled() { rows.append(row) }
    guard !rows.isEmpty else { return }
    let index = CSVLayout.header(among: rows.map(Self.record), names: source.names).index
    (header, waiting) = (Self.record(of: rows[index]).cells, rows[(index + 1)...])
    let place = location(ofRow: rows[index].number)
    if index > 0 {
      notes = [Diagnostic(.note, "this row was taken as the header, and those above it were skipped", at: place)]
    }
    var taken: Set<Int> = []
    for (column, name) in header.enumerated() {
      guard let slot = source.names.slots[ColumnNames.key(for: name)] else { continue }
      guard taken.insert(slot).inserted else {
        throw RiffleError.input("two columns are named \(name.quoted)", remedy: "rename one of them", at: place)
      }
      slots[column] = slot
    }
  }

  /// What was skipped, once every row has been read.
  var remarks: [Diagnostic] {
    var remarks = notes
    if hidden.count > 0 {
      remarks.append(
        Diagnostic(
          .note, "skipped \(hidden.count.counting("hidden row")), from this one on",
          remedy: "to draw them, add `hidden: true` under `data`", at: location(ofRow: hidden.first)))
    }
    if headings.count > 0 {
      remarks.append(
        Diagnostic(
          .note, "skipped \(headings.count.counting("heading")) merged across the whole table, from this one on",
          at: location(ofRow: headings.first)))
    }
    return remarks + [last.flatMap { Self.record(of: $0).noteOnTotals(in: origin.path) }].compactMap { $0 }
  }

  func next() throws -> DataRow? {
    while var row = try waiting.popFirst() ?? nextFilled() {
      // What lies under no name is a remark beside the table.
      row.cells.removeAll { $0.column >= header.count || header[$0.column].isEmpty }
      guard let first = row.cells.first else { continue }
      if header.count > 1, first.value.text == header[first.column], Self.record(of: row).cells == header { continue }
      if row.isHidden, !source.options.keepsHiddenRows {
        hidden = (hidden.count == 0 ? row.number : hidden.first, hidden.count + 1)
      } else if first.span.columns > 1, first.column + first.span.columns >= header.count,
        header[..<first.column].allSatisfy(\.isEmpty)
      {
        headings = (headings.count == 0 ? row.number : headings.first, headings.count + 1)
      } else {
        last = row
        return dataRow(from: row)
      }
    }
    return nil
  }

  private func dataRow(from row: Sheet.Row) -> DataRow {
    var made = DataRow(origin: origin, line: row.number)
    for slot in slots.values { made.cells[slot] = .text("") }
    if let slot = source.names.slots["$sheet"] { made.cells[slot] = .text(sheet.name) }
    for cell in row.cells {
      guard let slot = slots[cell.column] else { continue }
      if case .text(let text) = cell.value {
        made.cells[slot] = .text(text.trimmed)
      } else {
        made.cells[slot] = cell.value
      }
      guard var fault = cell.fault else { continue }
      fault.message =
        "the cell \(Sheet.letters(of: cell.column))\(row.number) of the sheet \(sheet.name.quoted) \(fault.message)"
      made.diagnostics.append(fault)
    }
    return made
  }

  /// The next row with anything in it. A merged cell is in each row that it covers, and hides what lies under it.
  private func nextFilled() throws -> Sheet.Row? {
    while var row = try sheet.next() {
      merged.removeAll { $0.lastRow < row.number }
      let own = row.cells.filter { $0.span != (1, 1) }
      // A few bytes can repeat a row of thousands of cells a million times.
      cellCount += 1 + row.cells.count + merged.count
      try source.limits.check(.rows, cellCount / 100, of: "the sheet, at 100 cells to a row,")
      if !own.isEmpty || !merged.isEmpty {
        merged += own.map { ($0, row.number + $0.span.rows - 1) }
        var covered: Set<Int> = []
        for (cell, _) in merged {
          covered.formUnion(cell.column..<cell.column + min(cell.span.columns, Sheet.mostColumns))
          cellCount += cell.span.columns
          try source.limits.check(.rows, cellCount / 100, of: "the sheet, at 100 cells to a row,")
        }
        row.cells = (row.cells.filter { !covered.contains($0.column) } + merged.map(\.cell))
          .filter { !$0.isEmpty }.sorted { $0.column < $1.column }
      }
      if !row.cells.isEmpty { return row }
    }
    return nil
  }

  private func location(ofRow number: Int) -> FileLocation { FileLocation(file: origin.path, line: number) }

  private static func record(of row: Sheet.Row) -> CSVRecords.Record {
    var cells = [String](repeating: "", count: (row.cells.map(\.column).max() ?? -1) + 1)
    for cell in row.cells { cells[cell.column] = cell.value.text.trimmed }
    return CSVRecords.Record(line: row.number, cells: cells)
  }
}
