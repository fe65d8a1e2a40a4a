import RiffleCore

/// Writes PNGs: RGB when the picture is opaque, else RGBA. Keep one for each thread.
///
/// Bands of rows that a recent picture had are not compressed again. The bytes are the same either way.
package final class PNGEncoder {
  private let compressor: BandCompressor
  private var cache = BandCache<CompressedBand>(rowsAbove: 1) { $0.blocks.count }
  /// The last file, if it was so large that malloc would map and clear new pages for the next.
  private var largeFile: [UInt8]?

  package init(compression: PNGCompression = .fast) { compressor = BandCompressor(compression) }

  package func encode(_ bitmap: Bitmap) throws -> [UInt8] { try encode(bitmap, differingOnlyIn: nil) }

  /// A caller who knows where `bitmap` may differ from the previous picture saves reading the other rows.
  package func encode(_ bitmap: Bitmap, differingOnlyIn area: PixelRect?) throws -> [UInt8] {
    try bitmap.bounds.requirePixels()
    let rows = compressor.bands(width: bitmap.width, height: bitmap.height)
    let (bands, isOpaque) = try cache.encode(rows, of: bitmap, changed: area) { [compressor] rows, isOpaque in
      try compressor.compress(rows, of: bitmap, hasAlpha: !isOpaque)
    }
    let size = bands.reduce(128) { $0 + $1.blocks.count }
    let isLarge = size >= Encoder.smallestKeptFile
    var file = largeFile.take().flatMap { isLarge ? $0 : nil } ?? []
    file.removeAll(keepingCapacity: true)
    if file.capacity < size { file.reserveCapacity(isLarge ? size + size / 16 : size) }
    file += PNGChunk.opening(width: bitmap.width, height: bitmap.height, hasAlpha: !isOpaque)
    var joiner = BandJoiner()
    file.appendChunk("IDAT") { joiner.append(bands, to: &$0, isLast: true) }
    file.appendChunk("IEND")
    if isLarge { largeFile = file }
    return file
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
