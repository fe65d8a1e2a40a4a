import RiffleCodecs
import RiffleCore
import TestSupport
import Testing

@Suite struct AwkwardImageTests {
  private static let folder = Result {
    let scratch = try Scratch()
    try run(["/usr/bin/python3", Locations.fixture("make_awkward_images.py")], in: scratch.folder)
    return Dictionary(uniqueKeysWithValues: try scratch.entries().map { ($0, try scratch.bytes($0)) })
  }

  private func bytes(_ name: String) throws -> [UInt8] { try #require(Self.folder.get()[name]) }

  private func bitmap(_ name: String) throws -> Bitmap { try ImageDecoder.decode(bytes(name), limits: Limits()) }

  private func note(_ name: String) throws -> String? { try ImageDecoder.info(of: bytes(name), limits: Limits()).note }

  /// What ImageMagick makes of a file.
  private func expected(_ name: String, width: Int = 67, height: Int = 45, _ operations: String...) throws -> Bitmap {
    let rgba = try run(["convert", "in"] + operations + ["-depth", "8", "rgba:-"], given: bytes(name))
    return try Bitmap(width: width, height: height, rgba: rgba)
  }

  @Test func aPictureWhosePixelsAreAllThereIsDrawn() throws {
    let faulty = try Self.folder.get().keys.map { $0.split(separator: ".") }.filter { $0.count == 3 }
    #expect(faulty.count == 27)
    for parts in faulty {
      let (name, clean) = (parts.joined(separator: "."), try expected("\(parts[0]).\(parts[2])"))
      #expect((try? bitmap(name)) == clean, "\(name)")
    }
  }

  @Test func ignoredMetadataGetsANote() throws {
    for name in ["baseline.bad-profile.jpg", "baseline.half-profile.jpg", "rgb.bad-profile.png"] {
      #expect(try note(name)?.contains("colour profile is damaged") == true, "\(name)")
    }
    #expect(try note("rgb.bad-exif.png")?.contains("orientation") == true)
    #expect(try note("hdr.avif")?.contains("HDR") == true)
    for name in ["rgb.png", "p3.png", "baseline.jpg", "still.webp", "p3.avif"] { #expect(try note(name) == nil) }
  }

  @Test func aPictureWithPixelsMissingIsAnError() throws {
    for name in ["last-scan-missing.jpg", "second-half-missing.png"] {
      #expect(refusal { try bitmap(name) }.contains("cut off"), "\(name)")
    }
    #expect(refusal { try bitmap("wrong-sum.png") }.contains("damaged"))
    for name in ["clear.avif", "rgb.bmp", "runs.bmp", "png.ico", "bmp.ico"] {
      let cut = Array(try bytes(name).dropLast(100))
      #expect(refusal { try ImageDecoder.decode(cut, limits: Limits()) }.contains("cut off"), "\(name)")
    }
  }

  /// The files store (200, 40, 40), and the expected colours are Chromium's.
  @Test(
    arguments: [("srgb", 0xC82828), ("p3", 0xDA001A), ("2020", 0xF9001B), ("linear", 0xE56E6E)] as [(String, UInt32)])
  func codedColourSpacesBecomeSRGB(name: String, expected: UInt32) throws {
    #expect(try bitmap("\(name).png")[8, 8].distance(to: Color(hex: expected)) <= 1)
    #expect(try bitmap("\(name).avif")[8, 8].distance(to: Color(hex: expected)) <= 2)
  }

  @Test func cmykWithNoAdobeMarkerIsAsInChromium() throws {
    #expect(try bitmap("unmarked-cmyk.jpg")[8, 8].distance(to: Color(hex: 0xC80000)) <= 1)
  }

  @Test(arguments: ["rgb.bmp", "mono.bmp", "runs.bmp", "old.bmp"])
  func bmpMatchesImageMagick(name: String) throws { #expect(try bitmap(name) == expected(name)) }

  @Test(arguments: ["clear.avif", "clear.bmp", "png.ico", "bmp.ico"])
  func losslessFilesKeepTheirPixelsAndAlpha(name: String) throws {
    #expect(try bitmap(name) == expected("clear.png", width: 48, height: 48))
  }

  @Test func anAVIFIsCropped() throws {
    #expect(try bitmap("cropped.avif") == expected("clear.png", width: 20, height: 30, "-crop", "20x30+4+6"))
  }

  /// HEIF turns anticlockwise, and then swaps top and bottom for mode 0, or left and right for mode 1.
  @Test(arguments: 0..<4, [("", "+repage"), ("0", "-flip"), ("1", "-flop")])
  func anAVIFIsTurnedAndMirrored(turns: Int, mirror: (mode: String, operation: String)) throws {
    let (width, height) = turns % 2 == 0 ? (67, 45) : (45, 67)
    let upright = try expected("rgb.png", width: width, height: height, "-rotate", "\(-90 * turns)", mirror.operation)
    #expect(try bitmap("turned\(turns)\(mirror.mode).avif") == upright)
  }

  @Test(arguments: ["clear.avif", "cropped.avif", "clear.bmp", "png.ico", "bmp.ico"])
  func limitsHoldAndChangedBytesNeverTrap(name: String) throws {
    var (random, limits) = (SeededRandom(seed: 7), Limits())
    limits.imagePixels = 48 * 48 - 1
    #expect(refusal { try ImageDecoder.info(of: bytes(name), limits: limits) }.contains("image-pixels"))
    limits.imagePixels = 20_000
    for _ in 0..<60 {
      var changed = try bytes(name)
      changed[Int.random(in: 0..<400, using: &random)] = UInt8.random(in: 0...255, using: &random)
      #expect(refusal { try ImageDecoder.decode(changed, limits: limits) } != "another kind of error")
    }
  }

  @Test func heicAndTIFFComeWithACommandThatConvertsThem() throws {
    let heic = Array("\0\0\0\u{18}ftypheic\0\0\0\0mif1heic".utf8)
    #expect(refusal { try ImageDecoder.info(of: heic, limits: Limits()) }.contains("`convert photo.heic photo.jpg`"))
    #expect(refusal { try Samples.bitmap("cmyk.tiff") }.contains("`convert 'photo.tiff[0]' photo.png`"))
  }
}
