internal import CCodecs
import RiffleCore

/// What an image's header says. The size is upright: after any EXIF orientation.
package struct ImageInfo: Sendable, Hashable {
  package var format: ImageFormat
  package var width: Int
  package var height: Int
  /// What the user may want to know, such as that a damaged colour profile is ignored.
  package var note: String?
}

/// An upright image with the values that its file stores: no premultiplication and no colour management.
package struct StraightPixels: Sendable {
  package let width: Int
  package let height: Int
  /// Red, green, blue and alpha for each pixel, in rows from the top with no padding.
  package let bytes: [UInt8]
}

/// Turns PNG, JPEG, WebP, GIF, AVIF, BMP and ICO files into pixels. An animation gives its first frame.
package enum ImageDecoder {
  /// Reads the header and checks it against `limits`.
  package static func info(of bytes: [UInt8], limits: Limits) throws -> ImageInfo {
    let reader = try reader(for: bytes, limits: limits)
    let header = reader.header
    let size = header.orientation.turned(header.size)
    let note = header.note ?? (ColorModel.isDamaged(profile: reader.profile()) ? ImageHeader.damagedProfile : nil)
    return ImageInfo(format: header.format, width: size.width, height: size.height, note: note)
  }

  /// Whether it is a PNG, JPEG or GIF file that has its end, and needs no turning and no conversion of its colours.
  /// Any decoder shows such a file rightly.
  package static func isPlain(_ bytes: [UInt8], limits: Limits) throws -> Bool {
    let endings: [ImageFormat?: [UInt8]] = [.png: [0xAE, 0x42, 0x60, 0x82], .jpeg: [0xFF, 0xD9], .gif: [0, 0x3B]]
    guard let ending = endings[ImageFormat(sniffing: bytes)], bytes.suffix(ending.count).elementsEqual(ending) else {
      return false
    }
    let reader = try reader(for: bytes, limits: limits)
    let header = reader.header
    return header.orientation == .upright && header.note == nil && header.colors.isSRGB(with: reader.profile())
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
      header.colors.convertToSRGB(pixels, profile: reader.profile())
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
          reader.header.colors.convertToSRGB(pixels, profile: [])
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
      case .avif: try AVIFReader(bytes)
      case .bmp: try BMPReader(bytes)
      case .ico: try BMPReader.reader(ofIcon: bytes)
      case .svg:
        throw RiffleError.input("this is an SVG drawing, which has no pixels", remedy: "render it to PNG first")
      case nil: throw ImageFormat.refusal(of: bytes)
      }
    let shown = reader.header.size
    guard shown.width > 0, shown.height > 0 else {
      throw reader.header.format.damaged("its size is \(shown.width) × \(shown.height)")
    }
    let (width, height) = reader.header.decodedSize ?? shown
    let (area, overflows) = width.multipliedReportingOverflow(by: height)
    try limits.check(.imagePixels, overflows ? .max : area, of: "the image (\(width.grouped) × \(height.grouped) px)")
    return reader
  }
}
