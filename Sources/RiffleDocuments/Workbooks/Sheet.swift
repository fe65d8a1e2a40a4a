import RiffleCore

/// One pass over a sheet.
struct Sheet {
  struct Cell {
    /// From 0.
    var column: Int
    var value: DataValue
    /// Why it has no value. The message completes "the cell A1 …".
    var fault: Diagnostic?
    /// The columns and the rows that it covers, which are more than one if it is merged.
    var span = (columns: 1, rows: 1)

    var isEmpty: Bool { fault == nil && value.isEmpty }

    static func faulty(_ cause: String, remedy: String, column: Int) -> Cell {
      Cell(column: column, value: .text(""), fault: Diagnostic(.error, cause, remedy: remedy))
    }

    static func error(_ text: String, column: Int) -> Cell {
      faulty("holds the error \(text.prefix(40))", remedy: "correct the formula, or wrap it in IFERROR", column: column)
    }

    static func uncalculated(column: Int) -> Cell {
      faulty(
        "has a formula with no stored result",
        remedy: "open the workbook in a spreadsheet program, recalculate it and save it",
        column: column)
    }
  }

  struct Row {
    /// As the sheet numbers it.
    var number: Int
    var isHidden = false
    /// Those that are filled or merged, from the left.
    var cells: [Cell] = []
  }

  /// The most that Excel and LibreOffice hold.
  static let (mostColumns, mostRows) = (16_384, 1_048_576)

  var name: String
  /// It may pass over empty rows.
  var next: () throws -> Row?

  /// The letters of a column, counted from 0.
  static func letters(of column: Int) -> String {
    (column >= 26 ? letters(of: column / 26 - 1) : "") + String(UnicodeScalar(UInt8(65 + column % 26)))
  }

  /// The column, from 0, and the row of an address such as `B7`.
  static func position(of address: some StringProtocol) -> (column: Int, row: Int)? {
    var (column, row) = (0, 0)
    for byte in address.utf8.prefix(12) {
      switch byte {
      case 0x41...0x5A where row == 0: column = 26 * column + Int(byte - 0x40)
      case 0x30...0x39: row = 10 * row + Int(byte - 0x30)
      default: return nil
      }
    }
    return (1...mostColumns).contains(column) && row > 0 ? (column - 1, row) : nil
  }
}
