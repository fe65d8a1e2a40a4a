internal import CCodecs
import RiffleCore

extension StraightPixels {
  /// The values that a PNG of `bitmap` stores.
  package init(_ bitmap: Bitmap) {
    let bytes = [UInt8](unsafeUninitializedCapacity: bitmap.byteCount) { buffer, count in
      riffle_pixels_to_rgba(bitmap.pixels, bitmap.pixels.count, buffer.baseAddress)
      count = bitmap.byteCount
    }
    self.init(width: bitmap.width, height: bitmap.height, bytes: bytes)
  }
}

extension Bitmap {
  package init(_ straight: StraightPixels) {
    self.init(width: straight.width, height: straight.height) { pixels in
      straight.bytes.withUnsafeBytes { UnsafeMutableRawBufferPointer(pixels).copyMemory(from: $0) }
      riffle_rgba_to_pixels(pixels.baseAddress, pixels.count)
    }
  }
}
