import RiffleCore
import RiffleSystem

/// A spreadsheet file, whose sheets are read a row at a time.
protocol Workbook: AnyObject {
  /// Starts a pass over a sheet, by default the first that is not hidden. Nil if there is no such sheet.
  func sheet(named name: String?) throws -> Sheet?
  func sheetNames() throws -> [String]
}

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

/// The zip archive that holds a workbook's XML.
struct WorkbookArchive {
  private let archive: ZipArchive
  private let limits: Limits
  private let packedSize: Int

  /// Opens the workbook of the kind that the archive holds, whatever its extension says.
  static func open(_ source: DataSource) throws -> any Workbook {
    let bytes = try source.files.contents(of: source.path, within: .sceneBytes, of: source.limits)
    let saveAgain = "open it in a spreadsheet program, and save it as .xlsx or .ods"
    let encrypted = RiffleError.input("the workbook is encrypted", remedy: "save a copy with no password")
    if bytes.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
      guard bytes.firstRange(of: "EncryptedPackage".utf8.flatMap { [$0, 0] }) == nil else { throw encrypted }
      throw RiffleError.input(
        "the workbook is in Excel's old .xls format, which Riffle does not read", remedy: saveAgain)
    }
    guard let zip = try ZipArchive(bytes) else {
      throw RiffleError.input(
        bytes.starts(with: "PK".utf8) ? "the workbook is damaged or cut short" : "the file is not a workbook",
        remedy: "\(saveAgain); if it is text, name it .csv")
    }
    let archive = WorkbookArchive(archive: zip, limits: source.limits, packedSize: bytes.count)
    if archive.has("META-INF/manifest.xml"),
      try archive.elements(in: "META-INF/manifest.xml").contains(where: { $0.localName == "encryption-data" })
    {
      throw encrypted
    }
    if archive.has("content.xml") { return OpenDocumentWorkbook(archive) }
    guard let workbook = try ExcelWorkbook(archive, dateOrder: source.options.dateOrder) else {
      throw RiffleError.input("the file is not a workbook that Riffle reads", remedy: saveAgain)
    }
    return workbook
  }

  func has(_ name: String) -> Bool { archive.size(of: name) != nil }

  /// Real sheets pack to a tenth or a hundredth of their size. A bomb packs to a thousandth.
  func stream(_ name: String) throws -> any ByteStream {
    let size = archive.size(of: name) ?? 0
    try limits.check(
      .sceneBytes, size / 300 > packedSize ? size : size / 16,
      of: "\(size / 300 > packedSize ? "" : "a sixteenth of ")\(name.quoted), once unzipped,")
    return try archive.open(name)
  }

  /// The start tags of a small part.
  func elements(in name: String) throws -> [XMLReader.Element] {
    try limits.check(.sceneBytes, archive.size(of: name) ?? 0, of: "\(name.quoted), once unzipped,")
    let reader = XMLReader(try stream(name))
    var elements: [XMLReader.Element] = []
    while let element = try reader.root() {
      elements.append(element)
      try limits.check(.sceneBytes, elements.count * 100, of: "\(name.quoted), once it is read,")
    }
    return elements
  }

  /// Throws if text that is held in memory has grown too long.
  func checkHeld(bytes: Int) throws { try limits.check(.sceneBytes, bytes / 4, of: "a quarter of the workbook's text") }
}

extension XMLReader {
  /// Calls `body` with each child of the element that was started last. `body` must read that child to its end.
  func forEachChild(_ body: (Element) throws -> Void) throws {
    while let child = try nextChild() { try body(child) }
  }

  /// The next child of the current element, or nil at its end.
  func nextChild() throws -> Element? {
    while let event = try next() {
      switch event {
      case .start(let element): return element
      case .end: return nil
      case .text: break
      }
    }
    return nil
  }

  /// Reads the current element to its end, and hands over each piece of text in it.
  func finishElement(text: (String) throws -> Void = { _ in }) throws {
    var depth = 1
    while depth > 0, let event = try next() {
      switch event {
      case .start: depth += 1
      case .end: depth -= 1
      case .text(let piece): try text(piece)
      }
    }
  }
}
