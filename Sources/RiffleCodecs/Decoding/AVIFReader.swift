internal import CImageLibraries
import RiffleCore
import RiffleSystem

struct AVIFReader: ImageReader {
  let header: ImageHeader
  private let bytes: [UInt8]
  private let codedSize: PixelSize
  /// The part of the coded picture that is shown.
  private let crop: PixelRect
  private let embeddedProfile: [UInt8]
  private let codedColors: CodedColorSpace

  init(_ bytes: [UInt8]) throws {
    let library = try LibAVIF.loaded.get()
    self = try library.parse(bytes) { Self(bytes, image: $0.pointee.image.pointee, library: library) }
  }

  private init(_ bytes: [UInt8], image: avifImage, library: LibAVIF) {
    func has(_ flag: avifTransformFlag) -> Bool { image.transformFlags & flag.rawValue != 0 }
    self.bytes = bytes
    codedSize = (Int(image.width), Int(image.height))
    crop =
      (has(AVIF_TRANSFORM_CLAP) ? library.crop(of: image) : nil)
      ?? PixelRect(width: codedSize.width, height: codedSize.height)
    embeddedProfile = Array(UnsafeBufferPointer(start: image.icc.data, count: image.icc.size))
    codedColors = CodedColorSpace(primaries: Int(image.colorPrimaries), transfer: Int(image.transferCharacteristics))
    // The picture is turned anticlockwise, and then mirrored. The mirror's one field has two names in libavif's versions.
    let axis = withUnsafeBytes(of: image.imir) { $0[0] }
    let turns: [Orientation] =
      switch (has(AVIF_TRANSFORM_IMIR), axis) {
      case (false, _): [.upright, .turnLeft, .halfTurn, .turnRight]
      case (true, 0): [.flip, .transpose, .mirror, .transverse]
      case (true, _): [.mirror, .transverse, .flip, .transpose]
      }
    header = ImageHeader(
      format: .avif, size: (crop.width, crop.height),
      orientation: turns[has(AVIF_TRANSFORM_IROT) ? Int(image.irot.angle & 3) : 0],
      colors: image.yuvFormat == AVIF_PIXEL_FORMAT_YUV400 ? .gray : .rgb,
      note: embeddedProfile.isEmpty ? codedColors.note : nil, decodedSize: codedSize)
  }

  func profile() -> [UInt8] { embeddedProfile.isEmpty ? codedColors.profile : embeddedProfile }

  func read(into pixels: UnsafeMutableBufferPointer<UInt32>, reduction: Int) throws {
    if header.size == codedSize { return try readWhole(into: pixels) }
    let whole = try Bitmap(width: codedSize.width, height: codedSize.height, filling: readWhole)
    _ = pixels.initialize(fromContentsOf: whole.cropped(to: crop).pixels)
  }

  private func readWhole(into pixels: UnsafeMutableBufferPointer<UInt32>) throws {
    let library = try LibAVIF.loaded.get()
    try library.parse(bytes) { decoder in
      // The AV1 stream has a size of its own, which must not be far beyond the one that was checked.
      decoder.pointee.imageSizeLimit = min(decoder.pointee.imageSizeLimit, UInt32(clamping: 2 * pixels.count + 1 << 20))
      try library.check(library.nextImage(decoder))
      var output = avifRGBImage()
      library.setDefaults(&output, decoder.pointee.image)
      guard (Int(output.width), Int(output.height)) == codedSize else {
        throw ImageFormat.avif.damaged("it has two different sizes")
      }
      // libyuv picks its arithmetic by the CPU.
      (output.depth, output.format, output.avoidLibYUV) = (8, AVIF_RGB_FORMAT_RGBA, 1)
      output.pixels = UnsafeMutableRawPointer(pixels.baseAddress)?.assumingMemoryBound(to: UInt8.self)
      output.rowBytes = 4 * output.width
      try library.check(library.convert(decoder.pointee.image, &output))
    }
  }
}

/// libavif's functions.
private struct LibAVIF: Sendable {
  typealias Decoder = UnsafeMutablePointer<avifDecoder>

  let nextImage: @Sendable @convention(c) (Decoder) -> avifResult
  let setDefaults: @Sendable @convention(c) (UnsafeMutablePointer<avifRGBImage>, UnsafePointer<avifImage>) -> Void
  let convert: @Sendable @convention(c) (UnsafePointer<avifImage>, UnsafeMutablePointer<avifRGBImage>) -> avifResult
  private let create: @Sendable @convention(c) () -> Decoder?
  private let destroy: @Sendable @convention(c) (Decoder) -> Void
  private let setInput: @Sendable @convention(c) (Decoder, UnsafePointer<UInt8>?, Int) -> avifResult
  private let parseHeader: @Sendable @convention(c) (Decoder) -> avifResult
  private let describe: @Sendable @convention(c) (avifResult) -> UnsafePointer<CChar>
  private let cropRect:
    @Sendable @convention(c) (
      UnsafeMutablePointer<avifCropRect>, UnsafePointer<avifCleanApertureBox>, UInt32, UInt32, avifPixelFormat,
      UnsafeMutablePointer<avifDiagnostics>
    ) -> avifBool

  static let loaded = Result(catching: LibAVIF.init)

  private init() throws {
    let library = LoadedLibrary.avif
    nextImage = try library.function("avifDecoderNextImage")
    setDefaults = try library.function("avifRGBImageSetDefaults")
    convert = try library.function("avifImageYUVToRGB")
    create = try library.function("avifDecoderCreate")
    destroy = try library.function("avifDecoderDestroy")
    setInput = try library.function("avifDecoderSetIOMemory")
    parseHeader = try library.function("avifDecoderParse")
    describe = try library.function("avifResultToString")
    cropRect = try library.function("avifCropRectConvertCleanApertureBox")
  }

  /// Calls `body` with a decoder that has read the file's header.
  func parse<Value>(_ bytes: [UInt8], then body: (Decoder) throws -> Value) throws -> Value {
    guard let decoder = create() else { throw RiffleError.system("there is no memory to read an AVIF file") }
    defer { destroy(decoder) }
    (decoder.pointee.strictFlags, decoder.pointee.ignoreExif, decoder.pointee.ignoreXMP) = (0, 1, 1)
    return try bytes.withUnsafeBufferPointer {
      try check(setInput(decoder, $0.baseAddress, $0.count))
      try check(parseHeader(decoder))
      return try body(decoder)
    }
  }

  /// Nil if the image's clean aperture is not valid.
  func crop(of image: avifImage) -> PixelRect? {
    var (rect, aperture, diagnostics) = (avifCropRect(), image.clap, avifDiagnostics())
    guard cropRect(&rect, &aperture, image.width, image.height, image.yuvFormat, &diagnostics) != 0 else { return nil }
    let crop = PixelRect(x: Int(rect.x), y: Int(rect.y), width: Int(rect.width), height: Int(rect.height))
    return crop.intersection(PixelRect(width: Int(image.width), height: Int(image.height)))
  }

  func check(_ result: avifResult) throws {
    guard result != AVIF_RESULT_OK else { return }
    throw result == AVIF_RESULT_TRUNCATED_DATA
      ? ImageFormat.avif.cutOff : ImageFormat.avif.damaged(String(cString: describe(result)))
  }
}

extension LoadedLibrary {
  /// Its structures differ between versions, so only the one whose header was compiled will do.
  package static let avif = Self(
    "libavif.so.\(AVIF_VERSION_MAJOR + 15)", package: "libavif\(AVIF_VERSION_MAJOR + 15)", for: "AVIF")
}
