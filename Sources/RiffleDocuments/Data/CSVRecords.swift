import RiffleCore
import RiffleSyntax

/// Splits lines into records of cells. A quoted cell may span lines; a stray quote spoils only its own line.
struct CSVRecords {
  struct Record {
    var line: Int
    var cells: [String] = []
    var hasOpenQuote = false
    /// Whether it is text below a Markdown table.
    var isOutsideTable = false

    var filledCount: Int { cells.count { !$0.isEmpty } }
    var isBlank: Bool { !hasOpenQuote && cells.allSatisfy { $0.allSatisfy(\.isWhitespace) } }
  }

  /// The widest sheet that Excel can hold.
  private static let mostCells = 16_384

  /// Nil when the file has one column, so that a comma is part of the cell.
  private let separator: UInt8?
  /// In a Markdown table a quote is plain text, and `\|` is a bar inside a cell.
  private let isMarkdown: Bool
  private let scanner: TextScanner?
  /// Lines to read before the scanner's, last first.
  private var waiting: [TextScanner.Line]
  /// The lines of the current record.
  private var lines: [TextScanner.Line] = []
  private var bytes: [UInt8] = []
  private var index = 0
  private var linesReread = 0

  init(
    separator: UInt8?, isMarkdown: Bool = false, lines: some Sequence<TextScanner.Line>,
    then scanner: TextScanner? = nil
  ) {
    self.isMarkdown = isMarkdown
    self.separator = separator
    self.scanner = scanner
    waiting = lines.reversed()
  }

  /// The next record that is not blank.
  mutating func next() throws -> Record? {
    while true {
      scanner?.beginItem()
      lines.removeAll(keepingCapacity: true)
      guard try takeLine() else { return nil }
      if bytes.isEmpty { continue }
      var record = Record(line: lines[0].number)
      if isMarkdown { (record.isOutsideTable, bytes) = (!bytes.contains(.bar), MarkdownTable.withoutOuterBars(bytes)) }
      repeat {
        guard let cell = isMarkdown ? markdownCell() : try cell() else { return try abandon(record) }
        guard record.cells.count < Self.mostCells else {
          throw RiffleError.input(
            "a row has over \(Self.mostCells.grouped) cells", remedy: "check that its lines end in line breaks",
            at: scanner.map { FileLocation(file: $0.path, line: record.line) })
        }
        record.cells.append(cell)
        index += 1
      } while index <= bytes.count
      if !record.isBlank { return record }
    }
  }

  private mutating func takeLine() throws -> Bool {
    guard let line = try waiting.popLast() ?? scanner?.readLine() else { return false }
    lines.append(line)
    (bytes, index) = (line.bytes, 0)
    return true
  }

  /// Gives up on a record whose quote never closes, and goes on from its second line.
  private mutating func abandon(_ record: Record) throws -> Record {
    linesReread += lines.count - 1
    // Reading again without a bound would take quadratic time.
    guard linesReread < 4 * lines[lines.count - 1].number + 10_000 else {
      throw RiffleError.input(
        "too many quotes are never closed", remedy: "save the file as CSV again",
        at: scanner.map { FileLocation(file: $0.path, line: record.line) })
    }
    waiting += lines.dropFirst().reversed()
    return Record(line: record.line, cells: record.cells, hasOpenQuote: true)
  }

  /// Reads up to the next separator or the line's end. Nil if a quote is never closed.
  private mutating func cell() throws -> String? {
    skipPadding()
    let (start, lineCount) = (index, lines.count)
    // Spreadsheets write ="007" to keep the zeros.
    if bytes[index...].starts(with: "=\"".utf8) { index += 1 }
    if index < bytes.count, bytes[index] == .quote {
      guard let text = try quotedText() else { return nil }
      skipPadding()
      if index == bytes.count || bytes[index] == separator { return text }
      guard lines.count == lineCount else { return nil }
      // Text goes on after the quote, as in `"Big" Joe`, so the quotes are part of it.
    }
    while index < bytes.count, bytes[index] != separator { index += 1 }
    var end = index
    while end > start, bytes[end - 1].isSpace { end -= 1 }
    return String(bytes: bytes[start..<end])
  }

  private mutating func markdownCell() -> String {
    skipPadding()
    var text: [UInt8] = []
    while index < bytes.count, bytes[index] != .bar {
      if bytes[index] == UInt8(ascii: "\\"), index + 1 < bytes.count, bytes[index + 1] == .bar { index += 1 }
      text.append(bytes[index])
      index += 1
    }
    while text.last?.isSpace == true { text.removeLast() }
    return String(bytes: text)
  }

  private mutating func quotedText() throws -> String? {
    var text: [UInt8] = []
    index += 1
    while true {
      guard let quote = bytes[index...].firstIndex(of: .quote) else {
        text += bytes[index...] + [.newline]
        guard lines.count < 10_000, try takeLine() else { return nil }
        continue
      }
      text += bytes[index..<quote]
      index = quote + 1
      guard index < bytes.count, bytes[index] == .quote else { break }
      text.append(.quote)
      index += 1
    }
    let isFormula = text.starts(with: "=\"".utf8) && text.last == .quote && text.count { $0 == .quote } == 2
    return String(bytes: isFormula ? text.dropFirst(2).dropLast() : text[...])
  }

  private mutating func skipPadding() {
    while index < bytes.count, bytes[index].isSpace, bytes[index] != separator { index += 1 }
  }
}
