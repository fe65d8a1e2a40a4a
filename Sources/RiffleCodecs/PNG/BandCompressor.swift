internal import CCodecs
internal import CImageLibraries
import RiffleCore

/// Rows of a PNG, filtered and deflated with no reference to other bands' bytes.
struct CompressedBand: Sendable {
  /// Whole deflate blocks, none of them marked as the last.
  var blocks: [UInt8]
  /// The Adler-32 and the length of the filtered rows.
  var checksum: UInt32
  var length: Int
}

/// Turns bands of rows into PNG's compressed form. It keeps its working memory, so each thread has its own.
final class BandCompressor {
  private let compression: PNGCompression
  private let rowPair = ScratchBuffer<UInt8>()
  private let lines = ScratchBuffer<UInt8>()
  private let deflater: any Deflater

  init(_ compression: PNGCompression) {
    self.compression = compression
    deflater = compression == .fast ? RunDeflater(matcher: FastDeflater()) : ThoroughDeflater()
  }

  /// The fixed division of a picture. Short bands are reused more often, and tall ones compress better.
  func bands(width: Int, height: Int) -> [Range<Int>] {
    let rows = max(1, (compression == .fast ? 24_000 : 400_000) / max(1, width))
    return stride(from: 0, to: height, by: rows).map { $0..<min($0 + rows, height) }
  }

  /// Compresses a whole picture. With `followsOtherRows` it can be joined on below any other of its width.
  func compress(_ bitmap: Bitmap, hasAlpha: Bool, followsOtherRows: Bool = false) throws -> [CompressedBand] {
    try bands(width: bitmap.width, height: bitmap.height).map {
      try compress($0, of: bitmap, hasAlpha: hasAlpha, followsOtherRows: followsOtherRows)
    }
  }

  /// The result depends on `rows` and on the row above them.
  func compress(_ rows: Range<Int>, of bitmap: Bitmap, hasAlpha: Bool, followsOtherRows: Bool = false) throws
    -> CompressedBand
  {
    func band(filtering: (_ row: Int) -> Bool) throws -> CompressedBand {
      let lines = filter(rows, of: bitmap, channels: hasAlpha ? 4 : 3, usesPaeth: filtering)
      var checksum = UInt32()
      riffle_adler32(lines.baseAddress, lines.count, &checksum)
      return CompressedBand(blocks: try deflater.deflate(lines), checksum: checksum, length: lines.count)
    }
    let filtered = try band { $0 > 0 || !followsOtherRows }
    // Text and flat artwork can be smaller unfiltered; photographs, which shrink far less than this, never are.
    guard compression == .small, filtered.blocks.count < filtered.length / 12 else { return filtered }
    let plain = try band { _ in false }
    return plain.blocks.count < filtered.blocks.count ? plain : filtered
  }

  private func filter(_ rows: Range<Int>, of bitmap: Bitmap, channels: Int, usesPaeth: (Int) -> Bool)
    -> UnsafeMutableBufferPointer<UInt8>
  {
    let (rowSize, margin) = (bitmap.width * channels, riffle_filter_margin)
    let pair = rowPair.reserve(2 * rowSize + 3 * margin)
    pair.initialize(repeating: 0, count: 2 * rowSize + 3 * margin)
    var (above, row) = (pair + margin, pair + rowSize + 2 * margin)
    let output = lines.reserve(rows.count * (rowSize + 1) + margin)
    bitmap.withRows { pixels in
      let (width, convert) = (bitmap.width, channels == 4 ? riffle_pixels_to_rgba : riffle_pixels_to_rgb)
      if channels == 4, rows.lowerBound > 0 { convert(pixels + (rows.lowerBound - 1) * width, width, above) }
      for y in rows {
        let line = output + (y - rows.lowerBound) * (rowSize + 1)
        line[0] = usesPaeth(y) ? 4 : 0
        if line[0] == 4, channels == 3, y > 0 {
          riffle_filter_opaque(pixels + y * width, pixels + (y - 1) * width, width, line + 1)
          continue
        }
        convert(pixels + y * width, width, row)
        if line[0] == 4 {
          riffle_filter_paeth(row, above, rowSize, channels, line + 1)
        } else {
          (line + 1).update(from: row, count: rowSize)
        }
        swap(&above, &row)
      }
    }
    return UnsafeMutableBufferPointer(start: output, count: rows.count * (rowSize + 1))
  }
}

/// Joins bands into one zlib stream.
struct BandJoiner {
  private var checksum: uLong = 1
  private var hasBegun = false

  mutating func append(_ bands: some Sequence<CompressedBand>, to output: inout [UInt8], isLast: Bool) {
    if !hasBegun { output += [0x78, 0x01] }
    hasBegun = true
    for band in bands {
      output += band.blocks
      checksum = adler32_combine(checksum, uLong(band.checksum), band.length)
    }
    guard isLast else { return }
    let emptyFinalBlock: [UInt8] = [0x03, 0x00]
    output += emptyFinalBlock
    output.append(bigEndian: Int(checksum))
  }
}
