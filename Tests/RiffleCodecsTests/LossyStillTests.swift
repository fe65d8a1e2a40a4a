import Glibc
import RiffleCodecs
import RiffleCore
import TestSupport
import Testing

/// The quick ways to a JPEG and a WebP, against libjpeg's and libwebp's thorough ones.
@Suite struct LossyStillTests {
  /// Soft shapes over a gradient, with some grain.
  private func photo(width: Int, height: Int, alpha: UInt8 = 255) -> Bitmap {
    var random = SeededRandom(seed: 2)
    return Bitmap(width: width, height: height) { x, y in
      let wave = UInt8(110 + 90 * sin(Double(x) / 5) * cos(Double(y) / 7)) + UInt8.random(in: 0...20, using: &random)
      return Color(red: wave, green: UInt8(x * 255 / width), blue: UInt8(y * 255 / height), alpha: alpha)
    }
  }

  private func peakSignalToNoise(of file: [UInt8], against picture: Bitmap) throws -> Double {
    let seen = try Bitmap(width: picture.width, height: picture.height, rgba: independentPixels(of: file))
    let squares = seen.differences(from: picture).reduce(0) { $0 + $1 * $1 }
    return 10 * log10(255 * 255 * Double(3 * picture.pixels.count) / Double(max(1, squares)))
  }

  /// Ten bands use each restart marker, and the last ends inside a block.
  @Test(arguments: [80, 90], [UInt8(255), 150]) func aJPEGInBandsHasThePixelsOfAWholeOne(quality: Int, alpha: UInt8)
    throws
  {
    let picture = photo(width: 403, height: 153, alpha: alpha)
    let quick = try Encoder.still(picture, as: .jpeg, options: EncodingOptions { $0.quality = quality })
    let small = try Encoder.still(
      picture, as: .jpeg, options: EncodingOptions { ($0.quality, $0.compression) = (quality, .small) })
    let isSame = try independentPixels(of: quick.bytes) == independentPixels(of: small.bytes)
    #expect(isSame)
    #expect(small.bytes.count < quick.bytes.count)
    #expect(quick.notes == small.notes)
  }

  @Test func aNearlyBlankJPEGGetsTablesOfItsOwn() throws {
    let blank = Bitmap(width: 1200, height: 630, fill: .white)
    let small = try Encoder.still(blank, as: .jpeg, options: EncodingOptions { $0.compression = .small })
    #expect(try Encoder.still(blank, as: .jpeg, options: EncodingOptions()).bytes.count == small.bytes.count)
  }

  @Test func aNearlyBlankWebPIsWithinATenthOfLibwebpsSize() throws {
    let picture = Bitmap(width: 720, height: 900) { x, y in
      Color(hex: (x - 300) * (x - 300) + (y - 400) * (y - 400) < 6400 ? 0xF8FAFC : 0x1E293B)
    }
    let ours = try Encoder.still(picture, as: .webp, options: EncodingOptions()).bytes
    let theirs = try run(
      ["cwebp", "-quiet", "-q", "90", "-m", "4", "-sharp_yuv", "in", "-o", "-"], given: PNGEncoder().encode(picture))
    #expect(Double(ours.count) <= 1.1 * Double(theirs.count))
  }

  @Test(arguments: [OutputFormat.jpeg, .png]) func bytesDoNotDependOnEarlierPictures(format: OutputFormat) throws {
    let encoder = try #require(format.pictureEncoder?(EncodingOptions()))
    var (picture, random) = (photo(width: 3001, height: 40), SeededRandom(seed: 5))
    // So few places and colours bring earlier bands back, and take the picture in and out of being opaque.
    for step in 0..<60 {
      let (x, y) = (3000, [0, 6, 7, 15, 16, 39][Int.random(in: 0..<6, using: &random)])
      picture.pixels[y * 3001 + x] = [0xFF00_0000, .max, .max, 0xFF00_0000, 0][Int.random(in: 0..<5, using: &random)]
      let changed = step % 3 == 0 ? nil : PixelRect(x: x, y: y, width: 1, height: 1)
      let fresh = try Encoder.still(picture, as: format, options: EncodingOptions())
      let isSame = try encoder.encodePicture(picture, changed: changed).bytes == fresh.bytes
      try #require(isSame, "step \(step)")
    }
  }

  @Test(arguments: [[1, 1], [17, 3], [32, 31], [201, 90]]) func colouredStrokesAreAsSharpAsLibwebpMakesThem(size: [Int])
    throws
  {
    let picture = Bitmap(width: size[0], height: size[1]) { x, y in
      let isStroke = (x + y / 4) % 11 < 3 || y % 13 < 2
      return Color(hex: y < 45 ? (isStroke ? 0xE11D48 : 0xFFFFFF) : (isStroke ? 0x22D3EE : 0x000000))
    }
    let ours = try Encoder.still(picture, as: .webp, options: EncodingOptions()).bytes
    let theirs = try run(
      ["cwebp", "-quiet", "-q", "90", "-m", "4", "-sharp_yuv", "in", "-o", "-"], given: PNGEncoder().encode(picture))
    // Past 45 dB, one level in one pixel decides it.
    let goal = min(45, try peakSignalToNoise(of: theirs, against: picture) - 0.5)
    #expect(try peakSignalToNoise(of: ours, against: picture) >= goal)
  }
}
