internal import CCodecs
import Glibc
import RiffleCore

extension PixelRect {
  /// No format holds a picture with no pixels.
  func requirePixels() throws {
    guard isEmpty else { return }
    throw RiffleError.input("a picture of \(width) × \(height) px cannot be saved", remedy: "make it at least 1 × 1")
  }
}

extension Bitmap {
  /// Calls `body` with the address of the first pixel. The bitmap is not empty.
  func withRows<Result>(_ body: (UnsafePointer<UInt32>) throws -> Result) rethrows -> Result { try body(pixels) }

  func isOpaque(rows: Range<Int>) -> Bool {
    var isOpaque = true
    withRows { riffle_check_opaque($0 + rows.lowerBound * width, rows.count * width, &isOpaque) }
    return isOpaque
  }

  package var isOpaque: Bool { isOpaque(rows: 0..<height) }

  /// How many pixels are neither opaque nor transparent.
  var translucentCount: Int {
    var count = 0
    riffle_count_translucent(pixels, pixels.count, &count)
    return count
  }

  /// Whether drawing this over `before`, which has the same size, would let any replaced pixel show through.
  func showsThrough(to before: Bitmap) -> Bool {
    var showsThrough = false
    riffle_check_shows_through(pixels, before.pixels, pixels.count, &showsThrough)
    return showsThrough
  }

  /// The picture over an opaque colour. Pixels with less alpha than `leastAlpha` become transparent instead.
  func flattened(onto matte: Color, leastAlpha: UInt32 = 0) -> Bitmap {
    var flat = self
    riffle_flatten(&flat.pixels, pixels.count, matte.premultiplied, leastAlpha)
    return flat
  }

  /// The picture with each pixel transparent or, from half alpha up, opaque in its own colour: no fringe of another.
  var withHardEdges: Bitmap {
    var hard = straightPixels(in: bounds)
    riffle_rgba_to_hard_pixels(&hard, hard.count)
    return Bitmap(width: width, height: height, pixels: hard)
  }

  /// The pixels in `rect` as straight RGBA bytes.
  func straightPixels(in rect: PixelRect) -> [UInt32] {
    [UInt32](unsafeUninitializedCapacity: rect.area) { buffer, count in
      let bytes = UnsafeMutableRawPointer(buffer.baseAddress)?.assumingMemoryBound(to: UInt8.self)
      withRows { pixels in
        for y in 0..<rect.height {
          riffle_pixels_to_rgba(
            pixels + (rect.y + y) * width + rect.x, rect.width, bytes.map { $0 + 4 * y * rect.width })
        }
      }
      count = rect.area
    }
  }

  /// The smallest rectangle outside which this equals `before`, or is transparent if there is no `before`.
  func changedRect(since before: Bitmap?) -> PixelRect? {
    let (old, oldStride) = before.map { ($0.pixels, width) } ?? ([UInt32](repeating: 0, count: width), 0)
    return withRows { new in
      old.withUnsafeBufferPointer { old in
        guard let old = old.baseAddress else { return nil }
        func differs(row y: Int, _ columns: Range<Int>) -> Bool {
          let x = columns.lowerBound
          return memcmp(new + y * width + x, old + y * oldStride + x, columns.count * 4) != 0
        }
        guard let top = (0..<height).first(where: { differs(row: $0, 0..<width) }),
          let bottom = (top..<height).last(where: { differs(row: $0, 0..<width) })
        else { return nil }
        var (left, right) = (width, 0)
        for y in top...bottom {
          while differs(row: y, 0..<left) { left -= 1 }
          while differs(row: y, right..<width) { right += 1 }
        }
        return PixelRect(left: left, top: top, right: right, bottom: bottom + 1)
      }
    }
  }
}
