extension Bitmap {
  /// Creates a picture from rows of red, green, blue and alpha bytes, from the top, with straight alpha and no padding.
  public init(width: Int, height: Int, rgba: [UInt8]) throws {
    guard width > 0, height > 0, max(width, height) <= rgba.count, Int128(width) * Int128(height) * 4 == rgba.count
    else {
      throw RiffleError.input(
        "\(rgba.count.grouped) bytes are not a picture of \(width) × \(height)", remedy: "give four for each pixel")
    }
    let pixels = stride(from: 0, to: rgba.count, by: 4).map {
      Color(red: rgba[$0], green: rgba[$0 + 1], blue: rgba[$0 + 2], alpha: rgba[$0 + 3]).premultiplied
    }
    self.init(width: width, height: height, pixels: pixels)
  }

  /// Rows of red, green, blue and alpha bytes, from the top, with straight alpha and no padding.
  public var rgba: [UInt8] {
    var bytes = [UInt8](repeating: 0, count: byteCount)
    for (index, pixel) in pixels.enumerated() {
      let (color, start) = (Color(premultiplied: pixel), 4 * index)
      (bytes[start], bytes[start + 1]) = (color.red, color.green)
      (bytes[start + 2], bytes[start + 3]) = (color.blue, color.alpha)
    }
    return bytes
  }

  /// The pixels as they are stored, with no copy: `0xAARRGGBB` with premultiplied alpha, which is Cairo's ARGB32.
  public var premultipliedPixels: [UInt32] { pixels }
}
