import Riffle
import TestSupport
import Testing

/// `Fixtures/SVG/draw_in_chromium.py` has Chromium draw the same files.
struct SVGTests {
  private let scratch: Scratch

  private static let folder = Locations.fixture("SVG")
  private static let samples: [(name: String, file: [UInt8])] = {
    let lines = String(decoding: (try? Disk.read("\(folder)/features.txt")) ?? [], as: UTF8.self).split(separator: "\n")
    let files = ((try? Disk.entries(of: folder)) ?? []).filter { $0.hasSuffix(".svg") }.sorted()
    return lines.map { $0.split(separator: "\t") }.map { (String($0[0]), svg(String($0[1]))) }
      + files.map { ($0, (try? Disk.read("\(folder)/\($0)")) ?? []) }
  }()

  init() throws { scratch = try Scratch() }

  private static func svg(_ body: String, root: String = "width='160' height='120'") -> [UInt8] {
    Array("<svg xmlns='http://www.w3.org/2000/svg' \(root)>\(body)</svg>".utf8)
  }

  private func prepared(_ file: [UInt8]) throws -> PreparedScene {
    try scratch.write(file, to: "a.svg")
    return try scratch.prepared(view: "{image: a.svg, background: white}", width: 160, height: 120)
  }

  @Test func everySampleIsDrawnAsInChromiumWithNoMessage() throws {
    let sheet = try Bitmap(contentsOf: "\(Self.folder)/chromium.png")
    #expect(Self.samples.count >= 50)
    for (index, (name, file)) in Self.samples.enumerated() {
      let scene = try prepared(file)
      let picture = try scene.picture(at: 0)
      // Squares of 4 × 4 pixels are compared, which forgives a different smoothing and not a shift by a pixel.
      var worst = 0
      for square in 0..<40 * 30 {
        for channel in [\Color.red, \.green, \.blue] {
          let difference = (0..<16).reduce(0) { sum, pixel in
            let (x, y) = (square % 40 * 4 + pixel % 4, square / 40 * 4 + pixel / 4)
            let theirs = sheet[index % 8 * 160 + x, index / 8 * 120 + y]
            return sum + Int(picture[x, y][keyPath: channel]) - Int(theirs[keyPath: channel])
          }
          worst = max(worst, abs(difference) / 16)
        }
      }
      let hasText = String(decoding: file, as: UTF8.self).contains("<text")
      if RecordedPictures.apply || !hasText { #expect(worst <= (hasText ? 60 : 30), "\(name)") }
      #expect(try scene.messages() == [], "\(name)")
    }
  }

  @Test(arguments: [
    (
      "<foreignObject width='9' height='9'><p xmlns='http://www.w3.org/1999/xhtml'>A</p></foreignObject>",
      "<foreignObject>"
    ),
    ("<flowRoot><flowPara>A</flowPara></flowRoot>", "<flowRoot>"), ("<meshgradient id='a'/>", "<meshgradient>"),
    ("<path d='M0 0h9' stroke='red' vector-effect='non-scaling-stroke'/>", "non-scaling-stroke"),
    ("<rect width='9' height='9' clip-path='circle(40%)'/>", "clip-path"),
    ("<rect width='9' height='9' style='x: calc(50% - 4px)'/>", "calc(50% - 4px)"),
    ("<text style='text-shadow: 1px 1px red'>A</text>", "text-shadow"),
    ("<style>g:has(rect) { fill: red }</style>", ":has"),
    ("<style>@font-face { font-family: Brand; src: url(a.woff2) }</style><text font-family='Brand'>A</text>", "Brand"),
    ("<image width='9' height='9' href='data:image/png;base64,AAAA'/>", "an embedded picture"),
  ])
  func whatCannotBeDrawnIsNamed(body: String, name: String) throws {
    let scene = try prepared(Self.svg(body))
    #expect(try scene.messages().count == 1)
    #expect(scene.warnings.first?.severity == .warning && scene.warnings.first?.message.contains(name) == true)
  }

  /// The sizes follow from the default sizing algorithm of CSS Images 3, with 16 px to an em and 96 to an inch.
  @Test(arguments: [
    ("width='200' viewBox='0 0 20 10'", 200, 100), ("height='30' viewBox='0 0 20 10'", 60, 30),
    ("width='10em' height='5em'", 160, 80), ("width='2em' height='1em' font-size='50'", 100, 50),
    ("width='1in' height='36pt'", 96, 48), ("width='100%' height='40' viewBox='0 0 20 10'", 80, 40),
    ("width='120'", 120, 150), ("viewBox='0 0 20 10'", 20, 10),
    ("width='100vw' height='100vh' viewBox='0 0 20 10'", 20, 10),
  ])
  func itsSizeIsABrowsers(root: String, width: Int, height: Int) throws {
    try scratch.write(Self.svg("<rect width='100%' height='100%'/>", root: root), to: "a.svg")
    let picture = try scratch.picture(
      of: "{alignItems: flex-start, children: [{image: a.svg}]}", width: 400, height: 400)
    #expect(picture.box() == PixelRect(width: width, height: height))
  }

  @Test func anEmbeddedPictureMayBeOver10MB() throws {
    // A comment in the middle of a PNG file makes it long, and cheap to decode.
    let script = """
      import base64, io; from PIL import Image, PngImagePlugin
      info, file = PngImagePlugin.PngInfo(), io.BytesIO()
      info.add(b"paDd", bytes(8_000_000))
      Image.new("RGB", (4, 3), "lime").save(file, "PNG", pnginfo=info)
      print(base64.b64encode(file.getvalue()).decode(), end="")
      """
    let digits = try Subprocess.run(["/usr/bin/python3", "-c", script]).output
    #expect(digits.utf8.count > 10_500_000)
    let file = Self.svg("<image width='160' height='120' href='data:image/png;base64,\(digits)'/>")
    #expect(try prepared(file).picture(at: 0)[80, 60] == .lime)
  }

  /// libxml2 reads each of these, and expat would not read it as it is.
  @Test func whatLibrsvgReadsIsNotRefused() throws {
    let square = "<rect width='160' height='120' fill='lime'/>"
    func declaring(_ encoding: String, title: [UInt8]) -> [UInt8] {
      Array("<?xml version='1.0' encoding='\(encoding)'?>".utf8)
        + Self.svg("<title>@</title>\(square)").flatMap { $0 == UInt8(ascii: "@") ? title : [$0] }
    }
    let files = [
      declaring("Shift_JIS", title: [0x95, 0x5C]), declaring("utf8", title: [0xC3, 0xA9]),
      declaring("windows-1252", title: [0x80]), Self.svg(square) + [0, 0, 0x41], Self.svg("<g data-😀=''/>\(square)"),
      Self.svg(square, root: "width='160' height='120' data-ሀ=''"),
    ]
    for (index, file) in files.enumerated() {
      let scene = try prepared(file)
      #expect(try scene.picture(at: 0)[80, 60] == .lime && scene.messages() == [], "file \(index)")
    }
  }

  @Test func variablesThatMultiplyEndWithAWarning() throws {
    let doubling = (1...40).map { "--v\($0): var(--v\($0 - 1)) var(--v\($0 - 1))" }.joined(separator: ";")
    let messages = try prepared(Self.svg("<g style='--v0: red; \(doubling); fill: var(--v40)'/>")).messages()
    #expect(messages.first?.contains("than Riffle can check") == true)
  }
}
