import RiffleCore
import TestSupport
import Testing

struct EncodingTests {
  private let scene = "canvas: {width: 200, height: 50}\ndata: rows.csv\ncard: {content: {id: t, text: 'é{{name}}'}}"

  /// The bytes are those of each encoding's own code chart.
  @Test(
    arguments: [
      ("shift_jis", [0x93, 0xFA, 0x96, 0x7B], "日本"), ("windows-1251", [0xC4, 0xE0], "Да"), ("MACINTOSH", [0x8E], "é"),
      ("windows-1255", [0xF9, 0xED], "שם"),
    ] as [(String, [UInt8], String)])
  func theNamedEncodingIsForTheDataAlone(name: String, bytes: [UInt8], text: String) throws {
    let scratch = try Scratch(["s.yaml": scene])
    try scratch.write(Array("name\r\n".utf8) + bytes, to: "rows.csv")
    let outcome = try scratch.riffle("inspect", "s.yaml", "--encoding", name, "--strict")
    #expect(outcome.output.contains("\"é\(text)\"") && outcome.errors.isEmpty)
  }

  @Test func aCharacterMayLieAcrossTwoPieces() throws {
    let scratch = try Scratch(["s.yaml": scene])
    let rows = [[UInt8]](repeating: [0x93, 0xFA, 0x0A], count: 50_000).joined()
    try scratch.write(Array("name\n".utf8) + rows + [0x96, 0x7B], to: "rows.csv")
    #expect(try scratch.riffle("inspect", "s.yaml", "--encoding", "sjis", "--row", "50001").output.contains("é本"))
  }

  @Test func wrongNamesAndWrongBytesAreErrors() throws {
    let scratch = try Scratch(["s.yaml": scene])
    try scratch.write(Array("name\n".utf8) + [0xE9, 0x0A], to: "rows.csv")
    for name in ["klingon", "ascii//IGNORE", ""] {
      #expect(try scratch.riffle("inspect", "s.yaml", "--encoding", name).errors.contains("--encoding cannot be"))
    }
    let outcome = try scratch.riffle("inspect", "s.yaml", "--encoding", "utf-8")
    #expect(outcome.status == 2 && outcome.errors.contains("rows.csv") && outcome.errors.contains("read as utf-8"))
  }
}
