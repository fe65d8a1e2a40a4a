import RiffleCodecs
import RiffleCore
import TestSupport
import Testing

private let noisyFiles = [
  "noise.png", "noise-palette.png", "noise.jpg", "noise-progressive.jpg", "noise.webp", "noise.gif",
  "noise-animated.gif",
]

@Suite struct BadImageTests {
  private func refusal(of bytes: [UInt8], limits: Limits = Limits()) -> String {
    RiffleCodecsTests.refusal { try ImageDecoder.decode(bytes, limits: limits) }
  }

  @Test(arguments: [
    "<svg/>", "\u{FEFF}<?xml version=\"1.0\"?>\n<!-- a > b --><svg\nwidth='1'>", "  <s:svg xmlns:s='x'>",
    "<!DOCTYPE svg PUBLIC \"a\" \"b\" [\n<!ENTITY e \"<g>\">\n]>\n<svg>",
  ])
  func svgIsRecognised(text: String) { #expect(ImageFormat(sniffing: Array(text.utf8)) == .svg) }

  @Test(arguments: ["", "<", "<!", "<!-- <svg>", "<!DOCTYPE \"", "<html><svg>", "<svgs>", "svg"])
  func otherTextIsNot(text: String) { #expect(ImageFormat(sniffing: Array(text.utf8)) == nil) }

  @Test func foreignFormatsAreNamed() throws {
    #expect(refusal(of: try Samples.bytes("cmyk.tiff")).contains("TIFF"))
    #expect(refusal(of: try Samples.bytes("black.pdf")).contains("PDF"))
    #expect(refusal(of: Array("\0\0\0\u{18}ftypheic\0\0\0\0mif1heic".utf8)).contains("HEIC"))
    #expect(refusal(of: Array("<!doctype html><html>".utf8)).contains("web page"))
    #expect(refusal(of: []).contains("empty"))
  }

  @Test(arguments: noisyFiles)
  func aCutOffFileIsAnError(name: String) throws {
    let bytes = try Samples.bytes(name)
    // A PNG's last 20 bytes come after its pixels, and only the first of an animation's two frames is drawn.
    let end = name.hasSuffix("png") ? bytes.count - 20 : name.contains("animated") ? bytes.count * 2 / 5 : bytes.count
    for length in [12, 30, 200, end / 3, end * 3 / 4, end - 5] {
      #expect(refusal(of: Array(bytes.prefix(length))).contains("cut off"), "at \(length)")
    }
  }

  @Test(arguments: ["noise.png", "noise-palette.png", "noise.jpg", "noise-progressive.jpg"])
  func damageInsideAFileIsAnError(name: String) throws {
    var bytes = try Samples.bytes(name)
    let middle = bytes.count * 3 / 4
    if name.hasSuffix("png") {
      bytes[middle] ^= 1
    } else {
      // JPEG has no checksum, so a loss shows only when the data runs out before the picture does.
      bytes.removeSubrange(middle..<bytes.count - 10)
    }
    #expect(refusal(of: bytes).contains("damaged"))
  }

  @Test func aPNGChunkWithADamagedNameIsAnError() throws {
    let file = try PNGEncoder().encode(Bitmap(width: 2, height: 2))
    func withChunk(named name: String) -> [UInt8] {
      let chunk: [UInt8] = [0, 0, 0, 0] + Array(name.utf8) + [0, 0, 0, 0]
      return Array(file[..<33]) + chunk + Array(file[33...])
    }
    #expect(try ImageDecoder.decode(withChunk(named: "tEXt"), limits: Limits()) == Bitmap(width: 2, height: 2))
    #expect(refusal(of: withChunk(named: "tRN|")).contains("damaged"))
  }

  @Test func paddingBeforeTheEndOfAJPEGIsHarmless() throws {
    var bytes = try Samples.bytes("noise.jpg")
    bytes.insert(contentsOf: Array(repeating: 0, count: 100), at: bytes.count - 2)
    #expect(try ImageDecoder.decode(bytes + [1, 2, 3], limits: Limits()) == Samples.bitmap("noise.jpg"))
  }

  @Test(arguments: noisyFiles)
  func limitsAreCheckedOnTheHeader(name: String) throws {
    let bytes = try Samples.bytes(name)
    var (fewPixels, fewBytes) = (Limits(), Limits())
    fewPixels.imagePixels = 67 * 45 - 1
    fewBytes.imageBytes = bytes.count - 1
    #expect(RiffleCodecsTests.refusal { try ImageDecoder.info(of: bytes, limits: fewPixels) }.contains("image-pixels"))
    #expect(refusal(of: bytes, limits: fewBytes).contains("image-bytes"))
  }

  @Test(arguments: noisyFiles + ["p3.jpg", "p3.webp", "turned6.jpg", "animated.webp", "cmyk-profile.jpg"])
  func changedBytesGiveAnErrorOrThePromisedSize(name: String) throws {
    var (random, limits) = (SeededRandom(seed: 7), Limits())
    limits.imagePixels = 20_000
    let original = try Samples.bytes(name)
    for _ in 0..<60 {
      var bytes = original
      let reach = min(bytes.count, Bool.random(using: &random) ? 64 : 1000)
      bytes[Int.random(in: 0..<reach, using: &random)] = UInt8.random(in: 0...255, using: &random)
      do {
        let (bitmap, info) = (
          try ImageDecoder.decode(bytes, limits: limits), try ImageDecoder.info(of: bytes, limits: limits)
        )
        #expect(bitmap.bounds == PixelRect(width: info.width, height: info.height))
      } catch let error as RiffleError {
        #expect(error.kind == .input)
      }
    }
  }
}
