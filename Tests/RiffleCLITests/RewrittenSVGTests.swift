import Riffle
import TestSupport
import Testing

/// An SVG that librsvg cannot draw as it is must come out right by every way of drawing it.
struct RewrittenSVGTests {
  private let scratch: Scratch

  /// The left half is lime by a variable, and the right half is blue for a reader of English.
  init() throws {
    scratch = try Scratch([
      "card.yaml": "{canvas: {width: 96, height: 48}, card: {content: {image: a.svg}}}",
      "a.svg": """
      <svg xmlns="http://www.w3.org/2000/svg" width="96" viewBox="0 0 2 1">
        <rect width="1" height="1" fill="var(--brand, lime)"/>
        <switch>
          <rect systemLanguage="de" x="1" width="1" height="1" fill="red"/>
          <rect systemLanguage="en" x="1" width="1" height="1" fill="blue"/>
        </switch>
      </svg>
      """,
    ])
  }

  private func expectBothHalves(in name: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let picture = try Bitmap(contentsOf: scratch.path(name))
    let halves = [1, 3].map { picture[picture.width * $0 / 4, picture.height / 2] }
    #expect(halves == [Color(hex: 0x00FF00), Color(hex: 0x0000FF)], sourceLocation: sourceLocation)
  }

  @Test func inAnyLocale() throws {
    try scratch.riffle("render", "card.yaml", "-o", "a.png", environment: ["LANGUAGE": "de", "LC_ALL": "de_DE.UTF-8"])
    try expectBothHalves(in: "a.png")
  }

  @Test func inTheServersChildProcess() throws {
    let server = try Serving(in: scratch, arguments: ["--templates", ".", "--no-queue"])
    try scratch.write(server.curl("/v1/templates/card.png").bytes, to: "a.png")
    try expectBothHalves(in: "a.png")
  }

  @Test func inAQueuedJob() throws {
    try scratch.riffle("queue", "add", "card.yaml", "-o", "a.png", "--queue", "queue.sqlite")
    try scratch.riffle("work", "--drain", "--queue", "queue.sqlite")
    try expectBothHalves(in: "a.png")
  }

  @Test func asVectorsInPDFAndSVG() throws {
    try scratch.riffle("render", "card.yaml", "-o", "a.pdf")
    try Subprocess.run(["pdftoppm", "-png", "-singlefile", "a.pdf", "page"], in: scratch.folder)
    try expectBothHalves(in: "page.png")
    #expect(
      try Subprocess.run(["pdfimages", "-list", "a.pdf"], in: scratch.folder).output.split(separator: "\n").count == 2)

    try scratch.riffle("render", "card.yaml", "-o", "out.svg")
    try scratch.write("{canvas: {width: 96, height: 48}, card: {content: {image: out.svg}}}", to: "again.yaml")
    try scratch.riffle("render", "again.yaml", "-o", "again.png")
    try expectBothHalves(in: "again.png")
  }
}
