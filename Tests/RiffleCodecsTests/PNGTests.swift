import RiffleCodecs
import RiffleCore
import TestSupport
import Testing

@Suite struct PNGTests {
  @Test(arguments: [[1, 1], [7, 3], [33, 9], [2100, 25]], [false, true])
  func otherDecodersReadTheSamePixels(size: [Int], hasAlpha: Bool) throws {
    let bitmap = Bitmap.noise(width: size[0], height: size[1], hasAlpha: hasAlpha)
    let expected = bitmap.rgba
    for compression in PNGCompression.allCases {
      let file = try PNGEncoder(compression: compression).encode(bitmap)
      let (colorType, isExact) = (file[25], try independentPixels(of: file) == expected)
      #expect(colorType == (hasAlpha ? 6 : 2))
      #expect(isExact)
      #expect(try ImageDecoder.decode(file, limits: Limits()) == bitmap)
    }
  }

  @Test func aVeryLargeFileOwesNothingToTheOneBefore() throws {
    let (strip, encoder) = (Bitmap.noise(width: 4000, height: 30, hasAlpha: false), PNGEncoder())
    func picture(strips: Int) -> Bitmap {
      Bitmap(width: 4000, height: 30 * strips, pixels: (0..<strips).reduce(into: []) { all, _ in all += strip.pixels })
    }
    // The second is written over the first, and the third while the second is still in use.
    try #require(encoder.encode(picture(strips: 100)).count > Encoder.smallestKeptFile)
    let pictures = [picture(strips: 99), picture(strips: 98), strip]
    let areSame = try pictures.map(encoder.encode) == pictures.map { try PNGEncoder().encode($0) }
    #expect(areSame)
  }

  /// Few levels make ties between Paeth's three neighbours, and flat stretches, common.
  @Test(arguments: [false, true]) func tiesAndFlatStretchesSurvive(hasAlpha: Bool) throws {
    var random = SeededRandom(seed: 3)
    let bitmap = Bitmap(width: 150, height: 60) { x, y in
      let level = (x / 25 + y / 7) % 2 == 0 ? UInt8(x / 50) : UInt8.random(in: 0...4, using: &random)
      return Color(red: level, green: level * 60, blue: 255 - level, alpha: hasAlpha && level == 0 ? 0 : 255)
    }
    let file = try PNGEncoder().encode(bitmap)
    #expect(try Bitmap(width: 150, height: 60, rgba: independentPixels(of: file)) == bitmap)
    #expect(try ImageDecoder.decode(file, limits: Limits()) == bitmap)
  }

  @Test func flatStretchesOfEveryLengthSurviveAmongNoise() throws {
    var bitmap = Bitmap.noise(width: 301, height: 300, hasAlpha: false)
    for y in 0..<300 { for x in 0..<y { bitmap.pixels[y * 301 + 300 - x] = 0xFF33_6699 } }
    let file = try PNGEncoder().encode(bitmap)
    #expect(try Bitmap(width: 301, height: 300, rgba: independentPixels(of: file)) == bitmap)
    #expect(file.count < 301 * 300 * 3 * 6 / 10)
  }

  /// Each dot is a few words further from the last, up to more than two of the longest runs.
  @Test(arguments: [false, true]) func runsOfEveryLengthSurviveBetweenDots(hasAlpha: Bool) throws {
    var (bitmap, random) = (
      Bitmap(width: 6000, height: 120, fill: hasAlpha ? .transparent : .black), SeededRandom(seed: 4)
    )
    var place = 0
    for gap in 1...1150 {
      place += gap
      bitmap.pixels[place] = UInt32.random(in: 0xFF00_0000 ... .max, using: &random)
    }
    let isExact = try independentPixels(of: PNGEncoder().encode(bitmap)) == bitmap.rgba
    #expect(isExact)
  }

  /// Among small steps, a few wild pixels get the longest codes, and eight of those do not fit in one write.
  @Test func rareBytesSurviveAmongCommonOnes() throws {
    var random = SeededRandom(seed: 6)
    let bitmap = Bitmap(width: 900, height: 60) { x, y in
      Color(
        hex: y % 20 == 7 && x % 300 < 5 ? UInt32(truncatingIfNeeded: random.next()) : UInt32(random.next() & 0x010101))
    }
    let isExact = try independentPixels(of: PNGEncoder().encode(bitmap)) == bitmap.rgba
    #expect(isExact)
  }

  @Test func aRepeatedTileIsStoredAsRepeats() throws {
    let tile = Bitmap.noise(width: 31, height: 40, hasAlpha: false)
    let tiled = Bitmap(width: 620, height: 40) { tile[$0 % 31, $1] }
    // Without matches, noise would take all of its 74,400 bytes.
    #expect(try PNGEncoder().encode(tiled).count < 50_000)
  }

  @Test func bytesDoNotDependOnWhatWasEncodedBefore() throws {
    let encoder = PNGEncoder()
    var bitmap = Bitmap.noise(width: 4000, height: 20, hasAlpha: false)
    // A change in every row in turn meets each side of each boundary between bands.
    let changes: [(row: Int, pixel: UInt32)] =
      (0..<20).map { ($0, 0xFF12_3456) } + [(9, 0), (2, 0xFF00_0000), (9, .max)]
    for change in changes {
      bitmap.pixels[change.row * 4000 + 17] = change.pixel
      let isSame = try encoder.encode(bitmap) == PNGEncoder().encode(bitmap)
      #expect(isSame, "row \(change.row)")
    }
    let other = Bitmap(width: 20, height: 4000, pixels: bitmap.pixels)
    #expect(try ImageDecoder.decode(encoder.encode(other), limits: Limits()) == other)
  }

  @Test func bytesDoNotDependOnWhereTheEncoderLiesInMemory() throws {
    let bitmap = Bitmap(width: 20, height: 6) { x, y in Color(hex: x % 7 == y ? 0x336699 : 0) }
    let encoders = (0..<2000).map { _ in PNGEncoder() }
    #expect(Set(try encoders.map { try $0.encode(bitmap) }).count == 1)
  }

  @Test func smallIsSmaller() throws {
    let bitmap = Bitmap(width: 200, height: 100) { x, y in Color(hex: UInt32(x * y / 40 % 256) * 0x010101) }
    let (small, fast) = (try PNGEncoder(compression: .small).encode(bitmap), try PNGEncoder().encode(bitmap))
    #expect(small.count < fast.count)
    #expect(try Bitmap(width: 200, height: 100, rgba: independentPixels(of: small)) == bitmap)
  }

  @Test func anEmptyPictureIsRefused() {
    #expect(refusal { try PNGEncoder().encode(Bitmap(width: 0, height: 5)) }.contains("0 × 5"))
  }
}
