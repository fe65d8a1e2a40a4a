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
    /// `folder` is what a path that starts with this text is relative to.
    case fixed(String, folder: String)
    case cell(Cell)
  }

  var parts: [Part]
  var sceneFolder: String
  var limits: Limits

  var cells: [Cell] { parts.compactMap { if case .cell(let cell) = $0 { cell } else { nil } } }

  func text(for row: DataRow, as use: ValueUse) throws -> String {
    var (text, folder): (String, String?) = ("", nil)
    for part in parts {
      let piece: (text: String, folder: String) =
        switch part {
        case .fixed(let text, let folder): (text, folder)
        case .cell(let cell): value(of: cell, in: row, as: use)
        }
      if use == .path, folder == nil, !piece.text.isBlank { folder = piece.folder }
      text += piece.text
    }
    if use == .setting, text.utf8.count > 10_000 { try limits.check(.textLength, text.utf8.count, of: "a value") }
    guard use != .text, use != .xml else { return text }
    text = text.trimmed
    guard let folder, !text.isEmpty, !Path.isRemote(text), !Path.isDataURI(text) else { return text }
    return Path.join(folder, text)
  }

  private func value(of cell: Cell, in row: DataRow, as use: ValueUse) -> (text: String, folder: String) {
    if let value = row.cells[cell.slot]?.text, !value.isBlank {
      switch use {
      case .text: return (value, "")
      case .xml: return (value.xmlEscaped, "")
      case .setting: return (Self.withDecimalPoint(value, separator: row.origin?.separator), "")
      case .path: return (Self.withSlashes(value), row.origin?.folder ?? sceneFolder)
      }
    }
    let variable = row.cells[cell.slot] == nil || use == .setting ? cell.variable : nil
    let text = variable.flatMap { $0.isBlank ? nil : $0 } ?? cell.fallback ?? ""
    return (use == .xml ? text.xmlEscaped : text, sceneFolder)
  }

  /// Where commas are decimal, spreadsheets separate cells with semicolons. With tabs, `1,500` could be either.
  private static func withDecimalPoint(_ value: String, separator: UInt8?) -> String {
    let halves = value.utf8.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false)
    guard halves.count == 2, case let decimals = halves[1].prefix(while: \.isDigit).count, decimals > 0,
      separator == UInt8(ascii: ";") || (separator != UInt8(ascii: ",") && separator != nil && decimals != 3)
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

extension String {
  /// The text as XML holds it, in an element or an attribute. Characters that XML forbids become spaces.
  var xmlEscaped: String {
    var escaped = ""
    for scalar in unicodeScalars {
      switch scalar {
      case "&", "<", ">", "\"", "'", "\t", "\n": escaped += "&#\(scalar.value);"
      case ..<" ", "\u{FFFE}", "\u{FFFF}": escaped += " "
      default: escaped.unicodeScalars.append(scalar)
      }
    }
    return escaped
  }
}
