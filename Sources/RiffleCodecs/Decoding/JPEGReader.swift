internal import CCodecs
import RiffleCore

struct JPEGReader: ImageReader {
  let header: ImageHeader
  private let bytes: [UInt8]
  private let embeddedProfile: [UInt8]

  init(_ bytes: [UInt8]) throws {
    var (found, failure) = (riffle_jpeg_header(), riffle_failure())
    let succeeded = riffle_jpeg_read_header(bytes, bytes.count, &found, &failure)
    let exif = [UInt8](taking: found.exif)
    embeddedProfile = [UInt8](taking: found.profile)
    guard succeeded else { throw Self.error(for: failure) }
    self.bytes = bytes
    header = ImageHeader(
      format: .jpeg, size: (Int(found.width), Int(found.height)), orientation: Orientation(exif: exif),
      colors: found.components == 4 ? .cmyk : found.components == 1 ? .gray : .rgb,
      isReducible: true, note: found.has_broken_profile ? ImageHeader.damagedProfile : nil)
  }

  func profile() -> [UInt8] { embeddedProfile }

  func read(into pixels: UnsafeMutableBufferPointer<UInt32>, reduction: Int) throws {
    var failure = riffle_failure()
    guard riffle_jpeg_read(bytes, bytes.count, Int32(reduction), pixels.baseAddress, &failure) else {
      throw Self.error(for: failure)
    }
  }

  private static func error(for failure: riffle_failure) -> RiffleError {
    failure.is_cut_off ? ImageFormat.jpeg.cutOff : ImageFormat.jpeg.damaged(failure.text)
  }
}
