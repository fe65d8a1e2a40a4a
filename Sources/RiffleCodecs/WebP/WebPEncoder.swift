internal import CCodecs
internal import CImageLibraries
import RiffleCore

/// Compresses one picture with libwebp.
struct WebPEncoder {
  static let defaultQuality = 90
  static let longestSide = Int(WEBP_MAX_DIMENSION)

  private var config = WebPConfig()

  /// Quality 100 is lossless. An animation has many pictures, each seen briefly, so they get less effort.
  init(quality: Int, isForAnimation: Bool, compression: PNGCompression) {
    WebPConfigInit(&config)
    config.lossless = quality == 100 ? 1 : 0
    // Without loss, libwebp takes the quality as a second measure of effort.
    config.quality = isLossless ? (isForAnimation ? 20 : 60) : Float(quality)
    config.method = compression == .small || isLossless && !isForAnimation ? 4 : 2
    config.use_sharp_yuv = isForAnimation ? 0 : 1
  }

  var isLossless: Bool { config.lossless == 1 }

  /// A whole file from straight RGBA bytes. Hidden colours are worth keeping if they continue the visible ones.
  func encode(_ rgba: [UInt32], width: Int, height: Int, keepsHiddenColors: Bool = false) throws -> [UInt8] {
    try encode(width: width, height: height, isExact: isLossless || keepsHiddenColors) { picture in
      picture.use_argb = 1
      return rgba.withUnsafeBytes {
        WebPPictureImportRGBA(&picture, $0.baseAddress?.assumingMemoryBound(to: UInt8.self), Int32(width * 4))
      } != 0
    }
  }

  /// A whole lossy file from an opaque bitmap. libwebp's own sharp conversion would take thrice as long as the rest.
  func encode(opaque bitmap: Bitmap) throws -> [UInt8] {
    let (width, height) = (bitmap.width, bitmap.height)
    return try encode(width: width, height: height, isExact: false) { picture in
      guard WebPPictureAlloc(&picture) != 0 else { return false }
      let room = ScratchBuffer<Float>(capacity: riffle_sharp_yuv_room(width, height))
      withExtendedLifetime(room) {
        riffle_sharp_yuv(bitmap.pixels, width, height, room.start, picture.y, picture.u, picture.v)
      }
      return true
    }
  }

  private func encode(width: Int, height: Int, isExact: Bool, fill: (inout WebPPicture) -> Bool) throws -> [UInt8] {
    var (config, picture, output) = (config, WebPPicture(), WebPMemoryWriter())
    config.exact = isExact ? 1 : 0
    WebPPictureInit(&picture)
    WebPMemoryWriterInit(&output)
    defer {
      WebPPictureFree(&picture)
      WebPMemoryWriterClear(&output)
    }
    (picture.width, picture.height) = (Int32(width), Int32(height))
    picture.writer = WebPMemoryWrite
    let succeeded = withUnsafeMutablePointer(to: &output) { output in
      picture.custom_ptr = UnsafeMutableRawPointer(output)
      return fill(&picture) && WebPEncode(&config, &picture) != 0
    }
    if succeeded { return Array(UnsafeBufferPointer(start: output.mem, count: output.size)) }
    if [VP8_ENC_ERROR_PARTITION0_OVERFLOW, VP8_ENC_ERROR_PARTITION_OVERFLOW].contains(picture.error_code) {
      throw RiffleError.input(
        "the picture has too much detail for lossy WebP",
        remedy: "lower \(option: "scale"), or set \(option: "quality") to 100 for lossless")
    }
    throw RiffleError.system("libwebp cannot compress the picture (error \(picture.error_code.rawValue))")
  }
}
