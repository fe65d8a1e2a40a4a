import Riffle
import RiffleDocuments
import RiffleSystem
import TestSupport
import Testing

/// What the pictures from Chromium do not show of fonts: messages, fallback, cells and loading.
struct FontTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: ["Drawn", "Looped", "Nested"]) func aGlyphThatCannotBeDrawnFallsBack(family: String) throws {
    try scratch.makeFonts("broken")
    let prepared = try scratch.prepared(view: "{text: a, fontSize: 40, fontFamily: \(family)}", fonts: "[broken]")
    let (ink, inter) = (try prepared.picture(at: 0), try scratch.picture(of: "{text: a, fontSize: 40}"))
    #expect(ink.coverage == inter.coverage && inter.coverage > 100)
    #expect(prepared.warnings.map(\.severity) == [.warning])
    #expect(
      prepared.warnings.first?.message.contains("\(family).ttf\" has glyphs that are damaged or only in SVG") == true)
  }

  @Test func noDamageToAPaintTableTraps() throws {
    try scratch.makeFonts("paints")
    let font = try scratch.bytes("paints/paints.ttf")
    let entry = try #require(font.firstRange(of: Array("COLR".utf8))).lowerBound
    func number(at offset: Int) -> Int { font[offset..<offset + 4].reduce(0) { $0 << 8 | Int($1) } }
    let (start, length) = (number(at: entry + 8), number(at: entry + 12))
    var (random, pictures) = (SeededRandom(seed: 13), Set<[UInt32]>())
    for round in 0..<40 {
      var damaged = font
      for _ in 0..<12 {
        damaged[start + .random(in: 2..<length, using: &random)] = .random(in: 0...255, using: &random)
      }
      try scratch.write(damaged, to: "\(round).ttf")
      let view = "{text: abcdefghijklmnopqrstuvwxyz, fontFamily: Paints, fontSize: 8, fontVariationSettings: MOVE 50}"
      pictures.insert(try scratch.prepared(view: view, fonts: "[\(round).ttf]").picture(at: 0).pixels)
    }
    #expect(pictures.count > 20)
  }

  @Test func aCharacterThatOnlyAnotherWeightHasComesFromItWithANote() throws {
    try scratch.makeFonts("subsets")
    let prepared = try scratch.prepared(view: "{text: Ж, fontFamily: Shard, fontWeight: 700}", fonts: "[subsets]")
    #expect(try prepared.messages().first?.contains("cyrillic.woff2\", which has another weight") == true)
    #expect(prepared.warnings.map(\.severity) == [.note] && Set(prepared.fonts.values) == ["Shard"])
  }

  @Test func aDescribedFontHasASwiftSpelling() throws {
    try scratch.makeFonts("names")
    let keys = try scratch.prepared(view: "{text: Hi, fontFamily: Brand Medium}", fonts: "[names]")
    var scene = Scene(
      size: Size(width: 100, height: 100), cards: [Card { Text("Hi").fontFamily("Mine").fontWeight(800) }])
    scene.fontFiles = [FontFile(scratch.path("names/BrandMedium.ttf"), family: "Mine", weight: 800)]
    #expect(try Renderer().image(of: scene) == keys.picture(at: 0))
    scene.fontFiles[0].weight = 0
    #expect(throws: RiffleError.self) { try Renderer().image(of: scene) }
  }

  @Test(arguments: [
    ("{family: A}", "has no file"), ("{file: a.ttf, name: A}", "use `family`"), ("{file: a.ttf, weight: 0}", "weight"),
  ])
  func aBadEntryIsAnError(entry: String, part: String) {
    let error = #expect(throws: RiffleError.self) { try scratch.prepared(view: "{text: a}", fonts: "[\(entry)]") }
    #expect(error?.description.contains(part) == true)
  }

  /// Unicode's East Asian Width gives a wide character two cells and any other one. A cell is half an em.
  @Test(arguments: ["abcdefghi", "Приветмир", "it’s—“ok”", "ŁódźŁódźŁ", "αβγ±×→─│…", "日本語かa"], [400, 700])
  func monospacedCharactersFillWholeCells(text: String, weight: Int) throws {
    let view = "{id: t, text: '\(text)', fontFamily: monospace, fontSize: 20, fontWeight: \(weight)}"
    let prepared = try scratch.prepared(view: "{alignItems: flex-start, children: [\(view)]}", width: 200)
    #expect(near(try #require(try prepared.view("t")).frame.width, 90, within: 0.05))
    #expect(try prepared.messages().isEmpty && prepared.picture(at: 0).box().maxX <= 91)
  }

  @Test func monospacedLatinIsThatOfTheCJKFont() throws {
    let pictures = try ["monospace", "Noto Sans Mono CJK JP"].map {
      try scratch.picture(of: "{text: 'let x = [1];', fontFamily: \($0)}")
    }
    #expect(pictures[0] == pictures[1])
  }

  @Test(
    arguments: [
      "text: ЖЩ—Ł, fontFamily: monospace", "text: Hol, color: transparent, textStroke: {width: 3, color: blue}",
      "text: ae, fontFamily: Paints, textStroke: {width: 3, color: blue}",
    ], ["pdf", "svg"])
  func documentsShowWhatPicturesDo(keys: String, format: String) throws {
    try scratch.makeFonts("paints")
    let view = "{padding: 10, fontSize: 60, lineHeight: 80px, fontWeight: 700, \(keys)}"
    let yaml = "canvas: {width: 200, height: 100, background: white}\nfonts: [paints]\ncard: {content: \(view)}"
    let scene = try Scene(contentsOf: scratch.write(yaml, to: "scene.yaml"))
    let (picture, document) = (try Renderer().image(of: scene), try scratch.picture(of: scene, through: format))
    #expect(picture.box { $0 != .white }.width > 80)
    #expect(picture.pixelsUnlike(document, by: 100) + document.pixelsUnlike(picture, by: 100) <= 6)
  }

  /// It counts each look at a file, and gives no versions, so that nothing can be kept for having one.
  private final class CountedFiles: FileSource {
    let looks = Monitor<[String: Int]>([:])

    func open(_ path: String) throws -> any ByteStream {
      looks.update { $0[Path.name(of: path), default: 0] += 1 }
      return try DiskFiles().open(path)
    }

    func files(under path: String) throws -> [String]? { try DiskFiles().files(under: path) }
    func version(of path: String) -> String? { nil }
  }

  @Test func aRunReadsEachFontOnce() throws {
    try scratch.makeFonts("axes")
    let yaml =
      "canvas: {width: 9, height: 9}\nfonts: [axes]\ndata: [{n: 1}, {n: 2}, {n: 3}]\ncard: {content: {id: 'a{{n}}'}}"
    let (files, request) = (
      CountedFiles(), RenderRequest(input: SceneInput(path: try scratch.write(yaml, to: "s.yaml")))
    )
    #expect(try RenderPlan(request, files: files, renderer: Renderer()).check().outputs.count == 3)
    #expect(files.looks.value["variable.ttf"] == 1 && files.looks.value["black.ttf"] == 1)
  }

  @Test func aProgramChoosesWhatComesOfAnEllipsis() throws {
    var scene = Scene(size: Size(width: 60, height: 30), cards: [Card { Text("Too long for one line", maxLines: 1) }])
    #expect(try Renderer().check(scene).isEmpty)
    scene.ellipsis = .note
    #expect(try Renderer().check(scene).map(\.severity) == [.note])
    scene.ellipsis = .refuse
    #expect(throws: RiffleError.self) { try Renderer().image(of: scene) }
  }

  /// Each I of Bars is one em wide, so ten of them fit 109 points at 10.9.
  @Test(arguments: [("", 10.0), ("dpi: 300", 10), ("dpi: 144", 10.5), ("dpi: 72", 10.75), ("dpi: 36", 10.875)])
  func aDPIMakesTheStepsOfShrinkingFiner(dpi: String, size: Double) throws {
    try scratch.makeFonts("axes")
    let view = "{id: t, text: IIIIIIIIII, fontFamily: Bars, fontSize: 20, minFontSize: 4}"
    let prepared = try scratch.prepared(
      "\(dpi)\ncanvas: {width: 109, height: 50}\nfonts: [axes]\ncard: {content: \(view)}")
    #expect(try prepared.view("t")?.text?.fontSize == size)
  }
}
