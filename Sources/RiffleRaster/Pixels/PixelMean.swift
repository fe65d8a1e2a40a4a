import RiffleCore

/// The mean of up to 256 pictures of one size.
package struct PixelMean {
  private let width: Int
  private let height: Int
  /// One for each channel of each pixel.
  private var sums: [UInt16]
  private var count: UInt32 = 0

  package init(width: Int, height: Int) {
    (self.width, self.height) = (width, height)
    sums = [UInt16](repeating: 0, count: 4 * width * height)
  }

  package mutating func add(_ picture: Bitmap) {
    precondition(picture.byteCount == sums.count && count < 256)
    count += 1
    sums.withUnsafeMutableBufferPointer { sums in
      picture.pixels.withUnsafeBytes { channels in
        for index in sums.indices { sums[index] &+= UInt16(channels[index]) }
      }
    }
  }

  /// Rounded to the nearest level, so what stood still keeps its pixels.
  package var bitmap: Bitmap {
    // Multiplying by this and shifting divides exactly, for sums as small as these, and can be vectorised.
    let (half, reciprocal) = (count / 2, ((1 << 24) + count - 1) / max(1, count))
    return Bitmap(width: width, height: height) { pixels in
      let channels = UnsafeMutableRawBufferPointer(pixels)
      sums.withUnsafeBufferPointer { sums in
        for index in sums.indices {
          channels[index] = UInt8(truncatingIfNeeded: ((UInt32(sums[index]) &+ half) &* reciprocal) &>> 24)
        }
      }
    }
  }
}
