import Riffle
import RiffleCodecs
import RiffleSystem
import TestSupport
import Testing

/// Each case of `text_cases.yaml` against the picture that Chromium drew of it.
struct TextChromiumTests {
  struct Case: CustomTestStringConvertible {
    var testDescription: String
    var keys: String
    var fonts: String

    /// How far a level may be from Chromium's. Large flat shapes leave less to the rasteriser than letters do.
    var tolerance: Int { testDescription.hasPrefix("paint-") && fonts != "[]" ? 40 : 100 }
  }

  static let cases = ((try? Disk.read(Locations.fixture("text_cases.yaml"))) ?? []).split(separator: 0x0A)
    .filter { $0.first != UInt8(ascii: "#") }
    .map { line in
      let parts = String(decoding: line, as: UTF8.self).split(separator: ": {view: {", maxSplits: 1)
      let fonts = parts[1].split(separator: ", fonts: ").dropFirst().first?.dropLast() ?? "[]"
      return Case(testDescription: String(parts[0]), keys: String(parts[1].prefix { $0 != "}" }), fonts: String(fonts))
    }

  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  func scene(of example: Case) throws -> Scene {
    for folder in ["subsets", "names", "axes", "paints"] where example.fonts.contains(folder) {
      try scratch.makeFonts(folder)
    }
    let yaml = """
      canvas: {width: 320, height: 140, background: white, fontSize: 24, lineHeight: 30px}
      fonts: \(example.fonts)
      card: {content: {padding: 10, children: [{\(example.keys)}]}}
      """
    return try Scene(contentsOf: scratch.write(yaml, to: "scene.yaml"))
  }

  func strays(in ours: Bitmap, from example: Case, tolerance: Int) throws -> Int {
    let file = try Disk.read(Locations.fixture("text/\(example.testDescription).png"))
    let theirs = try ImageDecoder.decode(file, limits: Limits())
    try #require(theirs.pixels.count { $0 != 0xFFFF_FFFF } > 200 && ours.pixels.count == theirs.pixels.count)
    return ours.pixelsUnlike(theirs, by: tolerance) + theirs.pixelsUnlike(ours, by: tolerance)
  }

  @Test func everyStoredPictureHasItsCase() throws {
    #expect(try Disk.entries(of: Locations.fixture("text")) == Self.cases.map { $0.testDescription + ".png" }.sorted())
  }

  @Test(.enabled(if: RecordedPictures.apply, "recorded on Debian 12"), arguments: cases)
  func drawsAsChromiumDoes(_ example: Case) throws {
    let (scene, renderer) = (try scene(of: example), Renderer())
    #expect(try strays(in: renderer.image(of: scene), from: example, tolerance: example.tolerance) <= 6)
    if example.fonts != "[]" { #expect(try renderer.check(scene).isEmpty) }

    for format in ["pdf", "svg"] {
      let count = try strays(in: scratch.picture(of: scene, through: format), from: example, tolerance: 100)
      #expect(count <= 20, "as \(format)")
    }
  }
}

extension Scratch {
  /// Writes one of the folders of `make_font_folders.py`.
  func makeFonts(_ name: String) throws {
    let outcome = try Subprocess.run(["/usr/bin/python3", Locations.fixture("make_font_folders.py"), folder, name])
    try #require(outcome.status == 0, "\(outcome.errors)")
  }

  /// The scene as Poppler draws its PDF, or librsvg its SVG.
  func picture(of scene: Scene, through format: String) throws -> Bitmap {
    let (renderer, file) = (Renderer(), path("vector.\(format)"))
    try renderer.write(scene, to: file)
    guard format == "pdf" else { return try renderer.image(of: Scene(size: scene.size, cards: [Card { Image(file) }])) }
    let outcome = try Subprocess.run(["pdftocairo", "-png", "-singlefile", "-r", "96", file, path("page")])
    try #require(outcome.status == 0, "\(outcome.errors)")
    return try ImageDecoder.decode(bytes("page.png"), limits: Limits())
  }
}

extension Bitmap {
  /// The pixels whose colour is far outside the range of the other picture's at that place and beside it.
  ///
  /// Two rasterisers shade the edge of a letter differently, and this lets only that pass.
  func pixelsUnlike(_ other: Bitmap, by tolerance: Int) -> Int {
    let (own, theirs) = (pixels, other.pixels)
    return (width + 1..<own.count - width - 1).count { index in
      guard own[index] != theirs[index] else { return false }
      let near = [index, index - 1, index + 1, index - width, index + width].map { theirs[$0] }
      return [0, 8, 16].contains { (shift: UInt32) in
        let (level, levels) = (Int(own[index] >> shift & 255), near.map { Int($0 >> shift & 255) }.sorted())
        return level < levels[0] - tolerance || level > levels[4] + tolerance
      }
    }
  }
}
