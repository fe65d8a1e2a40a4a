import Riffle
import RiffleSystem
import TestSupport
import Testing

/// Compares with what `Fixtures/tailwind_fixture.py` got from Tailwind's compiler and Chromium.
struct TailwindTests {
  struct Case: CustomTestStringConvertible {
    var index: Int
    var classes: String
    var frames: [Double]
    var computedStyle: String

    var testDescription: String { "\(index + 1): \(classes)" }
  }

  static let cases = String(decoding: (try? Disk.read(Locations.fixture("tailwind.txt"))) ?? [], as: UTF8.self)
    .split(separator: "\n").enumerated().map { index, line in
      let parts = line.split(separator: "|", omittingEmptySubsequences: false).map(String.init)
      return Case(
        index: index, classes: parts[0], frames: parts[1].split(separator: " ").compactMap { Double($0) },
        computedStyle: parts[2])
    }

  private static let sheet = try? Bitmap(contentsOf: Locations.fixture("tailwind.png"))
  private static let renderer = Renderer(threads: 1)
  private static let (width, height, shrink, columns) = (240, 160, 8, 20)

  /// The fixture's page, with `styling` applied to its subject.
  private func scene(_ styling: (View) throws -> View) throws -> PreparedScene {
    let (first, second, sibling) = try (
      View().style("width: 32px; height: 24px; background: teal").id("first"),
      View().style("width: 16px; height: 40px; background: orange").id("second"),
      View().style("width: 24px; height: 24px; background: gray").id("sibling")
    )
    let subject = try styling(View(.box([first, second, Text("Sky at 10").view])).style("display: flex")).id("subject")
    var stage = try View(.box([subject, sibling])).style(
      """
      display: flex; width: 240px; height: 160px; padding: 16px; overflow: hidden; isolation: isolate;
      background: linear-gradient(to right, white 40%, #9cf 40%); line-height: 20px; white-space: normal;
      word-break: normal
      """)
    stage.textStyle.usesBrowserMetrics = true
    var card = Card()
    card.content = View(.box([stage]))
    return try Self.renderer.prepare(Scene(size: Size(width: 700, height: 160), cards: [card]), scale: 1)
  }

  @Test func thereAre300Cases() { #expect(Self.cases.count == 300) }

  @Test(.enabled(if: RecordedPictures.apply, "recorded on Debian 12"), arguments: cases)
  func agreesWithTailwindAndChromium(_ example: Case) throws {
    let ours = try scene { try $0.tw(example.classes) }
    let frames = try ["subject", "first", "second", "sibling"].flatMap { id in
      let frame = try #require(try ours.view(id)).frame
      return [frame.x, frame.y, frame.width, frame.height]
    }
    let farthest = zip(frames, example.frames).map { abs($0 - $1) }.max() ?? .infinity
    #expect(farthest <= 1, "\(frames.map(\.plain)) against \(example.frames)")

    // The computed values show what is too faint for the small picture, such as the wrong size of shadow.
    let area = PixelRect(width: Self.width, height: Self.height)
    let picture = try ours.picture(at: 0).cropped(to: area)
    let computed = try scene { try $0.style(example.computedStyle) }.picture(at: 0).cropped(to: area)
    let unlike = zip(picture.pixels, computed.pixels).count { $0 != $1 && Self.distance($0, $1) > 3 }
    #expect(unlike == 0)

    let sheet = try #require(Self.sheet)
    let (across, down) = (Self.width / Self.shrink, Self.height / Self.shrink)
    let corner = (x: example.index % Self.columns * across, y: example.index / Self.columns * down)
    var worst = 0
    for cell in 0..<across * down {
      let (x, y) = (cell % across, cell / across)
      let theirs = sheet.pixels[(corner.y + y) * sheet.width + corner.x + x]
      worst = max(worst, Self.distance(Self.mean(of: picture, x: x, y: y), theirs))
    }
    withKnownIssue("CSS gives white no hue in a gradient in oklch, and Chromium gives it one from rounding errors") {
      #expect(worst <= 32)
    } when: {
      example.computedStyle.contains("in oklch, rgb(255, 255, 255)")
    }
  }

  private static func distance(_ a: UInt32, _ b: UInt32) -> Int {
    func apart(_ shift: UInt32) -> Int { abs(Int(a >> shift & 255) - Int(b >> shift & 255)) }
    return max(apart(0), apart(8), apart(16))
  }

  private static func mean(of picture: Bitmap, x: Int, y: Int) -> UInt32 {
    var (blue, green, red, index): (UInt32, UInt32, UInt32, Int) = (0, 0, 0, 0)
    while index < shrink * shrink {
      let pixel = picture.pixels[(y * shrink + index / shrink) * width + x * shrink + index % shrink]
      blue += pixel & 255
      green += pixel >> 8 & 255
      red += pixel >> 16 & 255
      index += 1
    }
    let count = UInt32(shrink * shrink)
    return blue / count | (green / count) << 8 | (red / count) << 16
  }
}
