internal import CCodecs
import RiffleCore

/// What an image's header says. The size is upright: after any EXIF orientation.
package struct ImageInfo: Sendable, Hashable {
  package var format: ImageFormat
  package var width: Int
  package var height: Int
}

/// An upright image with the values that its file stores: no premultiplication and no colour management.
package struct StraightPixels: Sendable {
  package let width: Int
  package let height: Int
  /// Red, green, blue and alpha for each pixel, in rows from the top with no padding.
  package let bytes: [UInt8]
}

/// Turns PNG, JPEG, WebP and GIF files into pixels. An animation gives its first frame.
package enum ImageDecoder {
  /// Reads the header and checks it against `limits`.
  package static func info(of bytes: [UInt8], limits: Limits) throws -> ImageInfo {
    let header = try reader(for: bytes, limits: limits).header
    let size = header.orientation.turned(header.size)
    return ImageInfo(format: header.format, width: size.width, height: size.height)
  }

  /// The upright picture in sRGB. With `atLeast`, a JPEG or WebP may come out smaller, but not below that size.
  package static func decode(_ bytes: [UInt8], limits: Limits, atLeast: (width: Int, height: Int)? = nil) throws
    -> Bitmap
  {
    let reader = try reader(for: bytes, limits: limits)
    let header = reader.header
    let reduction = atLeast.map(header.greatestReduction) ?? 1
    let size = header.orientation.turned(header.size(reducedBy: reduction))
    return try Bitmap(width: size.width, height: size.height) { pixels in
      try reader.readUpright(into: pixels, reduction: reduction)
      try header.colors.convertToSRGB(pixels, profile: reader.profile())
      riffle_rgba_to_pixels(pixels.baseAddress, pixels.count)
    }
  }

  /// The stored values, for comparing files.
  package static func straightPixels(_ bytes: [UInt8], limits: Limits) throws -> StraightPixels {
    let reader = try reader(for: bytes, limits: limits)
    let (width, height) = reader.header.orientation.turned(reader.header.size)
    let rgba = try [UInt8](unsafeUninitializedCapacity: width * height * 4) { buffer, count in
      try UnsafeMutableRawBufferPointer(rebasing: UnsafeMutableRawBufferPointer(buffer)[..<(width * height * 4)])
        .withMemoryRebound(to: UInt32.self) { pixels in
          try reader.readUpright(into: pixels, reduction: 1)
          try reader.header.colors.convertToSRGB(pixels, profile: [])
        }
      count = width * height * 4
    }
    return StraightPixels(width: width, height: height, bytes: rgba)
  }

  private static func reader(for bytes: [UInt8], limits: Limits) throws -> any ImageReader {
    try limits.check(.imageBytes, bytes.count, of: "the image")
    let reader: any ImageReader =
      switch ImageFormat(sniffing: bytes) {
      case .png: try PNGReader(bytes)
      case .jpeg: try JPEGReader(bytes)
      case .webp: try WebPReader(bytes)
      case .gif: try GIFReader(bytes)
      case .svg:
        throw RiffleError.input("this is an SVG drawing, which has no pixels", remedy: "render it to PNG first")
      case nil: throw ImageFormat.refusal(of: bytes)
      }
    let (width, height) = reader.header.size
    guard width > 0, height > 0 else { throw reader.header.format.damaged("its size is \(width) × \(height)") }
    let (area, overflows) = width.multipliedReportingOverflow(by: height)
    try limits.check(.imagePixels, overflows ? .max : area, of: "the image (\(width.grouped) × \(height.grouped) px)")
    return reader
  }
}
