import RiffleCodecs
import RiffleCore
import TestSupport
import Testing

@Suite struct GIFTests {
  private func decoded(_ bitmap: Bitmap, _ configure: (inout EncodingOptions) -> Void = { _ in }) throws -> Bitmap {
    let file = try Encoder.still(bitmap, as: .gif, options: EncodingOptions(configure)).bytes
    return try Bitmap(width: bitmap.width, height: bitmap.height, rgba: independentPixels(of: file))
  }

  /// Noise fills the table of codes many times over, and the sizes meet each width of index.
  @Test(arguments: [1, 3, 4, 17, 128, 216]) func aPictureWithFewColoursIsExact(count: Int) throws {
    var random = SeededRandom(seed: 5)
    let bitmap = Bitmap(width: 181, height: 120) { _, _ in
      let choice = Int.random(in: 0..<count, using: &random)
      return Color(red: UInt8(choice % 6 * 51), green: UInt8(choice / 6 % 6 * 51), blue: UInt8(choice / 36 * 51))
    }
    #expect(try decoded(bitmap) == bitmap)
  }

  /// Where the data ends just as the codes widen or run out, the end code is easily misread.
  @Test func dataOfEveryLengthEndsCleanly() throws {
    let noise = Bitmap.noise(width: 4000, height: 1, hasAlpha: false).pixels.map { $0 & 0xFFE0_E080 }
    let scratch = try Scratch()
    let lengths = Array(1...8) + Array(250...262)
    for length in lengths {
      let bitmap = Bitmap(width: length, height: 1, pixels: Array(noise.prefix(length)))
      let file = try Encoder.still(bitmap, as: .gif, options: EncodingOptions()).bytes
      #expect(try ImageDecoder.decode(file, limits: Limits()) == bitmap)
      try scratch.write(file, to: "\(length).gif")
    }
    let outcome = try Subprocess.run(["gifsicle", "-O2"] + scratch.entries(), in: scratch.folder)
    #expect(outcome.status == 0)
    #expect(!outcome.errors.contains("corrupt") && !outcome.errors.contains("pixel"), "\(outcome.errors)")
  }

  @Test func aFrameHoldsOnlyTheRectangleThatChanged() throws {
    let file = try TestAnimation.card(at: [3, 10]).encoded(as: .gif).bytes
    #expect(String(decoding: try run(["gifsicle", "--info"], input: file), as: UTF8.self).contains("19x20 at 3,9"))
  }

  @Test(arguments: [Dither.ordered, .diffusion]) func ditheringEvensOutBandsAndLeavesFlatAreasFlat(dither: Dither)
    throws
  {
    let page = Color(hex: 0xF3F4F6)
    let bitmap = Bitmap(width: 1024, height: 24) { x, y in
      y < 16 ? Color(red: UInt8(x / 4), green: 70, blue: UInt8(255 - x / 4)) : page
    }
    // What the eye sees: the error of the mean over each tile of the pattern's width.
    func bandingError(_ picture: Bitmap) -> Int {
      stride(from: 64, to: 960, by: 8).reduce(0) { total, left in
        total + abs((0..<128).reduce(0) { $0 + Int(picture[left + $1 % 8, $1 / 8].red) - (left + $1 % 8) / 4 })
      }
    }
    let smooth = try decoded(bitmap) { ($0.quality, $0.dither) = (30, dither) }
    let banded = try decoded(bitmap) { ($0.quality, $0.dither) = (30, Dither.none) }
    #expect(bandingError(smooth) * 3 < bandingError(banded))
    #expect(smooth.cropped(to: PixelRect(y: 16, width: 1024, height: 8)) == Bitmap(width: 1024, height: 8, fill: page))
  }

  @Test func softEdgesKeepTheirOwnColourOrTakeTheMatte() throws {
    let opacities = [0, 0.2, 0.6, 1]
    let bitmap = Bitmap(width: 4, height: 1) { x, _ in Color(hex: 0xFFFFFF, opacity: opacities[x]) }
    let (hard, matted) = (try decoded(bitmap), try decoded(bitmap) { $0.matte = Color(hex: 0xFF0000) })
    #expect((0..<4).map { hard[$0, 0] } == [.transparent, .transparent, .white, .white])
    #expect((0..<4).map { matted[$0, 0] } == [.transparent, Color(hex: 0xFF3333), Color(hex: 0xFF9999), .white])
  }

  @Test func aLostShadowIsNoted() throws {
    let animation = TestAnimation(frames: [Bitmap(width: 40, height: 40, fill: Color(hex: 0, opacity: 0.2))])
    #expect(try animation.encoded(as: .gif).notes.map(\.severity) == [.note])
    #expect(try animation.encoded(as: .gif) { $0.matte = .white }.notes.isEmpty)
  }

  @Test func aLongRunOfDifferentCardsGetsPalettesThatShareTheBackground() throws {
    // Each of four cards has 150 colours of its own, which one palette cannot hold.
    func color(_ x: Int, _ y: Int, frame: Int) -> Color {
      let (card, left) = (max(0, frame - 1) / 12, frame % 12 == 7 ? 2 : 30 + frame % 2)
      guard (left..<left + 30).contains(x), y < 30 else { return TestAnimation.gradient(x, 0) }
      return Color(red: UInt8((x - left) / 2 * 16), green: UInt8(128 + y / 3 * 12), blue: UInt8(card * 80))
    }
    var animation = TestAnimation(
      frames: (0..<49).map { frame in Bitmap(width: 63, height: 32) { color($0, $1, frame: frame) } })
    animation.fps = 10
    let file = try animation.encoded(as: .gif, threads: 3).bytes
    #expect(
      String(decoding: try run(["gifsicle", "--info"], input: file), as: UTF8.self).contains("local color table"))
    let frames = try Playback(of: file).frames
    let beside = PixelRect(width: 30, height: 32)
    for index in [6, 8, 20, 32, 44] {
      #expect(frames[index].meanDifference(from: animation.frames[index]) < 2.5)
      #expect(frames[index].cropped(to: beside) == frames[0].cropped(to: beside))
    }
  }
}
