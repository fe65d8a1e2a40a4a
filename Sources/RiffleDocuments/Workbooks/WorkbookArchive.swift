import RiffleCore
import RiffleSystem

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
