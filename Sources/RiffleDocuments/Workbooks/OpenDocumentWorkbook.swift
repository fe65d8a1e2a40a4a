import RiffleCore
import RiffleSyntax
import RiffleSystem

/// An `.ods` file. It stores the text that each cell shows, so no number format needs to be read.
final class OpenDocumentWorkbook: Workbook {
  private let archive: WorkbookArchive

  init(_ archive: WorkbookArchive) { self.archive = archive }

  func sheetNames() throws -> [String] {
    var names: [String] = []
    _ = try reader { name, _ in
      if names.count < 1000 { names.append(name) }
      return false
    }
    return names
  }

  func sheet(named name: String?) throws -> Sheet? {
    let key = name.map(ColumnNames.key)
    guard let found = try reader(at: { key == nil ? !$1 : ColumnNames.key(for: $0) == key }) else { return nil }
    return Sheet(name: found.name, next: OpenDocumentSheet(found.reader, archive: archive).next)
  }

  /// A reader just inside the first sheet that passes a test.
  private func reader(at isWanted: (_ name: String, _ isHidden: Bool) -> Bool) throws -> (
    name: String, reader: XMLReader
  )? {
    let reader = XMLReader(try archive.stream("content.xml"))
    var (style, hiddenStyles) = ("", Set<String>())
    while let element = try reader.root() {
      switch element.localName {
      case "style": style = element["name"] ?? ""
      case "table-properties":
        if element["display"] == "false", hiddenStyles.count < 1000 { hiddenStyles.insert(style) }
      case "table":
        let name = element["name"] ?? ""
        if isWanted(name, element["style-name"].map(hiddenStyles.contains) ?? false) { return (name, reader) }
        try reader.finishElement()
      default: break
      }
    }
    return nil
  }
}

private final class OpenDocumentSheet {
  private let reader: XMLReader
  private let archive: WorkbookArchive
  /// How many elements are open, from the table down through its groups of rows.
  private var depth = 1
  private var row = Sheet.Row(number: 0)
  private var repeatsLeft = 0
  private var isMergedDownTo = 0

  init(_ reader: XMLReader, archive: WorkbookArchive) { (self.reader, self.archive) = (reader, archive) }

  func next() throws -> Sheet.Row? {
    while repeatsLeft == 0 {
      guard depth > 0 else { return nil }
      guard let element = try reader.nextChild() else {
        depth -= 1
        continue
      }
      switch element.localName {
      case "table-row": try read(element)
      case "table-rows", "table-row-group", "table-header-rows": depth += 1
      default: try reader.finishElement()
      }
    }
    repeatsLeft -= 1
    row.number += 1
    return row
  }

  private func read(_ element: XMLReader.Element) throws {
    (row.cells, row.isHidden) = ([], (element["visibility"] ?? "visible") != "visible")
    var (column, size) = (0, 0)
    try reader.forEachChild { element in
      let end = min(Sheet.mostColumns, column + element.count("number-columns-repeated"))
      defer { column = end }
      guard element.localName == "table-cell" else { return try reader.finishElement() }
      var cell = try cell(element)
      cell.span = (element.count("number-columns-spanned"), element.count("number-rows-spanned"))
      guard !cell.isEmpty || cell.span != (1, 1) else { return }
      isMergedDownTo = max(isMergedDownTo, row.number + cell.span.rows)
      size += cell.value.size
      try archive.checkHeld(bytes: size)
      for column in column..<end {
        cell.column = column
        row.cells.append(cell)
      }
    }
    let count = element.count("number-rows-repeated")
    // A sheet often ends in a million empty rows.
    if row.cells.isEmpty, row.number >= isMergedDownTo { row.number += count } else { repeatsLeft = count }
  }

  private func cell(_ element: XMLReader.Element) throws -> Sheet.Cell {
    var (text, lineCount) = ("", 0)
    try reader.forEachChild { child in
      // The others are comments and drawings.
      guard child.localName == "p" || child.localName == "h" else { return try reader.finishElement() }
      if lineCount > 0 { text += "\n" }
      lineCount += 1
      try readLine(into: &text)
    }
    let types = element.attributes.filter { $0.name.hasSuffix(":value-type") }.map(\.value)
    if types.contains("error") || element["formula"] != nil && element["string-value"] == "" && text.hasPrefix("#") {
      return .error(text, column: 0)
    }
    let number = element["value"].flatMap { Double($0) }.flatMap { $0.isFinite ? $0 : nil }
    let date = element["date-value"]
    if lineCount == 0 {
      let stored = element["string-value"] ?? element["boolean-value"]?.uppercased() ?? date ?? element["time-value"]
      guard let shown = stored ?? number.map({ DecimalDigits($0).text }) else {
        return element["formula"] == nil ? Sheet.Cell(column: 0, value: .text("")) : .uncalculated(column: 0)
      }
      text = shown
    }
    if let day = date.flatMap({ try? CivilDate($0, order: nil) }) {
      return Sheet.Cell(column: 0, value: .formatted(text.trimmed, number: day.serialNumber, date: day))
    }
    return Sheet.Cell(column: 0, value: number.map { .formatted(text.trimmed, number: $0, date: nil) } ?? .text(text))
  }

  private func readLine(into text: inout String) throws {
    var depth = 1
    while depth > 0, let event = try reader.next() {
      switch event {
      case .text(let piece): text += piece
      case .end: depth -= 1
      case .start(let element):
        depth += 1
        switch element.localName {
        case "s": text += String(repeating: " ", count: element.count("c"))
        case "tab": text += "\t"
        case "line-break": text += "\n"
        case "annotation", "ruby-text":
          try reader.finishElement()
          depth -= 1
        default: break
        }
      }
      try archive.checkHeld(bytes: text.utf8.count)
    }
  }
}

extension XMLReader.Element {
  fileprivate func count(_ name: Substring) -> Int {
    (self[name].flatMap { Int($0) } ?? 1).clamped(to: 1...Sheet.mostRows)
  }
}
