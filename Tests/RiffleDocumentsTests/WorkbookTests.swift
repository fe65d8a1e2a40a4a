import FoundationEssentials
import RiffleCore
import RiffleDocuments
import RiffleSystem
import TestSupport
import Testing

/// `Fixtures/Workbooks/make.py` wrote the workbooks, and stored what LibreOffice shows for them.
@Suite struct WorkbookTests {
  private static func fixture(_ name: String) throws -> [UInt8] {
    try Disk.read("\(Locations.project)/Tests/RiffleDocumentsTests/Fixtures/Workbooks/\(name)")
  }

  private func sample(_ bytes: [UInt8], named name: String = "b.xlsx", text: String, options: String = "") -> Sample {
    var sample = Sample("data: {file: \(name), \(options)}\ncard: {content: {text: \"\(text)\"}}")
    sample.files[name] = bytes
    return sample
  }

  private func sample(_ name: String, text: String, options: String = "") throws -> Sample {
    sample(try Self.fixture(name), named: name, text: text, options: options)
  }

  /// Where LibreOffice drops a minus sign, gives up, rounds in binary or pads an exponent, Riffle does not.
  private static let departures = [
    #"-1 as [=1]0" card";0" cards""#: "-1 cards", #"-1234.567 as [=1]0" card";0" cards""#: "-1235 cards",
    #"-1 as [>=1000]#,##0,"k";0"#: "-1", #"-1234.567 as [>=1000]#,##0,"k";0"#: "-1235",
    "5551234567 as # ?/?": "5551234567", "5551234567 as # ??/??": "5551234567", "5551234567 as # ?/8": "5551234567",
    "5551234567 as ?/?": "5551234567/1", "1.005 as 0%": "101%", "1.5e+20 as General": "1.5E+20",
  ]

  @Test(arguments: [
    "formats-openpyxl.xlsx", "formats-libreoffice.xlsx", "formats-libreoffice.ods", "dates-1904.xlsx", "dates-iso.xlsx",
  ])
  func cellsAreWhatLibreOfficeShows(name: String) throws {
    let shown = try JSONDecoder().decode([[String]].self, from: Data(Self.fixture(name + ".json")))
    let texts = try sample(name, text: "{{value}}").texts()
    try #require(texts.count == shown.count && shown.count >= 9)
    for (text, pair) in zip(texts, shown) {
      // OpenDocument has no format for a month's initial, so LibreOffice stores "M" and shows "Mar" on opening it again.
      let stored = pair[0].hasSuffix("as mmmmm") ? String(pair[1].prefix(1)) : pair[1]
      #expect(text == (name.hasSuffix("xlsx") ? Self.departures[pair[0]] ?? pair[1] : stored), "\(pair[0])")
    }
  }

  @Test(arguments: ["formats-openpyxl.xlsx", "formats-libreoffice.ods"])
  func expressionsSeeTheNumberBehindTheText(name: String) throws {
    let price = try sample(name, text: "{{value}} {{= value * 2}}", options: #"where: "case == '1234.5 as #,##0'""#)
    #expect(try price.texts() == ["1,235 2469"])
    let day = try sample(name, text: "{{= date(value)}}", options: #"where: "contains(case, '00:00:00 as dd/mm')""#)
    #expect(try day.texts() == ["2 March 2026"])
  }

  @Test(arguments: ["layout-libreoffice.xlsx", "layout-libreoffice.ods"])
  func sheetsAsPeopleKeepThem(name: String) throws {
    let text = "{{$sheet}} {{name}} {{faction}} {{cost}}"
    let creatures = ["Imp fire 1", "Drake fire 3", "Eel water 2", "Eel water 2"].map { "Creatures \($0)" } + ["!11"]
    let first = try sample(name, text: text)
    #expect(try first.texts() == creatures)
    first.expectError("the cell C11 of the sheet \"Creatures\" holds the error #DIV/0!", "row 5")
    #expect(
      try first.document().warnings.map(\.location?.line) == [3, 7, 8], "the title, the hidden row and the heading")
    #expect(
      try sample(name, text: text, options: "sheets: [spells, Creatures]").texts() == [
        "Spells Bolt  4", "Spells Free  ",
      ] + creatures)
    #expect(
      try sample(name, text: "{{name}}", options: "hidden: true").texts() == [
        "Imp", "Drake", "Cut", "Eel", "Eel", "Bad",
      ])
    try sample(name, text: text, options: "sheets: Spels").expectError("did you mean \"Spells\"?")
    try sample(name, text: "{{title}}").expectError("has none of the scene's columns", "\"Spells\"")
  }

  @Test func aFormulaWithNoStoredResultFailsItsRow() throws {
    let layout = try sample("layout-openpyxl.xlsx", text: "{{cost}}")
    #expect(try layout.texts() == ["1", "!5", "2", "2", "!11"])
    layout.expectError("the cell C5 of the sheet \"Creatures\" has a formula with no stored result")
    #expect(try sample("inline.xlsx", text: "{{value}}").texts() == ["a\u{1}b _x0041_", "!3"])
  }

  @Test func aSlipInOneSheetsHeaderGetsANote() throws {
    let tables = [("a", "attack"), ("b", "atack")].map { name, column in
      let rows = [column, "1"].map { "<table-row><table-cell><p>\($0)</p></table-cell></table-row>" }
      return "<table name='\(name)'>\(rows.joined())</table>"
    }
    let book = try ZipArchive.bytes(of: ["content.xml": Array("<d>\(tables.joined())</d>".utf8)])
    let warnings = try sample(book, text: "{{attack}}", options: "sheets: [a, b]").document().warnings
    #expect(warnings.map(\.remedy) == ["is \"atack\" meant?"])
  }

  @Test func otherFilesGetAClearError() throws {
    let compound: [UInt8] = [0xD0, 0xCF, 0x11, 0xE0, 0xA1, 0xB1, 0x1A, 0xE1]
    let locked = ["META-INF/manifest.xml": Array("<m><m:encryption-data/></m>".utf8), "content.xml": [1, 2]]
    for (bytes, message) in [
      (compound, "old .xls"), (compound + "EncryptedPackage".utf8.flatMap { [$0, 0] }, "is encrypted"),
      (try ZipArchive.bytes(of: locked), "is encrypted"), (Array("a,b\n1,2\n".utf8), "not a workbook"),
      (try ZipArchive.bytes(of: ["a.txt": []]), "not a workbook"),
      (try Self.fixture("inline.xlsx").dropLast(100), "cut short"),
    ] as [([UInt8], String)] {
      sample(bytes, text: "{{a}}").expectError(message, "b.xlsx")
    }
  }

  @Test func whatUnzipsOrRepeatsWithoutEndIsRefused() throws {
    let script = """
      import io, sys, zipfile
      with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
          archive.writestr("content.xml", "<a>" + "<b/>" * 9_000_000 + "</a>")
      print(*data.getvalue())
      """
    let bomb = try Subprocess.run(["/usr/bin/python3", "-c", script]).output.split(whereSeparator: \.isWhitespace)
    sample(bomb.compactMap { UInt8($0) }, text: "{{a}}").expectError("once unzipped, is past the limit")
    let content = """
      <d><table name="s"><table-row><table-cell><p>a</p></table-cell></table-row><table-row number-rows-repeated="999999">
      <table-cell number-columns-repeated="9999"><p>x</p></table-cell></table-row></table></d>
      """
    var repeated = sample(try ZipArchive.bytes(of: ["content.xml": Array(content.utf8)]), text: "{{a}}")
    repeated.limits.rows = 1000
    repeated.expectError("past the limit")
  }
}
