import FoundationEssentials
import Riffle
import TestSupport
import Testing

/// Animation files from `riffle render`, read back by other programs.
struct AnimationFileTests {
  static let flip = """
    canvas: {width: 61, height: 50, background: "linear-gradient(30deg, teal, white)"}
    card:
      width: 30
      height: 26
      borderRadius: 5
      content: {background: gold}
      back: {background: "radial-gradient(red, blue)"}
    timeline: [flip]
    """
  static let swipe = """
    canvas: {width: 61, height: 50}
    arrange: stack
    data: [{color: red}]
    card: {borderRadius: 5, background: "{{color}}", shadow: {blur: 4}}
    timeline: [{swipe: left}]
    """
  let frameSize = 61 * 50 * 4
  let scratch: Scratch

  init() throws {
    let pause = Self.flip.replacing("[flip]", with: "[flip, {wait: 1}, flip]")
    scratch = try Scratch(["flip.yaml": Self.flip, "swipe.yaml": Self.swipe, "pause.yaml": pause])
  }

  /// Runs shell commands that have to succeed, with the built `riffle` on the path.
  @discardableResult
  func shell(_ script: String) throws -> Subprocess.Outcome {
    let path = "\(Path.parent(of: Locations.riffle)):\(Environment["PATH"] ?? "")"
    let outcome = try Subprocess.run(["sh", "-ec", script], in: scratch.folder, environment: ["PATH": path])
    try #require(outcome.status == 0, "\(script): \(outcome.errors)")
    return outcome
  }

  /// Each stored frame as RGBA bytes, with nothing hidden under transparent pixels, according to Pillow.
  func frames(of files: String) throws -> [ArraySlice<UInt8>] {
    let bytes = try python("sys.stdout.buffer.write(frame.convert('RGBA').convert('RGBa').tobytes())", on: files).bytes
    return stride(from: 0, to: bytes.count, by: frameSize).map { bytes[$0..<$0 + frameSize] }
  }

  func delays(of file: String) throws -> [Int] {
    try python("frame.load(); print(round(frame.info['duration']))", on: file).output.split(separator: "\n")
      .compactMap { Int($0) }
  }

  private func python(_ statement: String, on files: String) throws -> Subprocess.Outcome {
    let program = """
      import sys
      from PIL import Image, ImageSequence
      for name in sys.argv[1:]:
        for frame in ImageSequence.Iterator(Image.open(name)): \(statement)
      """
    return try shell("/usr/bin/python3 -c \"\(program)\" \(files)")
  }

  @Test(arguments: ["flip", "swipe"], ["out.apng", "out.webp --quality 100"])
  func losslessFilesEqualThePNGFrames(scene: String, output: String) throws {
    try shell("riffle render \(scene).yaml --fps 20 -o frames; riffle render \(scene).yaml --fps 20 -o \(output)")
    let (stored, delays) = (try frames(of: "out.*"), try delays(of: "out.*"))
    let shown = zip(stored, delays).flatMap { repeatElement($0, count: $1 / 50) }
    let isExact = try shown == frames(of: "frames/*.png")
    #expect(shown.count == 15)
    #expect(isExact)
  }

  @Test func aGIFAtSixtyIsSampledAtFiftyWithANote() throws {
    let errors = try shell("riffle render flip.yaml --fps 60 -o out.gif").errors
    let delays = try delays(of: "out.gif")
    #expect(errors.contains("note: sampled at 50 fps"))
    #expect(delays.min() == 20)
    #expect(delays.reduce(0, +) == 720)
  }

  @Test(arguments: ["gif", "apng", "webp"]) func aWaitIsOneLongFrame(format: String) throws {
    try shell("riffle render pause.yaml --fps 10 -o out.\(format)")
    let expected = Array(repeating: 100, count: 7) + [1100] + Array(repeating: 100, count: 7)
    #expect(try delays(of: "out.\(format)") == expected)
  }

  @Test func theGradientBehindAFlipHoldsStillInAGIF() throws {
    try shell("riffle render flip.yaml --fps 20 -o frames; riffle render flip.yaml --fps 20 -o out.gif")
    let (drawn, shown) = (try frames(of: "frames/*.png"), try frames(of: "out.gif"))
    try #require(drawn.count == shown.count)
    // Wherever two frames were drawn alike they have to be shown alike, even if the card passed in between.
    var seen: [[UInt8]: ArraySlice<UInt8>] = [:]
    var flickers = 0
    for (drawn, shown) in zip(drawn, shown) {
      for place in stride(from: 0, to: frameSize, by: 4) {
        let key = drawn.dropFirst(place).prefix(4) + [UInt8(place / 256), UInt8(place % 256)]
        let pixel = shown.dropFirst(place).prefix(4)
        if let earlier = seen.updateValue(pixel, forKey: Array(key)), earlier != pixel { flickers += 1 }
      }
    }
    #expect(flickers == 0)
  }

  @Test(arguments: ["gif", "apng", "webp"]) func aSwipeEndsOnAnEmptyCanvas(format: String) throws {
    try shell("riffle render swipe.yaml --fps 20 -o out.\(format)")
    let isEmpty = try frames(of: "out.\(format)").map { $0.allSatisfy { $0 == 0 } }
    #expect(isEmpty.first == false)
    #expect(isEmpty.last == true)
  }

  @Test(arguments: ["gif", "apng", "sheet"]) func neitherThreadsNorTheCPUChangeTheFile(format: String) throws {
    let render = "riffle render swipe.yaml --scale 3 --fps 10 --format \(format)"
    try shell("\(render) --jobs 1 -o one; RIFFLE_BASELINE_CPU=1 \(render) --jobs 8 -o eight")
    let isSame = try scratch.bytes("one") == scratch.bytes("eight")
    #expect(isSame)
  }

  @Test func bounceComesBack() throws {
    try shell("riffle render flip.yaml --fps 10 --bounce -o out.apng")
    let frames = try frames(of: "out.apng")
    let isMirrored = Array(frames.dropFirst()) == frames.dropFirst().reversed()
    #expect(frames.count == 14)
    #expect(isMirrored)
  }

  @Test func aBudgetThatCannotBeMetLeavesTheEarlierFile() throws {
    try scratch.write("earlier", to: "out.gif")
    let outcome = try scratch.riffle("render", "flip.yaml", "--fps", "5", "-o", "out.gif", "--max-bytes", "50")
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("the smallest reached is"))
    #expect(try scratch.text("out.gif") == "earlier")
    #expect(try scratch.entries().allSatisfy { !$0.hasPrefix(".") })
  }

  @Test(arguments: ["gif", "apng", "webp"]) func aFileWrittenInPiecesEqualsOneWrittenWhole(format: String) throws {
    // The card covers the canvas only at rest, so an APNG starts again with alpha after its first frame.
    try scratch.write("canvas: {width: 40, height: 30}\ncard: {background: red}\ntimeline: [zoomFade]", to: "s.yaml")
    let render = "riffle render s.yaml --fps 10 --format \(format)"
    #expect(try shell("\(render) -o out >&2; \(render) -o -").bytes == scratch.bytes("out"))
  }

  @Test func theManualsCommandsWork() throws {
    for script in try Manual.examples(in: "docs/outputs.md", language: "sh") { try shell(script) }
    let probe = "ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0"
    #expect(try shell("\(probe) flip.mp4; \(probe) magick.gif").output == "62,50,36\n61,50,36\n")
    #expect(try delays(of: "flip.gif").reduce(0, +) == 1400)
    #expect(try scratch.text("sprites.json").contains("\"frameWidth\": 61"))
  }
}
