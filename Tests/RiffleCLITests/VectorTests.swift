import Riffle
import TestSupport
import Testing

/// PDF and SVG, as Poppler, qpdf and an XML parser read them.
struct VectorTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @discardableResult
  private func run(_ line: String) throws -> String {
    let outcome = try scratch.run(line: line)
    #expect(outcome.status == 0, "\(line): \(outcome.errors)")
    return outcome.output
  }

  @Test func textCanBeSearched() throws {
    let texts = ["An official difficulty", "مرحبا بالعالم", "שלום עולם", "日本語", "Fox 🦊", "<b>R&D</b>", "Zoë"]
    let rows = texts.map { "{t: '\($0)'}" }.joined(separator: ", ")
    let view = "{text: '{{t}}', fontFamily: Noto Serif, fontSize: 20, textShadow: 0 1px 2px red}"
    try scratch.write("data: [\(rows)]\ncard: {width: 300, height: 40, content: \(view)}", to: "s.yaml")
    try run("riffle render s.yaml -o a.pdf")
    try run("qpdf --check a.pdf")
    let pages = try run("pdftotext a.pdf -").split(separator: "\u{C}").map { page in
      String(page.unicodeScalars.filter { !$0.properties.isBidiControl }).split(whereSeparator: \.isWhitespace).joined(
        separator: " ")
    }
    #expect(pages == texts)
    #expect(
      try run("pdffonts a.pdf").split(separator: "\n").contains {
        $0.contains("+NotoSerif") && $0.contains("yes yes yes")
      })

    try run("riffle render s.yaml --format svg -o svg")
    for (index, text) in texts.enumerated() {
      let file = try scratch.bytes("svg/000\(index + 1).svg")
      #expect(XMLReader.texts(of: "text", in: file).joined().sorted() == text.sorted())
    }
  }

  @Test func aPDFHasAPageForEachRowAndFaceWithItsBoxes() throws {
    let card = "{width: 2.5in, height: 3.5in, bleed: 0.125in, content: {text: 'F{{n}}'}, back: {text: 'B{{n}}'}}"
    try scratch.write("dpi: 300\ndata: [{n: 1}, {n: 2}]\ncard: \(card)", to: "s.yaml")
    try run("riffle render s.yaml -o a.pdf")
    try run("qpdf --check a.pdf")
    #expect(try run("pdftotext a.pdf -").split(whereSeparator: \.isWhitespace) == ["F1", "B1", "F2", "B2"])
    let boxes = try run("pdfinfo -box -f 4 -l 4 a.pdf").split(whereSeparator: \.isWhitespace).joined(separator: " ")
    #expect(boxes.contains("BleedBox: 0.00 0.00 198.00 270.00") && boxes.contains("TrimBox: 9.00 9.00 189.00 261.00"))
    try run("riffle render s.yaml --face back -o a.pdf")
    #expect(try run("pdftotext a.pdf -").split(whereSeparator: \.isWhitespace) == ["B1", "B2"])
  }

  private func writePhotoDeck() throws {
    try run("convert -size 64x48 gradient:red-blue photo.jpg")
    try run("convert -size 32x24 gradient:none-green logo.png")
    try scratch.write(
      #"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>"#, to: "art.svg")
    let views =
      "[{image: photo.jpg, height: '{{n}}0'}, {image: logo.png, height: 9}, {image: art.svg, height: 9}, {text: '{{n}}'}]"
    let card = "{width: 60, height: 90, content: {background: 'linear-gradient(red, blue)', children: \(views)}}"
    try scratch.write("data: [{n: 1}, {n: 2}, {n: 3}]\ncard: \(card)", to: "s.yaml")
  }

  @Test func onlyPhotosArePixelsAndEachIsStoredOnce() throws {
    try writePhotoDeck()
    try run("riffle render s.yaml -o a.pdf")
    let images = try run("pdfimages -list a.pdf").split(separator: "\n").dropFirst(2).map { $0.split(separator: " ") }
    #expect(images.count { $0[2] == "image" } == 6 && Set(images.map { $0[10] }).count == 2)
    try run("pdfimages -j -l 1 a.pdf out")
    #expect(try scratch.bytes("out-000.jpg") == scratch.bytes("photo.jpg"))
  }

  @Test func theSameInputGivesTheSameBytes() throws {
    try writePhotoDeck()
    for threads in [1, 3] {
      try run("riffle render s.yaml -j \(threads) -o \(threads).pdf")
      try run("riffle render s.yaml -j \(threads) --format svg -o svg\(threads)")
    }
    try run("riffle render s.yaml --row 3 -o alone.svg")
    #expect(try scratch.bytes("1.pdf") == scratch.bytes("3.pdf") && !run("pdfinfo 1.pdf").contains("Date"))
    #expect(try Set(["svg1/0003.svg", "svg3/0003.svg", "alone.svg"].map(scratch.bytes)).count == 1)
  }

  /// Each card has a colour of its own on both faces, with a black band along its top.
  @Test(
    arguments: ["A4", "Letter"], ["", ", landscape: true", ", flip: short", ", landscape: true, flip: short, gap: 2mm"])
  func everyBackLiesBehindItsFront(paper: String, options: String) throws {
    let colors = (1...11).map { "{c: 'rgb(\($0 * 20), 0, 255)'}" }.joined(separator: ", ")
    let face = "{background: '{{c}}', children: [{height: 10mm, background: black}]}"
    let scene = """
      dpi: 300
      data: [\(colors)]
      card: {width: 63mm, height: 88mm, content: \(face), back: \(face)}
      pages: {home: {size: \(paper), backs: duplex\(options)}}
      """
    try scratch.write(scene, to: "s.yaml")
    try run("riffle render s.yaml --pages home -o a.pdf")
    // One pixel is 0.1 mm.
    try run("pdftoppm -r 254 -aaVector no a.pdf page")
    let turnsSideways = options.contains("landscape") == options.contains("short")
    let gaps = try run("/usr/bin/python3 \(Locations.fixture("duplex_gaps.py")) \(turnsSideways ? "sideways" : "over")")
    let pixels = gaps.split(separator: "\n").compactMap { Int($0) }
    #expect(pixels.count == 11 && pixels.allSatisfy { $0 <= 1 }, "\(gaps)")
  }
}
