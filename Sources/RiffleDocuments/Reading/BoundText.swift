import RiffleCore
import RiffleSyntax
import RiffleSystem

/// A value's text in which only the row's cells are still to be put in.
struct BoundText: Sendable {
  struct Cell: Sendable {
    var name: String
    var slot: Int
    var variable: String?
    var fallback: String?
  }

  enum Part: Sendable {
    /// The text between the placeholders.
    case literal(String)
    /// A value that is the same in every row. `folder` is what a path that starts with it is relative to.
    case fixed(String, folder: String)
    case cell(Cell)
    /// It gives text.
    case expression(BoundExpression, source: String)
  }

  /// What keeps a value from being taken for part of the text around it.
  enum Escape: Sendable {
    case xml
    /// XML in a `data:` URI, where a `%` would start an escape.
    case xmlInURI

    func applied(to text: String) -> String {
      self == .xml ? text.xmlEscaped : text.xmlEscaped.parts(between: "%").joined(separator: "%25")
    }
  }

  var parts: [Part]
  var sceneFolder: String
  var limits: Limits
  var escape: Escape?

  var cells: [Cell] { parts.compactMap { if case .cell(let cell) = $0 { cell } else { nil } } }

  /// Those that a row can change, as they were written.
  var expressions: [String] { parts.compactMap { if case .expression(_, let source) = $0 { source } else { nil } } }

  func text(for row: DataRow, as use: ValueUse) throws -> String {
    var (text, folder): (String, String?) = ("", nil)
    for part in parts {
      let piece: (text: String, folder: String)
      switch part {
      case .literal(let text): piece = (text, sceneFolder)
      case .fixed(let text, let folder): piece = (text, folder)
      case .cell(let cell): piece = try value(of: cell, in: row, as: use)
      case .expression(let expression, _):
        let term = try expression.evaluate(row)
        piece = (term.value.text, term.origin?.folder ?? sceneFolder)
      }
      try row.budget?.spend(bytes: piece.text.utf8.count)
      if use == .path, folder == nil, !piece.text.isBlank { folder = piece.folder }
      if case .literal = part { text += piece.text } else { text += escape?.applied(to: piece.text) ?? piece.text }
    }
    if use == .setting, text.utf8.count > 10_000 { try limits.check(.textLength, text.utf8.count, of: "a value") }
    guard use != .text, use != .xml else { return text }
    text = text.trimmed
    guard let folder, !text.isEmpty, !Path.isRemote(text), !Path.isDataURI(text) else { return text }
    return Path.join(folder, text)
  }

  /// A value as it is put in.
  static func text(of term: Term, as use: ValueUse) throws -> String {
    let text = try term.text()
    guard use == .setting else { return text }
    // A workbook may show 1200 as 1,200.00 €.
    if case .formatted(_, let number, nil) = term.value, !text.hasSuffix("%"),
      Quantity(text)?.unit.utf8.allSatisfy(\.isLetter) != true
    {
      return DecimalDigits(number).text
    }
    return withDecimalPoint(text, separator: term.origin?.separator)
  }

  private func value(of cell: Cell, in row: DataRow, as use: ValueUse) throws -> (text: String, folder: String) {
    if let value = row.cells[cell.slot], case let text = try Self.text(of: Term(value, from: row.origin), as: use),
      !text.isBlank
    {
      return use == .path && escape == nil ? (Self.withSlashes(text), row.origin?.folder ?? sceneFolder) : (text, "")
    }
    let variable = row.cells[cell.slot] == nil || use == .setting ? cell.variable : nil
    return (variable.flatMap { $0.isBlank ? nil : $0 } ?? cell.fallback ?? "", sceneFolder)
  }

  /// Where commas are decimal, spreadsheets separate cells with semicolons. With tabs, `1,500` could be either.
  static func withDecimalPoint(_ value: String, separator: UInt8?) -> String {
    guard separator != nil else { return value }
    let halves = value.utf8.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false)
    guard halves.count == 2, case let decimals = halves[1].prefix(while: \.isDigit).count, decimals > 0,
      separator == UInt8(ascii: ";") || (separator != UInt8(ascii: ",") && decimals != 3)
    else { return value }
    let number = String(bytes: halves[0]) + "." + String(bytes: halves[1])
    return Quantity(number.trimmed) == nil ? value : number
  }

  /// A spreadsheet from Windows has backslashes in its paths.
  private static func withSlashes(_ path: String) -> String {
    guard path.utf8.contains(UInt8(ascii: "\\")), !Path.isDataURI(path) else { return path }
    return String(bytes: path.utf8.map { $0 == UInt8(ascii: "\\") ? UInt8(ascii: "/") : $0 })
  }
}
