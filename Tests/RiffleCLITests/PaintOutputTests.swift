import Riffle
import RiffleCodecs
import RiffleSystem
import TestSupport
import Testing

/// All the cases of `paint_cases.yaml` on one card, in each back end.
struct PaintOutputTests {
  private static let columns = 12
  private let scratch: Scratch

  init() throws {
    let (width, height) = (PaintCase.width, PaintCase.height)
    let cells = PaintCase.all.map { "{width: \(width), height: \(height), clip: true, isolation: isolate, \($0.cell)}" }
    let size = "width: \(Self.columns * width), height: \((cells.count / Self.columns + 1) * height)"
    let content = "{flexFlow: row wrap, alignContent: flex-start, children: [\(cells.joined(separator: ", "))]}"
    scratch = try Scratch(["s.yaml": "card: {\(size), content: \(content)}"])
  }

  private func run(_ line: String, environment: [String: String] = [:]) throws {
    let outcome = try scratch.run(line: line, environment: environment)
    try #require(outcome.status == 0, "\(line): \(outcome.errors)")
  }

  @Test(arguments: ["png", "webp"]) func everyCPUGivesTheSameBytes(format: String) throws {
    try run("riffle render s.yaml -o wide.\(format)")
    try run("riffle render s.yaml -o baseline.\(format)", environment: ["RIFFLE_BASELINE_CPU": "1"])
    #expect(try scratch.bytes("wide.\(format)") == scratch.bytes("baseline.\(format)"))
  }

  /// Poppler draws the PDF, and librsvg the SVG.
  @Test(arguments: ["pdf", "svg"]) func vectorsLookAsChromiumsPicturesDo(format: String) throws {
    try run("riffle render s.yaml -o a.\(format)")
    try scratch.write(
      "canvas: {width: \(Self.columns * PaintCase.width), height: \((PaintCase.all.count / Self.columns + 1) * PaintCase.height), image: a.svg}\ncard: {}",
      to: "svg.yaml")
    try run(format == "pdf" ? "pdftocairo -png -r 96 -singlefile a.pdf a" : "riffle render svg.yaml -o a.png")
    let sheet = try ImageDecoder.decode(scratch.bytes("a.png"), limits: Limits())
    for (index, example) in PaintCase.all.enumerated() {
      let theirs = try ImageDecoder.decode(Disk.read(example.picturePath), limits: Limits())
      let ours = sheet.cropped(
        to: theirs.bounds.offset(x: index % Self.columns * theirs.width, y: index / Self.columns * theirs.height))
      #expect(ours.strayPixels(against: theirs, levels: 32) <= 40, "\(example)")
      #expect(ours.meanDifference(from: theirs) <= 4, "\(example)")
    }
  }
}
