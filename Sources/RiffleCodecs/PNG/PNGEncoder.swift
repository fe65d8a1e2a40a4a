import RiffleCore

/// Writes PNGs: RGB when the picture is opaque, else RGBA. Keep one for each thread.
///
/// Bands of rows that equal the previous picture's are not compressed again. The bytes are the same either way.
package final class PNGEncoder {
  /// The last picture, and what is known of each of its bands.
  private struct Memory {
    var picture: Bitmap
    var isOpaque: [Bool]
    var compressed: [CompressedBand?]
  }

  private let compressor: BandCompressor
  private var memory: Memory?

  package init(compression: PNGCompression = .fast) { compressor = BandCompressor(compression) }

  package func encode(_ bitmap: Bitmap) throws -> [UInt8] { try encode(bitmap, differingOnlyIn: nil) }

  /// A caller who knows where `bitmap` may differ from the previous picture saves comparing the other rows.
  package func encode(_ bitmap: Bitmap, differingOnlyIn area: PixelRect?) throws -> [UInt8] {
    try bitmap.bounds.requirePixels()
    let bands = compressor.bands(width: bitmap.width, height: bitmap.height)
    var known = recall(bitmap, bands: bands, suspect: area ?? bitmap.bounds)
    let hasAlpha = known.isOpaque.contains(false)
    let compressed = try zip(bands, known.compressed).map {
      try $1 ?? compressor.compress($0, of: bitmap, hasAlpha: hasAlpha)
    }
    known.compressed = compressed
    memory = known

    var file = PNGChunk.opening(width: bitmap.width, height: bitmap.height, hasAlpha: hasAlpha)
    file.reserveCapacity(compressed.reduce(128) { $0 + $1.blocks.count })
    var joiner = BandJoiner()
    file.appendChunk("IDAT") { joiner.append(compressed, to: &$0, isLast: true) }
    file.appendChunk("IEND")
    return file
  }

  /// Takes the memory and brings it up to date with `bitmap`, forgetting the bytes of the bands that differ.
  private func recall(_ bitmap: Bitmap, bands: [Range<Int>], suspect: PixelRect) -> Memory {
    guard var known = memory.take(), known.picture.bounds == bitmap.bounds else {
      return Memory(picture: bitmap, isOpaque: bands.map(bitmap.isOpaque), compressed: bands.map { _ in nil })
    }
    let hadAlpha = known.isOpaque.contains(false)
    // From the bottom up, because a band is compared together with the last row of the one above.
    for (index, rows) in bands.enumerated().reversed() {
      let compared = (rows.lowerBound - 1..<rows.upperBound).clamped(to: suspect.y..<suspect.maxY)
      if compared.isEmpty || bitmap.hasSameRows(compared, as: known.picture) { continue }
      // Rows are copied rather than the bitmap kept, so that a caller who draws in place does not copy all of it.
      known.picture.copy(PixelRect(y: rows.lowerBound, width: bitmap.width, height: rows.count), from: bitmap)
      known.isOpaque[index] = bitmap.isOpaque(rows: rows)
      known.compressed[index] = nil
    }
    if known.isOpaque.contains(false) != hadAlpha { known.compressed = bands.map { _ in nil } }
    return known
  }
}

extension PNGEncoder: PictureEncoder {
  package func encodePicture(_ bitmap: Bitmap, changed: PixelRect?) throws -> Encoded {
    Encoded(bytes: try encode(bitmap, differingOnlyIn: changed))
  }
}

extension OutputFormat {
  package static let png = OutputFormat("png", extensions: ["png"], mediaType: "image/png", options: ["compression"]) {
    $0.pictureEncoder = { PNGEncoder(compression: $0.compression) }
    $0.stampResolution = Resolution.stamp(png:dpi:)
  }

  package static let frames = OutputFormat(
    "frames", extensions: ["png"], mediaType: "image/png", options: ["compression", "bounce"]
  ) {
    ($0.isImpliedByExtension, $0.isFolder, $0.pictureEncoder) = (false, true, png.pictureEncoder)
  }
}
