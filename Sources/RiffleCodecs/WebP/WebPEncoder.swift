internal import CImageLibraries
import RiffleCore

/// Compresses one picture with libwebp.
struct WebPEncoder {
  static let defaultQuality = 90
  static let longestSide = Int(WEBP_MAX_DIMENSION)

  private var config = WebPConfig()

  /// Quality 100 is lossless. An animation has many pictures, each seen briefly, so they get less effort.
  init(quality: Int, isForAnimation: Bool) {
    WebPConfigInit(&config)
    config.lossless = quality == 100 ? 1 : 0
    // Without loss, libwebp takes the quality as a second measure of effort.
    config.quality = isLossless ? (isForAnimation ? 20 : 60) : Float(quality)
    config.method = isForAnimation ? 2 : 4
    config.use_sharp_yuv = isForAnimation ? 0 : 1
  }

  var isLossless: Bool { config.lossless == 1 }

  /// A whole file from straight RGBA bytes. Hidden colours are worth keeping if they continue the visible ones.
  func encode(_ rgba: [UInt32], width: Int, height: Int, keepsHiddenColors: Bool = false) throws -> [UInt8] {
    var (config, picture, output) = (config, WebPPicture(), WebPMemoryWriter())
    config.exact = isLossless || keepsHiddenColors ? 1 : 0
    WebPPictureInit(&picture)
    WebPMemoryWriterInit(&output)
    defer {
      WebPPictureFree(&picture)
      WebPMemoryWriterClear(&output)
    }
    (picture.use_argb, picture.width, picture.height) = (1, Int32(width), Int32(height))
    picture.writer = WebPMemoryWrite
    let succeeded = withUnsafeMutablePointer(to: &output) { output in
      picture.custom_ptr = UnsafeMutableRawPointer(output)
      let imported = rgba.withUnsafeBytes {
        WebPPictureImportRGBA(&picture, $0.baseAddress?.assumingMemoryBound(to: UInt8.self), Int32(width * 4))
      }
      return imported != 0 && WebPEncode(&config, &picture) != 0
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
