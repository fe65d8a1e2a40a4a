import RiffleCodecs
import RiffleCore
import RiffleSystem
import TestSupport
import Testing

@Suite struct DecodingTests {
  @Test(
    arguments: [
      ("p3.jpg", 0xFF0000), ("p3.png", 0xFF0000), ("p3.webp", 0xFF0000),
      ("adobe.png", 0x00FF00), ("adobe.webp", 0x00FF00),
      ("gray.jpg", 0x808080), ("linear-gray.jpg", 0xBCBCBC), ("linear-gray.png", 0xBCBCBC),
      ("progressive.jpg", 0xC86432), ("cmyk.jpg", 0xC80000), ("ycck.jpg", 0xC80000), ("cmyk-profile.jpg", 0xFFFFFF),
    ] as [(String, UInt32)])
  func coloursBecomeSRGB(name: String, expected: UInt32) throws {
    // Near zero, the rounding of the stored colour alone is worth three levels of sRGB.
    #expect(try Samples.bitmap(name)[8, 8].distance(to: Color(hex: expected)) <= 3)
  }

  @Test(
    arguments: [("alpha.webp", 0xC86432), ("lossy-alpha.webp", 0xC86432), ("p3-alpha.png", 0xFF0000)]
      as [(String, UInt32)])
  func alphaIsKept(name: String, expected: UInt32) throws {
    let color = try Samples.bitmap(name)[8, 8]
    #expect(color.alpha == 128)
    #expect(color.distance(to: Color(hex: expected, opacity: 0.5)) <= 3)
  }

  @Test func straightPixelsAreWhatTheFileStores() throws {
    let stored = try ImageDecoder.straightPixels(Samples.bytes("p3-alpha.png"), limits: Limits())
    #expect(stored.bytes.count == 1024)
    #expect(stored.bytes.suffix(4) == [234, 51, 35, 128])
  }

  @Test(arguments: ["jpg", "png", "webp"], 1...8)
  func orientationIsApplied(suffix: String, orientation: Int) throws {
    let name = "turned\(orientation).\(suffix)"
    let (bitmap, info) = (try Samples.bitmap(name), try ImageDecoder.info(of: Samples.bytes(name), limits: Limits()))
    let size = orientation < 5 ? [48, 32] : [32, 48]
    #expect([bitmap.width, bitmap.height] == size)
    #expect([info.width, info.height] == size)
    let (right, bottom) = (bitmap.width - 4, bitmap.height - 4)
    let clockwiseCorners = [bitmap[4, 4], bitmap[right, 4], bitmap[right, bottom], bitmap[4, bottom]]
    let red = clockwiseCorners.indices.filter { clockwiseCorners[$0].green < 50 }
    #expect(red == [(orientation - 1) % 4])
  }

  @Test(arguments: ["animated.gif", "animated.webp"])
  func anAnimationGivesItsFirstFrame(name: String) throws {
    let expected = Bitmap(width: 20, height: 20) { x, y in
      (4..<12).contains(x) && (6..<18).contains(y) ? Color(hex: 0xFF0000) : .transparent
    }
    #expect(try Samples.bitmap(name) == expected)
  }

  @Test(arguments: ["noise.png", "noise-palette.png", "noise.jpg", "noise.webp", "noise.gif", "interlaced.gif"])
  func pixelsMatchImageMagick(name: String) throws {
    let expected = try independentPixels(of: Samples.bytes(name))
    #expect(try Samples.bitmap(name) == Bitmap(width: 67, height: 45, rgba: expected))
  }

  @Test(arguments: ["stripes.jpg", "stripes.webp"])
  func reducedDecodingStaysLargeEnoughAndDoesNotAlias(name: String) throws {
    #expect(try Samples.bitmap(name, atLeast: (100, 51)).bounds == PixelRect(width: 200, height: 100))
    #expect(try Samples.bitmap(name, atLeast: (401, 1)).bounds == PixelRect(width: 800, height: 400))
    let small = try Samples.bitmap(name, atLeast: (0, 0))
    #expect(small.bounds == PixelRect(width: 100, height: 50))
    #expect(small.meanDifference(from: Bitmap(width: 100, height: 50, fill: Color(hex: 0x808080))) < 2)
  }

  @Test func theLeastSizeIsUpright() throws {
    #expect(try Samples.bitmap("turned6.jpg", atLeast: (16, 24)).bounds == PixelRect(width: 16, height: 24))
  }
}

@Suite(.enabled(if: Locations.corpus != nil)) struct CorpusDecodingTests {
  let corpus = Locations.corpus ?? ""

  @Test func pngSuiteMatchesItsReferences() throws {
    let names = try Disk.entries(of: "\(corpus)/pngsuite/rgba8").map(Path.stem)
    #expect(names.count == 157)
    for name in names {
      let bitmap = try ImageDecoder.decode(Disk.read("\(corpus)/pngsuite/png/\(name).png"), limits: Limits())
      let reference = try Disk.read("\(corpus)/pngsuite/rgba8/\(name).rgba")
      try #require(reference.count == bitmap.byteCount)
      let differences = try bitmap.differences(
        from: Bitmap(width: bitmap.width, height: bitmap.height, rgba: reference))
      #expect(differences.max() ?? 0 <= 1, "\(name)")
    }
  }

  @Test func everyOrientationComesOutUpright() throws {
    func photo(_ number: Int) throws -> Bitmap {
      let bytes = try Disk.read("\(corpus)/exif-orientation/Landscape_\(number).jpg")
      return try ImageDecoder.decode(bytes, limits: Limits(), atLeast: (225, 150))
    }
    let besideTheDigit = PixelRect(width: 90, height: 150)
    let upright = try photo(1).cropped(to: besideTheDigit)
    for number in 0...8 {
      let bitmap = try photo(number)
      try #require(bitmap.bounds == PixelRect(width: 225, height: 150))
      #expect(bitmap.cropped(to: besideTheDigit).meanDifference(from: upright) < 3, "orientation \(number)")
    }
  }
}
