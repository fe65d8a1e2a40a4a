internal import CCodecs
import Glibc
import RiffleCore

/// Stands for some rows of a bitmap. Other pixels have the same digest once in 2^64, since its key is random.
struct RowsDigest: Hashable {
  private static let key: [UInt32] = {
    var key = [UInt32](repeating: 0, count: riffle_digest_key)
    arc4random_buf(&key, 4 * riffle_digest_key)
    return key
  }()

  private let width: Int
  private let height: Int
  private let isAtTop: Bool
  private var sums: [UInt64]
  private(set) var isOpaque = true

  /// Of `rows` and of up to `above` rows before them.
  init(of rows: Range<Int>, above: Int, in bitmap: Bitmap) {
    let first = max(0, rows.lowerBound - above)
    (width, height, isAtTop) = (bitmap.width, rows.upperBound - first, rows.lowerBound == 0)
    let count = width * height
    var (sums, isOpaque) = ([UInt64](repeating: 0, count: 2 * ((count - 1) / riffle_digest_block + 1)), true)
    bitmap.withRows { riffle_digest_pixels($0 + first * bitmap.width, count, Self.key, &sums, &isOpaque) }
    (self.sums, self.isOpaque) = (sums, isOpaque)
  }

  func hash(into hasher: inout Hasher) { hasher.combine(sums.reduce(0, &+)) }
}

/// The encoded bands of recent pictures, found by their pixels. Rows of a table often share a frame or an artwork.
struct BandCache<Band> {
  private struct Key: Hashable {
    var digest: RowsDigest
    var isOfOpaquePicture: Bool
  }

  private let rowsAbove: Int
  private let byteCount: (Band) -> Int
  private var recent = LRUCache<Key, Band>(budget: Encoder.cacheBudget)
  /// Kept whatever its size.
  private var last: (bounds: PixelRect, digests: [RowsDigest], bands: [Band], isOpaque: Bool)?

  /// An encoded band depends on `rowsAbove` rows of the one before it.
  init(rowsAbove: Int, byteCount: @escaping (Band) -> Int) { (self.rowsAbove, self.byteCount) = (rowsAbove, byteCount) }

  /// Encodes those of `bands` that are new. Outside `changed`, the bitmap is as the last one was.
  mutating func encode(
    _ bands: [Range<Int>], of bitmap: Bitmap, changed: PixelRect?,
    with encode: (_ rows: Range<Int>, _ isOfOpaquePicture: Bool) throws -> Band
  ) throws -> (bands: [Band], isOpaque: Bool) {
    let before = last.take().flatMap { $0.bounds == bitmap.bounds ? $0 : nil }
    let digests = bands.enumerated().map { index, rows in
      guard let before, let changed, changed.maxY <= rows.lowerBound - rowsAbove || changed.y >= rows.upperBound else {
        return RowsDigest(of: rows, above: rowsAbove, in: bitmap)
      }
      return before.digests[index]
    }
    let isOpaque = digests.allSatisfy(\.isOpaque)
    let encoded = try digests.enumerated().map { index, digest in
      if let before, before.isOpaque == isOpaque, before.digests[index] == digest { return before.bands[index] }
      let key = Key(digest: digest, isOfOpaquePicture: isOpaque)
      if let band = recent.value(for: key) { return band }
      let band = try encode(bands[index], isOpaque)
      recent.insert(band, for: key, cost: byteCount(band) + 1024)
      return band
    }
    last = (bitmap.bounds, digests, encoded, isOpaque)
    return (encoded, isOpaque)
  }
}
