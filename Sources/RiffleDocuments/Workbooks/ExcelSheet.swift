import RiffleCore
import RiffleSyntax
import RiffleSystem

/// One pass over the rows of a sheet in an `.xlsx` file.
final class ExcelSheet {
  private let workbook: ExcelWorkbook
  private let reader: XMLReader
  /// The size of each merged cell, by the row and the column of its first corner.
  private var merged: [Int: [Int: (columns: Int, rows: Int)]] = [:]
  private var number = 0
  private var isFinished = false

  init(_ part: String, in workbook: ExcelWorkbook) throws {
    self.workbook = workbook
    reader = XMLReader(try workbook.archive.stream(part))
    try readMergedCells(in: part)
    while let element = try reader.root(), element.localName != "sheetData" {}
  }

  func next() throws -> Sheet.Row? {
    while !isFinished, let element = try reader.nextChild() {
      guard element.localName == "row" else {
        try reader.finishElement()
        continue
      }
      number = (element["r"].flatMap { Int($0) } ?? number + 1).clamped(to: 1...1 << 30)
      var (row, column, size) = (Sheet.Row(number: number, isHidden: element.isSet("hidden")), -1, 0)
      try reader.forEachChild { element in
        guard element.localName == "c" else { return try reader.finishElement() }
        column = element["r"].flatMap { Sheet.position(of: $0) }?.column ?? column + 1
        var cell = try cell(element, column: column)
        cell.span = merged[number]?[column] ?? cell.span
        guard column < Sheet.mostColumns, !cell.isEmpty || cell.span != (1, 1) else { return }
        row.cells.append(cell)
        size += 100 + cell.value.size
        try workbook.archive.checkHeld(bytes: size)
      }
      return row
    }
    // The archive's checksum is tested only at the end of the part.
    while !isFinished, try reader.next() != nil {}
    isFinished = true
    return nil
  }

  private func cell(_ element: XMLReader.Element, column: Int) throws -> Sheet.Cell {
    var (stored, isFormula): (String?, Bool) = (nil, false)
    try reader.forEachChild { child in
      switch child.localName {
      case "is": stored = try workbook.richText(from: reader)
      case "v":
        var text = ""
        try reader.finishElement {
          text += $0
          try workbook.archive.checkHeld(bytes: text.utf8.count)
        }
        stored = text
      default:
        isFormula = isFormula || child.localName == "f"
        try reader.finishElement()
      }
    }
    let type = element["t"] ?? "n"
    if isFormula, stored == nil || type == "n" && (stored == "" || stored == "0" && workbook.asksForCalculation) {
      return .uncalculated(column: column)
    }
    guard let stored, !stored.isEmpty else { return Sheet.Cell(column: column, value: .text("")) }
    if type == "e" { return .error(stored, column: column) }
    do {
      let format = workbook.format(ofStyle: element["s"].flatMap { Int($0) } ?? 0)
      return Sheet.Cell(column: column, value: try value(of: stored, type: type, format: format))
    } catch let error as RiffleError where error.kind == .input {
      return Sheet.Cell(column: column, value: .text(""), fault: error.diagnostics.first)
    }
  }

  private func value(of stored: String, type: String, format: NumberFormat) throws -> DataValue {
    var damaged: RiffleError { .input("is damaged: it holds \(stored.quoted)", remedy: "type it again") }
    switch type {
    case "s":
      guard let text = Int(stored.trimmed).flatMap(workbook.sharedString) else { throw damaged }
      return .text(format.text(for: text))
    case "str": return .text(format.text(for: ExcelWorkbook.unescaped(stored)))
    case "inlineStr": return .text(format.text(for: stored))
    case "b": return .text(stored == "0" || stored == "false" ? "FALSE" : "TRUE")
    case "d":
      let isTime = !stored.prefix(5).contains("-")
      guard let date = try? CivilDate((isTime ? "1899-12-30T" : "") + stored, order: nil) else { throw damaged }
      return try (format.showsDate ? format : .isoDate).value(for: date.serialNumber, countsFrom1904: false)
    default:
      guard let number = Double(stored) ?? Double(stored.trimmed), number.isFinite else { throw damaged }
      return try format.value(for: number, countsFrom1904: workbook.countsFrom1904)
    }
  }

  /// They are listed after the rows. Searching the bytes first spares most sheets a second parse.
  private func readMergedCells(in part: String) throws {
    guard try workbook.archive.stream(part).contains(Array("mergeCell ".utf8)) else { return }
    let reader = XMLReader(try workbook.archive.stream(part))
    var count = 0
    while let element = try reader.root() {
      guard element.localName == "mergeCell", let range = element["ref"] else { continue }
      let corners = range.split(separator: ":").compactMap { Sheet.position(of: $0) }
      guard corners.count == 2, case (let first, let last) = (corners[0], corners[1]) else { continue }
      merged[first.row, default: [:]][first.column] = (
        max(1, last.column - first.column + 1), max(1, last.row - first.row + 1)
      )
      count += 1
      try workbook.archive.checkHeld(bytes: 200 * count)
    }
  }
}

extension ByteStream {
  fileprivate func contains(_ wanted: [UInt8]) throws -> Bool {
    var window: [UInt8] = []
    while case let piece = try read(upTo: 1 << 18), !piece.isEmpty {
      window = window.suffix(wanted.count) + piece
      var rest = window[...]
      while let start = rest.firstIndex(of: wanted[0]) {
        if rest[start...].starts(with: wanted) { return true }
        rest = rest[(start + 1)...]
      }
    }
    return false
  }
}
