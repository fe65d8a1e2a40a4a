import RiffleSyntax
import RiffleSystem

/// An `.xlsx` file: what its sheets share.
final class ExcelWorkbook: Workbook {
  let archive: WorkbookArchive
  private(set) var countsFrom1904 = false
  /// Programs that cannot calculate ask for this, and store 0 as every formula's result.
  private(set) var asksForCalculation = false
  private var sheets: [(name: String, part: String, isHidden: Bool)] = []
  /// The shared strings, end to end, which takes a fraction of the memory of an array of them.
  private var strings: (bytes: [UInt8], ends: [Int]) = ([], [0])
  /// The number format of each cell style.
  private var formatCodes: [String] = []
  private var formats: [Int: NumberFormat] = [:]

  /// Nil if the archive is not such a file.
  init?(_ archive: WorkbookArchive, dateOrder: CivilDate.Order?) throws {
    self.archive = archive
    guard let main = try relationships(of: "").first(where: { $0.kind == "officeDocument" })?.part,
      Path.fileExtension(of: main) == "xml"
    else { return nil }
    let (parts, elements) = (try relationships(of: main), try archive.elements(in: main))
    guard elements.first?.localName == "workbook" else { return nil }
    let worksheets = Dictionary(parts.filter { $0.kind == "worksheet" }.map { ($0.id, $0.part) }) { $1 }
    for element in elements {
      switch element.localName {
      case "workbookPr": countsFrom1904 = countsFrom1904 || element.isSet("date1904")
      case "calcPr": asksForCalculation = element.isSet("fullCalcOnLoad")
      case "sheet":
        guard let part = element["id"].flatMap({ worksheets[$0] }) else { break }
        sheets.append((Self.unescaped(element["name"] ?? ""), part, (element["state"] ?? "visible") != "visible"))
      default: break
      }
    }
    for (_, kind, part) in parts where archive.has(part) {
      if kind == "sharedStrings" { try readStrings(in: part) }
      if kind == "styles" { try readStyles(in: part, dateOrder: dateOrder) }
    }
  }

  func sheetNames() -> [String] { sheets.map(\.name) }

  func sheet(named name: String?) throws -> Sheet? {
    let key = name.map(ColumnNames.key)
    guard let found = sheets.first(where: { key == nil ? !$0.isHidden : ColumnNames.key(for: $0.name) == key }) else {
      return nil
    }
    return Sheet(name: found.name, next: try ExcelSheet(found.part, in: self).next)
  }

  func sharedString(at index: Int) -> String? {
    guard (0..<strings.ends.count - 1).contains(index) else { return nil }
    return String(bytes: strings.bytes[strings.ends[index]..<strings.ends[index + 1]])
  }

  func format(ofStyle index: Int) -> NumberFormat {
    guard formatCodes.indices.contains(index) else { return .general }
    if formats[index] == nil { formats[index] = NumberFormat(formatCodes[index]) }
    return formats[index] ?? .general
  }

  /// The text of the `si` or `is` that was started last: that of its runs, without their readings in kana.
  func richText(from reader: XMLReader) throws -> String {
    var text = ""
    func add(_ element: XMLReader.Element) throws {
      try reader.finishElement { piece in
        if element.localName == "t" { text += piece }
        try archive.checkHeld(bytes: text.utf8.count)
      }
    }
    try reader.forEachChild { child in child.localName == "r" ? try reader.forEachChild(add) : try add(child) }
    return Self.unescaped(text)
  }

  /// Excel writes what XML cannot hold as `_x000D_`, and an underscore that would be taken for that as `_x005F_`.
  static func unescaped(_ text: String) -> String {
    guard text.utf8.contains(where: { $0 == UInt8(ascii: "_") || $0 == 0x0D }) else { return text }
    var (rest, units) = (Array(text.utf16)[...], [UInt16]())
    while var unit = rest.popFirst() {
      if unit == 0x5F, rest.first == 0x78, rest.dropFirst(5).first == 0x5F,
        let code = UInt16(String(decoding: rest.dropFirst().prefix(4), as: UTF16.self), radix: 16)
      {
        (unit, rest) = (code, rest.dropFirst(6))
      }
      if unit == 0x0A, units.last == 0x0D { units.removeLast() }
      units.append(unit)
    }
    return String(decoding: units.map { $0 == 0x0D ? 0x0A : $0 }, as: UTF16.self)
  }

  /// The parts that a part refers to. Those of the whole file have no name.
  private func relationships(of part: String) throws -> [(id: String, kind: String, part: String)] {
    let folder = Path.parent(of: part)
    let list = Path.join(folder, "_rels/\(Path.name(of: part)).rels")
    return try (archive.has(list) ? archive.elements(in: list) : []).compactMap { element in
      guard let id = element["Id"], let type = element["Type"], let target = element["Target"] else { return nil }
      return (id, Path.name(of: type), String(Path.tidied(Path.join(folder, target)).trimmingPrefix("/")))
    }
  }

  private func readStrings(in part: String) throws {
    let reader = XMLReader(try archive.stream(part))
    _ = try reader.root()
    try reader.forEachChild { element in
      guard element.localName == "si" else { return try reader.finishElement() }
      strings.bytes += try richText(from: reader).utf8
      strings.ends.append(strings.bytes.count)
      try archive.checkHeld(bytes: strings.bytes.count + 8 * strings.ends.count)
    }
  }

  private func readStyles(in part: String, dateOrder: CivilDate.Order?) throws {
    let reader = XMLReader(try archive.stream(part))
    var (codes, numbers) = ([Int: String](), [Int]())
    _ = try reader.root()
    try reader.forEachChild { list in
      try reader.forEachChild { item in
        let number = item["numFmtId"].flatMap { Int($0) } ?? 0
        if list.localName == "numFmts" { codes[number] = item["formatCode"] }
        if list.localName == "cellXfs" { numbers.append(number) }
        try archive.checkHeld(bytes: 500 * (codes.count + numbers.count))
        try reader.finishElement()
      }
    }
    formatCodes = numbers.map { codes[$0] ?? NumberFormat.code(ofBuiltIn: $0, dateOrder: dateOrder) }
  }
}

extension XMLReader.Element {
  func isSet(_ name: Substring) -> Bool { self[name].map { $0 == "1" || $0 == "true" } ?? false }
}
