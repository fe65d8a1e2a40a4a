internal import CCodecs
import RiffleCore

extension OutputFormat {
  package static let jpeg = OutputFormat(
    "jpeg", extensions: ["jpg", "jpeg"], mediaType: "image/jpeg",
    options: ["quality", "max-bytes", "matte", "compression"]
  ) {
    $0.longestSide = 65_500
    $0.pictureEncoder = { JPEGEncoder(options: $0) }
    $0.stampResolution = Resolution.stamp(jpeg:dpi:)
  }
}

/// Writes JPEGs. Keep one for each thread: bands of rows that a recent picture had are not compressed again.
final class JPEGEncoder: PictureEncoder {
  private static let defaultQuality = 90
  /// Whole blocks, whether or not colour is halved.
  private static let bandHeight = 16

  private let options: EncodingOptions
  private var cache = BandCache<[UInt8]>(rowsAbove: 0, byteCount: \.count)

  init(options: EncodingOptions) { self.options = options }

  func encodePicture(_ bitmap: Bitmap, changed: PixelRect?) throws -> Encoded {
    var (encoded, isOpaque) = (Encoded(bytes: []), true)
    if let quick = try encodeInBands(bitmap, changed: changed) {
      (encoded.bytes, isOpaque) = quick
    } else {
      isOpaque = bitmap.isOpaque
      let flat = isOpaque ? bitmap : flattened(bitmap)
      encoded = try options.bestThatFits(defaultQuality: Self.defaultQuality) {
        try Self.encode(0..<flat.height, of: flat, quality: $0, optimizes: true)
      }
    }
    if !isOpaque, options.matte == nil {
      let remedy = "choose the colour with \(option: "matte")"
      encoded.notes.append(
        Diagnostic(.note, "JPEG has no transparency, so the picture was laid on white", remedy: remedy))
    }
    return encoded
  }

  /// One pass with fixed tables. Nil where tables made for the picture are worth a second one.
  private func encodeInBands(_ bitmap: Bitmap, changed: PixelRect?) throws -> (file: [UInt8], isOpaque: Bool)? {
    let quality = options.quality ?? Self.defaultQuality
    guard options.compression == .fast, options.maxBytes == nil, (75...95).contains(quality) else { return nil }
    let rows = stride(from: 0, to: bitmap.height, by: Self.bandHeight).map {
      $0..<min($0 + Self.bandHeight, bitmap.height)
    }
    let (bands, isOpaque) = try cache.encode(rows, of: bitmap, changed: changed) { rows, isOpaque in
      if isOpaque { return try Self.encode(rows, of: bitmap, quality: quality, optimizes: false) }
      let band = flattened(bitmap.cropped(to: PixelRect(y: rows.lowerBound, width: bitmap.width, height: rows.count)))
      return try Self.encode(0..<rows.count, of: band, quality: quality, optimizes: false)
    }
    let block = quality < Self.defaultQuality ? 16 : 8
    let blocksInBand = (bitmap.width + block - 1) / block * (Self.bandHeight / block)
    let file = Self.joined(bands, height: bitmap.height, blocksInBand: blocksInBand)
    // The fixed tables spend a bit or two more on each block, and take 400 bytes. That shows in a nearly blank picture.
    return file.count < 4000 + 2 * blocksInBand * bands.count ? nil : (file, isOpaque)
  }

  /// One file from a file for each band, with restart markers between their data.
  private static func joined(_ bands: [[UInt8]], height: Int, blocksInBand: Int) -> [UInt8] {
    let (frameHeader, scanHeader, restartInterval): (UInt8, UInt8, UInt8) = (0xC0, 0xDA, 0xDD)
    let (firstRestart, endOfImage): (UInt8, UInt8) = (0xD0, 0xD9)
    var (file, dataStart, marker) = (Array(bands[0].prefix(2)), 2, UInt8())
    file.reserveCapacity(bands.reduce(0) { $0 + $1.count })
    while marker != scanHeader {
      let length = Int(bands[0][dataStart + 2]) << 8 | Int(bands[0][dataStart + 3])
      var segment = Array(bands[0][dataStart..<dataStart + 2 + length])
      (marker, dataStart) = (segment[1], dataStart + segment.count)
      if marker == frameHeader { (segment[5], segment[6]) = (UInt8(height >> 8), UInt8(height & 255)) }
      if marker == scanHeader {
        file += [0xFF, restartInterval, 0, 4]
        file.append(bigEndian: blocksInBand, size: 2)
      }
      file += segment
    }
    for (index, band) in bands.enumerated() {
      file += band[dataStart..<band.count - 1]
      file.append(index == bands.count - 1 ? endOfImage : firstRestart + UInt8(index % 8))
    }
    return file
  }

  private func flattened(_ bitmap: Bitmap) -> Bitmap { bitmap.flattened(onto: options.matte ?? .white) }

  /// Compresses opaque rows. From the default quality up, colour keeps its full resolution, for coloured text.
  private static func encode(_ rows: Range<Int>, of bitmap: Bitmap, quality: Int, optimizes: Bool) throws -> [UInt8] {
    var (buffer, failure) = (riffle_buffer(), riffle_failure())
    let succeeded = bitmap.withRows {
      riffle_jpeg_write(
        $0 + rows.lowerBound * bitmap.width, Int32(bitmap.width), Int32(rows.count), Int32(quality),
        quality < defaultQuality, optimizes, &buffer, &failure)
    }
    // After a failure libjpeg may have freed the buffer that it last reported.
    guard succeeded else { throw RiffleError.system("libjpeg cannot compress the picture: \(failure.text)") }
    return [UInt8](taking: buffer)
  }
}
