import Riffle
import TestSupport
import Testing

struct PrintRouteTests {
  private let deck = """
    data: [{n: One}, {n: Two}, {n: Three}]
    card: {width: 60, height: 40, bleed: 5, content: {text: '{{n}}'}, back: {background: blue}}
    pages: {home: {size: [200, 100], columns: 2, rows: 1, backs: duplex}}
    """

  private func words(in pdf: [UInt8]) throws -> [[Substring]] {
    let scratch = try Scratch()
    let text = try Subprocess.run(["pdftotext", "-layout", scratch.write(pdf, to: "a.pdf"), "-"]).output
    return text.split(separator: "\u{C}", omittingEmptySubsequences: false).dropLast().map {
      $0.split(whereSeparator: \.isWhitespace)
    }
  }

  @Test func aPDFHoldsEveryRow() throws {
    let site = try Site(["templates/deck.yaml": deck])
    for response in [
      try site.post("/v1/render?format=pdf&pages=home", deck), try site.get("/v1/templates/deck.pdf?pages=home"),
    ] {
      #expect(response.headers["content-type"] == "application/pdf")
      #expect(try words(in: response.body) == [["One", "Two"], [], ["Three"], []])
    }
    #expect(try words(in: site.get("/v1/templates/deck.pdf?row=2&face=front").body) == [["Two"]])
  }

  @Test func aFaceCanBeTrimmedOrVectors() throws {
    let site = try Site(["templates/deck.yaml": deck])
    #expect(
      try site.get("/v1/templates/deck.png?face=back&trim=true").picture() == Bitmap(width: 60, height: 40, fill: .blue)
    )
    #expect(try site.get("/v1/templates/deck.svg?row=3").headers["content-type"] == "image/svg+xml")
  }
}
