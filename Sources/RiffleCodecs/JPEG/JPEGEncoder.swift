internal import CCodecs
import RiffleCore

extension OutputFormat {
  package static let jpeg = OutputFormat(
    "jpeg", extensions: ["jpg", "jpeg"], mediaType: "image/jpeg", options: ["quality", "max-bytes", "matte"]
  ) {
    $0.longestSide = 65_500
    $0.pictureEncoder = { JPEGEncoder(options: $0) }
    $0.stampResolution = Resolution.stamp(jpeg:dpi:)
  }
}

struct JPEGEncoder: PictureEncoder {
  private static let defaultQuality = 90

  let options: EncodingOptions

  func encodePicture(_ bitmap: Bitmap, changed: PixelRect?) throws -> Encoded {
    let isOpaque = bitmap.isOpaque
    let flat = isOpaque ? bitmap : bitmap.flattened(onto: options.matte ?? .white)
    var encoded = try options.bestThatFits(defaultQuality: Self.defaultQuality) { try Self.encode(flat, quality: $0) }
    if !isOpaque, options.matte == nil {
      let remedy = "choose the colour with \(option: "matte")"
      encoded.notes.append(
        Diagnostic(.note, "JPEG has no transparency, so the picture was laid on white", remedy: remedy))
    }
    return encoded
  }

  /// Compresses an opaque bitmap. From the default quality up, colour keeps its full resolution, for coloured text.
  private static func encode(_ bitmap: Bitmap, quality: Int) throws -> [UInt8] {
    var (buffer, failure) = (riffle_buffer(), riffle_failure())
    let succeeded = riffle_jpeg_write(
      bitmap.pixels, Int32(bitmap.width), Int32(bitmap.height), Int32(quality), quality < defaultQuality, &buffer,
      &failure)
    // After a failure libjpeg may have freed the buffer that it last reported.
    guard succeeded else { throw RiffleError.system("libjpeg cannot compress the picture: \(failure.text)") }
    return [UInt8](taking: buffer)
  }
}
