import Riffle
import TestSupport
import Testing

struct ImageTests {
  let scratch: Scratch

  /// `thirds.png` is 300 × 100: red, green and blue squares.
  init() throws {
    scratch = try Scratch()
    try scratch.writeImage("thirds.png", width: 300, height: 100) { x, _ in [Color.red, .lime, .blue][x / 100] }
  }

  @Test func fits() throws {
    let cover = try scratch.picture(of: "{image: thirds.png}")
    #expect(cover.box { $0 == .lime } == cover.bounds)
    let contain = try scratch.picture(of: "{image: thirds.png, fit: contain}", width: 90, height: 90)
    #expect(contain.box() == PixelRect(x: 0, y: 30, width: 90, height: 30))
    let fill = try scratch.picture(of: "{image: thirds.png, fit: fill}")
    #expect([fill[10, 0], fill[50, 50], fill[90, 99]] == [.red, .lime, .blue])
    let tile = try scratch.picture(of: "{image: thirds.png, fit: tile}", width: 700, height: 150, scale: 0.5)
    #expect([tile[170, 70], tile[225, 10], tile[340, 60]] == [.red, .lime, .red])
  }

  @Test(arguments: [(0.0, Color.red), (0.1, .red), (0.5, .lime), (0.85, .blue), (1, .blue)])
  func focusStaysAsNearTheCentreAsItCan(x: Double, color: Color) throws {
    let picture = try scratch.picture(of: "{image: thirds.png, focus: [\(x), 0.5]}")
    #expect(picture.box { $0 == color } == picture.bounds)
  }

  @Test func anImageTakesItsOwnShapeAndItsViewsCorners() throws {
    let prepared = try scratch.prepared(view: "{children: [{id: i, image: thirds.png, width: 90, borderRadius: 15}]}")
    #expect(try prepared.view("i")?.frame == Rect(x: 0, y: 0, width: 90, height: 30))
    #expect(near(try prepared.picture(at: 0).coverage, 1800 + .pi * 225, within: 6))
  }

  @Test func aHugePhotoInASmallBoxDoesNotAlias() throws {
    let script = """
      from PIL import Image
      row = bytes(255 * (x % 7 < 2) for x in range(6000))
      photo = Image.frombytes("L", (6000, 4000), row * 4000)
      photo.save("fine.png", compress_level=1)
      photo.save("fine.jpg", quality=98)
      """
    try #require(try Subprocess.run(["/usr/bin/python3", "-c", script], in: scratch.folder).status == 0)
    for file in ["fine.png", "fine.jpg"] {
      let picture = try scratch.picture(of: "{image: \(file)}", width: 200, height: 200)
      // Two sevenths of white.
      #expect((0..<200).allSatisfy { near(picture[$0, 100].red, 72.9, within: 4) }, "\(file)")
    }
  }

  @Test(.enabled(if: Locations.corpus != nil), arguments: [3, 5, 6, 8])
  func aPhotoIsTurnedUprightBeforeItIsCropped(orientation: Int) throws {
    func corner(_ digit: Int) throws -> Bitmap {
      let path = "\(Locations.corpus ?? "")/exif-orientation/Landscape_\(digit).jpg"
      return try scratch.picture(of: "{image: '\(path)', focus: [0, 0]}", width: 30, height: 90)
    }
    let pairs = zip(try corner(1).pixels, try corner(orientation).pixels)
    #expect(pairs.allSatisfy { Color(premultiplied: $0).isNear(Color(premultiplied: $1), within: 12) })
  }

  @Test func svgIsKnownByItsBytesAndDrawnSharpAtAnyScale() throws {
    let svg = #"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><path d="M1 1h2v2H1z" fill="red"/></svg>"#
    try scratch.write(svg, to: "square.png")
    let picture = try scratch.picture(of: "{image: square.png}", scale: 4)
    #expect(picture.box { $0.alpha > 0 } == PixelRect(x: 100, y: 100, width: 200, height: 200))
    #expect(picture.coverage == 40_000)
    #expect(try scratch.picture(of: "{image: 'data:image/svg+xml,\(svg)'}", scale: 4) == picture)
  }

  @Test func anSVGReadsNoOtherFileAndSaysSo() throws {
    let image = #"<image width="9" height="9" href="\#(scratch.path("thirds.png"))"/>"#
    try scratch.write(#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">\#(image)</svg>"#, to: "a.svg")
    let prepared = try scratch.prepared(view: "{image: a.svg}")
    #expect(try prepared.picture(at: 0).coverage == 0)
    #expect(try prepared.messages().first?.contains("thirds.png\", which is not drawn") == true)
  }

  @Test func base64DataURI() throws {
    let digits = try Subprocess.run(["base64", "-w0", scratch.path("thirds.png")]).output
    #expect(try scratch.picture(of: "{image: 'data:image/png;base64,\(digits)'}")[50, 50] == .lime)
  }

  @Test(arguments: ["missing.png", "cut.png", "''"])
  func theFallbackStandsInForWhatCannotBeRead(source: String) throws {
    try scratch.write(Array(scratch.bytes("thirds.png").dropLast(60)), to: "cut.png")
    let prepared = try scratch.prepared(view: "{image: \(source), fallback: thirds.png}")
    #expect(try prepared.picture(at: 0)[50, 50] == .lime)
    #expect(prepared.warnings.allSatisfy { $0.severity == .note })
  }

  @Test func aMissingImageIsAnErrorAtItsView() throws {
    let error = #expect(throws: RiffleError.self) { try scratch.picture(of: "{id: photo, image: gone.png}") }
    let diagnostic = try #require(error?.diagnostics.first)
    #expect(diagnostic.message.contains("gone.png") && diagnostic.view == "photo" && diagnostic.location?.line == 4)
  }

  @Test func aFileThatChangesIsReadAgain() throws {
    let renderer = Renderer()
    let scene = Scene(size: Size(width: 4, height: 4), cards: [Card { Image(scratch.path("a.png")) }])
    for color in [Color.red, .blue] {
      try scratch.writeImage("a.png", width: 4, height: 4) { _, _ in color }
      #expect(try renderer.image(of: scene)[1, 1] == color)
    }
  }
}
