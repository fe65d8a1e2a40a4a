import RiffleCore
import RiffleSyntax
import RiffleSystem

/// The rows of a CSV or TSV file or a Markdown table, as spreadsheets and people save them.
final class CSVRows: RowReader {
  private(set) var columns = ColumnList()
  private let scanner: TextScanner
  private let origin: DataRow.Origin
  private let isMarkdown: Bool
  private var records: CSVRecords
  private var header: [String] = []
  /// The columns that the scene names.
  private var used: [(column: Int, slot: Int)] = []
  private var skipped: [Diagnostic] = []
  private var noteOnProse: Diagnostic?
  private var isBelowHeader = true
  private var last: CSVRecords.Record?

  init(_ scanner: TextScanner, names: ColumnNames) throws {
    var lines: [TextScanner.Line] = []
    while lines.count < 200, let line = try scanner.readLine() {
      if !lines.isEmpty || !line.bytes.allSatisfy(\.isSpace) { lines.append(line) }
      if line.bytes.count > 1 << 16, lines.count > 2 { break }
    }
    var separators = Array((Path.fileExtension(of: scanner.path) == "tsv" ? "\t,;|" : ",;\t|").utf8)
    let declared = lines.first.flatMap { Self.declaredSeparator(in: $0.bytes) }
    if let declared {
      separators = [declared]
      lines.removeFirst()
    }
    let layout = CSVLayout.detect(in: lines, separators: separators, names: names)
    let headerLine = layout?.headerLine ?? 0
    self.scanner = scanner
    origin = DataRow.Origin(path: scanner.path, separator: declared ?? layout?.separator)
    let table = lines.drop { $0.number < headerLine }
    let second = table.dropFirst().first { !$0.bytes.allSatisfy(\.isSpace) }
    isMarkdown = layout?.separator == .bar && MarkdownTable.isRule(second?.bytes ?? [])
    records = CSVRecords(separator: layout?.separator, isMarkdown: isMarkdown, lines: table, then: scanner)

    let location = FileLocation(file: scanner.path, line: headerLine)
    if lines.contains(where: { $0.number < headerLine && $0.bytes.contains { !$0.isSpace && $0 != layout?.separator } })
    {
      skipped = [Diagnostic(.note, "this line was taken as the header, and those above it were skipped", at: location)]
    }
    header = try records.next()?.cells ?? []
    try readHeader(names: names, at: location)
  }

  var remarks: [Diagnostic] {
    skipped + [scanner.remark, noteOnProse, last?.noteOnTotals(in: scanner.path)].compactMap { $0 }
  }

  func next() throws -> DataRow? {
    while let record = try records.next() {
      // Files that were joined, and printed reports, repeat the header.
      if header.count > 1, record.cells == header {
        isBelowHeader = true
        continue
      }
      // A table pasted from Markdown ends in a fence.
      if record.cells == ["```"] { continue }
      if isMarkdown, try !isMarkdownRow(record) { continue }
      last = record
      var row = DataRow(origin: origin, line: record.line)
      for (column, slot) in used.prefix(while: { $0.column < record.cells.count }) {
        row.cells[slot] = .text(record.cells[column])
      }
      if let fault = fault(in: record) { row.diagnostics = [fault] }
      return row
    }
    return nil
  }

  /// False for the rule below a header, and for text outside the table.
  private func isMarkdownRow(_ record: CSVRecords.Record) throws -> Bool {
    let location = FileLocation(file: scanner.path, line: record.line)
    defer { isBelowHeader = false }
    if record.isOutsideTable {
      noteOnProse = noteOnProse ?? Diagnostic(.note, "lines with no |, such as this one, were skipped", at: location)
      return false
    }
    guard record.cells.allSatisfy({ !$0.isEmpty && $0.utf8.allSatisfy("-:".utf8.contains) }) else { return true }
    if isBelowHeader { return false }
    // A dash or two in each cell may stand for missing values.
    guard record.cells.allSatisfy({ $0.utf8.count >= 3 }) else { return true }
    throw RiffleError.input("a second table starts above this line", remedy: "keep one table in the file", at: location)
  }

  /// The separator that a first line such as `sep=;` names.
  private static func declaredSeparator(in line: [UInt8]) -> UInt8? {
    let bare = line.filter { $0 != .quote }
    guard bare.count > 4, String(bytes: bare.prefix(4)).lowercased() == "sep=", bare[4] < 0x80 else { return nil }
    return bare.dropFirst(5).allSatisfy { $0.isSpace || $0 == bare[4] } ? bare[4] : nil
  }

  private func readHeader(names: ColumnNames, at location: FileLocation) throws {
    for (column, name) in header.enumerated() {
      let key = ColumnNames.key(for: name)
      if let slot = names.slots[key] {
        guard !columns.keys.contains(key) else {
          throw RiffleError.input("two columns are named \(name.quoted)", remedy: "rename one of them", at: location)
        }
        used.append((column, slot))
      }
      columns.add(name, key: key, isUsed: names.slots[key] != nil)
    }
  }

  private func fault(in record: CSVRecords.Record) -> Diagnostic? {
    if record.hasOpenQuote {
      return Diagnostic(.error, "a quote is never closed", remedy: "close it, and write a quote inside a cell as \"\"")
    }
    var counts: String { "the row has \(record.cells.count.counting("cell")), but the header has \(header.count)" }
    if record.cells.dropFirst(header.count).contains(where: { !$0.isEmpty }) {
      let remedy =
        isMarkdown ? "write a | inside a cell as \\|" : "put a cell that holds the separator in double quotes"
      return Diagnostic(.error, counts, remedy: remedy)
    }
    guard let missing = used.first(where: { $0.column >= record.cells.count }) else { return nil }
    return Diagnostic(
      .warning, "\(counts), so \(header[missing.column].quoted) is missing", remedy: "add the cells, or remove the line"
    )
  }
}

extension CSVRecords.Record {
  /// Spreadsheets often end in a line of sums. It may be meant, so it stays a row.
  func noteOnTotals(in path: String) -> Diagnostic? {
    guard let label = cells.first(where: { !$0.isEmpty }), filledCount > 1,
      ["total", "totals", "total:", "grand total", "sum"].contains(label.lowercased())
    else { return nil }
    return Diagnostic(
      .note, "the last row starts with \(label.quoted), and is drawn like any other",
      remedy: "if it is a line of sums, remove it", at: FileLocation(file: path, line: line))
  }
}
