internal import CCodecs
import RiffleCore

extension Bitmap {
  /// No format holds a picture with no pixels.
  func requirePixels() throws {
    guard pixels.isEmpty else { return }
    throw RiffleError.input("a picture of \(width) × \(height) px cannot be saved", remedy: "make it at least 1 × 1")
  }

  /// Calls `body` with the address of the first pixel. The bitmap is not empty.
  func withRows<Result>(_ body: (UnsafePointer<UInt32>) throws -> Result) rethrows -> Result { try body(pixels) }

  func isOpaque(rows: Range<Int>) -> Bool {
    var isOpaque = true
    withRows { riffle_check_opaque($0 + rows.lowerBound * width, rows.count * width, &isOpaque) }
    return isOpaque
  }

  /// Takes `rows` from a bitmap of the same size.
  mutating func copy(rows: Range<Int>, from other: Bitmap) {
    let range = rows.lowerBound * width..<rows.upperBound * width
    pixels.withUnsafeMutableBufferPointer { _ = $0[range].update(fromContentsOf: other.pixels[range]) }
  }
}
