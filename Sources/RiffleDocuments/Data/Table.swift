import RiffleCore

/// A scene's data. One pass at the start finds its columns and its faults; each later pass reads it afresh.
struct Table: Sendable {
  /// One pass over the rows.
  typealias Pass = () throws -> DataRow?

  let columns: ColumnList
  let remarks: [Diagnostic]
  let location: FileLocation
  let count: Int
  /// The file, if the table is all of one.
  private(set) var source: DataSource?
  /// The rows of a short table, which need not be read twice.
  private let kept: [DataRow]?
  private let open: @Sendable () throws -> any RowReader

  init(
    at location: FileLocation, limits: Limits, whenEmpty: String? = nil,
    open: @escaping @Sendable () throws -> any RowReader
  ) throws {
    let reader = try open()
    var (count, kept, keptBytes): (Int, [DataRow]?, Int) = (0, [], 0)
    var (hasGoodRow, firstRow): (Bool, DataRow?) = (false, nil)
    while var row = try reader.next() {
      count += 1
      row.number = count
      try limits.check(.rows, count, of: "the data", at: row.location)
      hasGoodRow = hasGoodRow || !row.diagnostics.contains { $0.severity == .error }
      firstRow = firstRow ?? row
      keptBytes += row.cells.reduce(64) { $0 + 24 + $1.value.size }
      if keptBytes < reader.bytesWorthKeeping { kept?.append(row) } else { kept = nil }
    }
    guard let firstRow else {
      if let whenEmpty { throw RiffleError.input(whenEmpty, remedy: "check it against the data", at: location) }
      let remedy = reader.columns.names.isEmpty ? "add one" : "add one below the header, \(reader.columns.shown)"
      throw RiffleError.input("the data has no rows", remedy: remedy, at: location)
    }
    // With no row readable, it is the file that is wrong.
    if !hasGoodRow { try firstRow.check() }
    (columns, remarks) = (reader.columns, reader.remarks)
    (self.location, self.count, self.kept, self.open) = (location, count, kept, open)
  }

  init(_ source: DataSource) throws {
    try self.init(at: FileLocation(file: source.path), limits: source.limits, open: source.open)
    self.source = source
  }

  /// The rows that pass a test, numbered afresh. One that cannot be tested stays, so that its fault is reported.
  func keeping(where test: Resolved<Bool>, limits: Limits) throws -> Table {
    try Table(at: location, limits: limits, whenEmpty: "no row of the data makes `where` true") {
      try FilteredRows(self, test: test)
    }
  }

  func pass() throws -> Pass {
    if var rest = kept?[...] { return { rest.popFirst() } }
    let reader = try open()
    var number = 0
    return {
      var row = try reader.next()
      number += 1
      guard (row != nil) == (number <= count) else {
        throw RiffleError.input(
          "the data changed while it was being read", remedy: "save it to a file, and run again", at: location)
      }
      row?.number = number
      return row
    }
  }
}

private final class FilteredRows: RowReader {
  let columns: ColumnList
  let remarks: [Diagnostic]
  let bytesWorthKeeping = 1 << 22
  private let nextRow: Table.Pass
  private let test: Resolved<Bool>

  init(_ table: Table, test: Resolved<Bool>) throws {
    (columns, remarks, nextRow, self.test) = (table.columns, table.remarks, try table.pass(), test)
  }

  func next() throws -> DataRow? {
    while var row = try nextRow() {
      do {
        try row.check()
        if try !test.value(for: row) { continue }
      } catch {
        row.diagnostics = RiffleError(error).diagnostics
        for index in row.diagnostics.indices { row.diagnostics[index].row = nil }
      }
      return row
    }
    return nil
  }
}
