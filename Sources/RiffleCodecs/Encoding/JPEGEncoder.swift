internal import CCodecs
import RiffleCore

enum JPEGEncoder {
  static let defaultQuality = 90

  /// Compresses an opaque bitmap. From the default quality up, colour keeps its full resolution, for coloured text.
  static func encode(_ bitmap: Bitmap, quality: Int) throws -> [UInt8] {
    var (buffer, failure) = (riffle_buffer(), riffle_failure())
    let succeeded = riffle_jpeg_write(
      bitmap.pixels, Int32(bitmap.width), Int32(bitmap.height), Int32(quality), quality < defaultQuality, &buffer,
      &failure)
    // After a failure libjpeg may have freed the buffer that it last reported.
    guard succeeded else { throw RiffleError.system("libjpeg cannot compress the picture: \(failure.text)") }
    return [UInt8](taking: buffer)
  }
}
