import Riffle
import TestSupport
import Testing

/// Bleed, faces and pages, as pictures.
struct PrintTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func render(_ scene: String, _ flags: String) throws -> Subprocess.Outcome {
    try scratch.write(scene, to: "s.yaml")
    return try scratch.run(line: "riffle render s.yaml \(flags)")
  }

  private func picture(_ name: String) throws -> Bitmap { try Bitmap(contentsOf: scratch.path(name)) }

  @Test(arguments: [
    ("a.png", 1, "825 1125 300 300"), ("a.jpg", 1, "825 1125 300 300"), ("a.png", 2, "1650 2250 600 600"),
  ])
  func aPokerCardSaysItsResolution(name: String, scale: Int, expected: String) throws {
    _ = try render(
      "dpi: 300\ncard: {width: 2.5in, height: 3.5in, bleed: 0.125in, background: red}", "--scale \(scale) -o \(name)")
    let script =
      "import sys; from PIL import Image; i = Image.open(sys.argv[1]); print(*i.size, *map(round, i.info['dpi']))"
    #expect(try Subprocess.run(["/usr/bin/python3", "-c", script, scratch.path(name)]).output == expected + "\n")
  }

  private let bled = """
    card:
      width: 40
      height: 60
      bleed: 5
      borderRadius: 8
      footer: {height: 10, background: blue}
      content:
        background: red
        children: [{id: tab, position: absolute, left: -3, top: 20, width: 6, height: 4, background: black}]
      back: {background: "linear-gradient(white, black)"}
    """

  @Test func slotsRunOnIntoTheBleedAndLayoutStaysInTheCard() throws {
    #expect(try render(bled, "-o a.png").status == 0)
    let card = try picture("a.png")
    #expect(card.width == 50 && card.height == 70)
    #expect([card[0, 0], card[49, 54], card[0, 55], card[49, 69]] == [.red, .red, .blue, .blue])
    #expect([card[1, 26], card[2, 26], card[7, 26], card[8, 26]] == [.red, .black, .black, .red])
    #expect(try scratch.riffle("inspect", "s.yaml").output.contains("[-3, 20, 6, 4]"))
  }

  @Test func aTrimmedCardIsTheMiddleOfTheSamePicture() throws {
    _ = try (render(bled, "--face both -o whole"), render(bled, "--face back --trim -o cut.png"))
    #expect(try scratch.entries("whole") == ["0001-back.png", "0001-front.png"])
    let (whole, cut) = (try picture("whole/0001-back.png"), try picture("cut.png"))
    #expect(cut.width == 40 && cut.height == 60 && cut[0, 0] == .transparent)
    #expect((0..<60).allSatisfy { cut[20, $0] == whole[25, $0 + 5] })
  }

  @Test func onACanvasACardIsTrimmed() throws {
    _ = try render("canvas: {width: 60, height: 80}\n" + bled, "-o a.png")
    #expect(try [picture("a.png")[9, 40], picture("a.png")[10, 40]] == [.transparent, .red])
  }

  @Test func aBorderRunsOnIntoTheBleed() throws {
    _ = try render("card: {width: 40, height: 60, bleed: 5, background: red, border: 2 blue}", "-o a.png")
    #expect(
      try [0, 6, 7, 42, 43, 49].map { try picture("a.png")[$0, 30] } == [.blue, .blue, .red, .red, .blue, .blue])
  }

  @Test func guidesShowBothLines() throws {
    _ = try render("card: {width: 40, height: 60, bleed: 5, safe: 4, background: black}", "--guides -o a.png")
    let colors = try [4, 5, 9, 12].map { try picture("a.png")[$0, 30] }
    #expect(colors == [.black, Color(hex: 0xFF0040), Color(hex: 0x0080FF), .black])
  }

  @Test(arguments: [(10, 50, ""), (4, 50, "outside the safe area"), (10, 24, "would print at 144 dpi")])
  func warnings(padding: Int, photo: Int, expected: String) throws {
    try scratch.write(Bitmap(width: photo, height: photo, fill: .red).png(), to: "p.png")
    let views = "[{text: Hi}, {image: p.png, width: 50, height: 50}]"
    let scene =
      "dpi: 300\ncard: {width: 100, height: 100, safe: 10, content: {padding: \(padding), children: \(views)}}"
    let outcome = try render(scene, "--strict -o a.png")
    #expect(expected.isEmpty ? outcome.status == 0 : outcome.status == 2 && outcome.errors.contains(expected))
  }

  private func deck(_ layout: String, width: String = "30") -> String {
    """
    data: [{c: red}, {c: lime}, {c: blue, w: 31}, {c: black}, {c: yellow}]
    card: {width: '\(width)', height: 41, bleed: 3, content: {background: '{{c}}'}, back: {background: '{{c}}'}}
    pages: {p: \(layout)}
    """
  }

  @Test func aSheetForATableHasEqualCellsFromTheTopLeft() throws {
    #expect(try render(deck("{columns: 2, rows: 2, backs: separate, maxSide: 60}"), "--pages p -o t").status == 0)
    #expect(try scratch.entries("t") == ["p-01-back.png", "p-01-front.png", "p-02-back.png", "p-02-front.png"])
    let (first, last) = (try picture("t/p-01-back.png"), try picture("t/p-02-front.png"))
    #expect(first.width == 44 && first.height == 60 && last.bounds == first.bounds)
    #expect(
      [first[21, 29], first[22, 29], first[21, 30], first[43, 59]] == [.red, Color(hex: 0x00FF00), .blue, .black])
    #expect([last[0, 0], last[22, 0], last[0, 30]] == [Color(hex: 0xFFFF00), .transparent, .transparent])
  }

  @Test(arguments: ["", ", gap: 7", ", bleed: true"])
  func cropMarksAreInLineWithTheCutsAndCrossNoCard(options: String) throws {
    let scene = deck("{size: [120, 160], columns: 2, rows: 2, marks: true\(options)}").replacing("'{{c}}'", with: "red")
    _ = try render(scene, "--pages p -o t")
    let page = try picture("t/p-01.png")
    let (reds, blacks) =
      ([Color.red, .black].map { color in page.pixels.indices.filter { page.pixels[$0] == color.premultiplied } }).pair
    let (bleed, gap) = (options.contains("bleed") ? 3 : 0, options.contains("gap") ? 7 : 0)
    #expect(reds.count == 4 * (30 + 2 * bleed) * (41 + 2 * bleed))
    let (left, top) = (reds[0] % 120, reds[0] / 120)
    let cuts = Set([0, 30, 30 + 2 * bleed + gap, 60 + 2 * bleed + gap].map { left + bleed + $0 })
    let marked = Set(blacks.filter { $0 / 120 < top - 1 }.map { $0 % 120 })
    #expect(marked.count == cuts.count && marked.allSatisfy { cuts.contains($0) || cuts.contains($0 + 1) })
  }

  @Test(arguments: [
    ("{size: [20mm, 30mm]}", "50", "-o a.pdf", "13.2 × 10.8 mm, and a page of 20 × 30 mm has room for 10 × 20 mm"),
    ("{size: A4, columns: 99, rows: 1}", "30", "-o a.pdf", "99 × 1 cards"), ("{gap: 1}", "30", "-o a.pdf", "no size"),
    ("{size: A4}", "{{w | 30}}", "-o a.pdf", "row 3: the card is 31 × 41"),
    ("{size: A4}", "30", "-o a.gif", "cannot be gif"),
    ("{size: A4}", "30", "--pages q -o a.pdf", "no page layout \"q\""),
    ("{size: A4}", "30", "--set c=nope -o a.pdf", "needs a colour"),
  ])
  func faultsWriteNothing(layout: String, width: String, flags: String, message: String) throws {
    let outcome = try render(deck(layout, width: width), "--pages p " + flags)
    #expect(outcome.status == 2 && outcome.errors.contains(message), "\(outcome.errors)")
    #expect(try scratch.entries() == ["s.yaml"])
  }

  @Test(arguments: ["--pages p", "--trim"]) func aBadRowFailsAPDF(flags: String) throws {
    let outcome = try render(deck("{size: A4}").replacing("black", with: "blakc"), flags + " -o a.pdf")
    #expect(try outcome.status == 2 && outcome.errors.contains("row 4") && scratch.entries() == ["s.yaml"])
  }

  @Test func theQueueWritesWhatRenderDoes() throws {
    let scene = deck("{size: [120, 160], columns: 2, rows: 1, backs: duplex}")
    _ = try (render(scene, "--pages p -o direct/"), render(scene, "--pages p -o direct/a.pdf"))
    try scratch.riffle("queue", "add", "s.yaml", "--pages", "p", "-o", "queued/", "--chunk", "4")
    try scratch.riffle("queue", "add", "s.yaml", "--pages", "p", "-o", "queued/a.pdf")
    try scratch.riffle("work", "--drain")
    #expect(try scratch.entries("queued").count == 7 && scratch.entries("queued") == scratch.entries("direct"))
    for name in try scratch.entries("direct") {
      #expect(try scratch.bytes("queued/\(name)") == scratch.bytes("direct/\(name)"))
    }
  }

  @Test func swiftCanPrintACard() throws {
    var card = Card(width: 40, height: 60, background: .red, borderRadius: 9) {}
    (card.bleed, card.safe) = (5, 5)
    #expect(try Renderer().image(of: Scene(card: card)) == Bitmap(width: 50, height: 70, fill: .red))
    #expect(try Renderer().image(of: Scene(card: card, trimmed: true))[0, 0] == .transparent)
    try Renderer().write(Scene(card: card), to: scratch.path("a.pdf"))
    #expect(try Subprocess.run(["pdfinfo", scratch.path("a.pdf")]).output.contains("37.5 x 52.5 pts"))
    #expect(throws: RiffleError.self) { try Renderer().image(of: Scene(card: Card())) }
  }
}

extension Array {
  fileprivate var pair: (Element, Element) { (self[0], self[1]) }
}
