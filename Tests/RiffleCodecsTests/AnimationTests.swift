import FoundationEssentials
import RiffleCodecs
import RiffleCore
import Testing

private let formats: [OutputFormat] = [.gif, .apng, .webp]

@Suite struct AnimationTests {
  @Test(arguments: formats) func thirtyFramesAtThirtyLastOneSecond(format: OutputFormat) throws {
    var animation = TestAnimation.card(at: 0..<30)
    animation.fps = 30
    let delays = try animation.played(as: format).delays
    #expect(delays.count == 30)
    #expect(abs(delays.reduce(0, +) - 1000) < 0.001)
    if format == .gif { #expect(Set(delays) == [30, 40]) }
  }

  @Test(arguments: formats, [false, true])
  func aWaitIsOneLongFrame(format: OutputFormat, knowsRepeats: Bool) throws {
    let places = [0] + Array(repeating: 10, count: 50) + [20]
    var animation = TestAnimation.card(at: places) { _, _ in .transparent }
    animation.knowsRepeats = knowsRepeats
    let playback = try animation.played(as: format)
    #expect(playback.delays == [20, 1000, 20])
    #expect(playback.frames == [animation.frames[0], animation.frames[1], animation.frames[51]])
  }

  @Test func aWaitLongerThanAnyDelayIsSplit() throws {
    var animation = TestAnimation.card(at: Array(repeating: 5, count: 10)) { _, _ in .white }
    (animation.fps, animation.knowsRepeats) = (0.01, true)
    let playback = try animation.played(as: .gif)
    #expect(playback.delays == [600_000, 400_000])
    #expect(playback.frames == [animation.frames[0], animation.frames[0]])
  }

  @Test(arguments: formats) func theBackgroundIsTheSameInEveryFrame(format: OutputFormat) throws {
    let places = [70, 3, 14, 25, 36, 47, 70]
    let frames = try TestAnimation.card(at: places).played(as: format).frames
    #expect(frames == TestAnimation.card(at: places) { frames[0][$0, $1] }.frames)
  }

  @Test(arguments: formats) func aSwipeOnATransparentCanvasLeavesNoTrail(format: OutputFormat) throws {
    let animation = TestAnimation.card(at: [20, 25, 40, 58, 70, 30]) { x, y in x < 4 && y < 4 ? .black : .transparent }
    #expect(try animation.played(as: format).frames == animation.frames)
  }

  @Test(arguments: [OutputFormat.apng, .webp]) func losslessFormatsKeepEveryPixel(format: OutputFormat) throws {
    // The first frames are opaque, so the need for alpha shows late.
    let opaque = TestAnimation.card(at: [1, 8]).frames
    let animation = TestAnimation(frames: opaque + [.noise(width: 63, height: 40, hasAlpha: true)] + opaque)
    #expect(try animation.played(as: format).frames == animation.frames)
  }

  @Test(arguments: [OutputFormat.gif, .apng]) func ffmpegAgrees(format: OutputFormat) throws {
    let animation = TestAnimation.card(at: [20, 25, 70, 30]) { _, _ in .transparent }
    let command = "ffmpeg -v error -xerror -f \(format.name) -i in -fps_mode passthrough -f rawvideo -pix_fmt rgba -"
    let file = try animation.encoded(as: format).bytes
    let rgba = try run(command.split(separator: " ").map(String.init), given: file)
    #expect(
      try Bitmap(width: 63, height: 160, rgba: rgba)
        == Bitmap(width: 63, height: 160, pixels: animation.frames.flatMap(\.pixels)))
  }

  @Test func lossyWebPIsCloseAndLeavesWhatStandsStillAlone() throws {
    let animation = TestAnimation.card(at: [3, 40, 21])
    let frames = try animation.played(as: .webp) { $0.quality = nil }.frames
    // `cwebp -q 90` is 4.7 levels off on the first frame, from halving the colour of the card's edges.
    for (frame, original) in zip(frames, animation.frames) { #expect(frame.meanDifference(from: original) < 5) }
    let above = PixelRect(width: 63, height: 9)
    #expect(frames.map { $0.cropped(to: above) } == Array(repeating: frames[0].cropped(to: above), count: 3))
  }

  @Test func lossyWebPKeepsAlphaExactly() throws {
    let animation = TestAnimation.card(at: [3, 40], color: Color(hex: 0xFF0000, opacity: 0.3)) { _, _ in .transparent }
    let frames = try animation.played(as: .webp) { $0.quality = 80 }.frames
    let isExact = frames.flatMap(\.pixels).map { $0 >> 24 } == animation.frames.flatMap(\.pixels).map { $0 >> 24 }
    #expect(isExact)
  }

  @Test(arguments: formats + [.sheet]) func threadsDoNotChangeTheBytes(format: OutputFormat) throws {
    let animation = TestAnimation.card(at: [0, 5, 5, 9, 13, 22, 31, 31, 31, 40, 45, 50])
    let isSame = try animation.encoded(as: format, threads: 8).bytes == animation.encoded(as: format).bytes
    #expect(isSame)
  }

  @Test(arguments: formats + [.sheet], [0, 3, 7]) func aFailingFrameEndsTheWork(format: OutputFormat, frame: Int) {
    var animation = TestAnimation.card(at: 0..<8)
    animation.failingFrame = frame
    #expect(refusal { try animation.encoded(as: format, threads: 4) }.contains("frame \(frame) failed"))
  }

  @Test(arguments: formats) func loopCountsPlays(format: OutputFormat) throws {
    let stored = try [nil, 1, 3].map { plays in
      try TestAnimation.card(at: 0..<2).played(as: format) { $0.loop = plays }.loop
    }
    #expect(stored == (format == .gif ? [0, nil, 2] : [0, 1, 3]))
  }

  @Test(arguments: formats + [.sheet]) func progressReachesTheEnd(format: OutputFormat) throws {
    var reports: [Int] = []
    _ = try Encoder.animation(
      TestAnimation.card(at: 0..<7), as: format, options: EncodingOptions(), limits: Limits(), threads: 2
    ) {
      reports.append($0)
      #expect($1 == 7)
    }
    #expect(reports == reports.sorted())
    #expect(reports.last == 7)
  }

  @Test(arguments: [(OutputFormat.gif, 60.0), (.gif, 1e-9), (.apng, 1e9), (.webp, .infinity)])
  func anImpossibleRateIsRefused(format: OutputFormat, fps: Double) {
    var animation = TestAnimation.card(at: 0..<2)
    animation.fps = fps
    #expect(refusal { try animation.encoded(as: format) }.contains("the `fps` option"))
  }

  @Test func aSheetsMapFindsEveryFrame() throws {
    struct Map: Decodable {
      var width, height: Int
      var frames: [[String: Double]]
    }
    let animation = TestAnimation.card(at: 0..<7, color: Color(hex: 0xFF0000, opacity: 0.5))
    let sheet = try animation.encoded(as: .sheet)
    let map = try JSONDecoder().decode(Map.self, from: Data(try #require(sheet.map).compact.utf8))
    let picture = try Bitmap(width: map.width, height: map.height, rgba: independentPixels(of: sheet.bytes))
    let cells = map.frames.map { cell in
      let rect = ["x", "y", "width", "height"].map { Int(cell[$0] ?? 0) }
      return picture.cropped(to: PixelRect(x: rect[0], y: rect[1], width: rect[2], height: rect[3]))
    }
    #expect(cells == animation.frames)
    #expect(map.frames.last?["time"] == 0.12)
  }

  @Test func aSheetPastTheLimitsIsRefusedBeforeAnyFrameIsDrawn() {
    var (animation, limits) = (TestAnimation.card(at: 0..<7), Limits())
    (animation.failingFrame, limits.canvasPixels) = (0, 10_000)
    let message = refusal {
      try Encoder.animation(animation, as: .sheet, options: EncodingOptions(), limits: limits, threads: 1) { _, _ in }
    }
    #expect(message.contains("the `limit-canvas-pixels` option"))
  }
}
