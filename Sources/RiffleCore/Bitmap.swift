import Glibc

/// A picture in memory, with 8 bits for each of red, green, blue and alpha.
public struct Bitmap: Sendable, Equatable {
  /// The number of pixels in a row.
  public let width: Int
  /// The number of rows.
  public let height: Int
  /// Rows from the top with no padding. Each pixel is premultiplied `0xAARRGGBB`, as Cairo's ARGB32.
  package var pixels: [UInt32]

  /// The caller has checked the size against ``Limits``.
  package init(width: Int, height: Int, fill: Color = .transparent) {
    self.init(width: width, height: height) { pixels in
      // Swift's own fill is a scalar loop.
      guard fill.alpha == 0, let start = pixels.baseAddress else {
        return pixels.initialize(repeating: fill.premultiplied)
      }
      memset(start, 0, pixels.count * 4)
    }
  }

  package init(width: Int, height: Int, pixels: [UInt32]) {
    precondition(pixels.count == width * height)
    self.width = width
    self.height = height
    self.pixels = pixels
  }

  /// Creates a bitmap without clearing it first. `fill` must write every pixel.
  package init(width: Int, height: Int, filling fill: (UnsafeMutableBufferPointer<UInt32>) throws -> Void) rethrows {
    let pixels = try [UInt32](unsafeUninitializedCapacity: width * height) { buffer, count in
      try fill(UnsafeMutableBufferPointer(rebasing: buffer[..<(width * height)]))
      count = width * height
    }
    self.init(width: width, height: height, pixels: pixels)
  }

  /// The colour of one pixel, counted from the top left. It is transparent outside the picture.
  public subscript(x: Int, y: Int) -> Color {
    guard x >= 0, y >= 0, x < width, y < height else { return .transparent }
    return Color(premultiplied: pixels[y * width + x])
  }

  /// Whether two bitmaps have the same size and the same pixels.
  public static func == (a: Bitmap, b: Bitmap) -> Bool {
    a.width == b.width && a.height == b.height && a.hasSameRows(0..<a.height, as: b)
  }

  package var bounds: PixelRect { PixelRect(width: width, height: height) }
  package var byteCount: Int { pixels.count * 4 }
  /// The bytes that keeping it takes, with a cache's own entry.
  package var cacheCost: Int { byteCount + 512 }

  /// Whether `rows` are the same here and in `other`, which has the same size.
  package func hasSameRows(_ rows: Range<Int>, as other: Bitmap) -> Bool {
    let range = rows.lowerBound * width..<rows.upperBound * width
    return pixels[range].withUnsafeBytes { mine in
      other.pixels[range].withUnsafeBytes { theirs in
        guard let a = mine.baseAddress, let b = theirs.baseAddress, a != b else { return true }
        return memcmp(a, b, mine.count) == 0
      }
    }
  }

  /// Takes the pixels in `rect`, which lies inside the picture, from a bitmap of the same size.
  package mutating func copy(_ rect: PixelRect, from other: Bitmap) {
    guard !rect.isEmpty else { return }
    pixels.withUnsafeMutableBufferPointer { [width] target in
      other.pixels.withUnsafeBufferPointer { source in
        for row in rect.y..<rect.maxY {
          let range = (row * width + rect.x)..<(row * width + rect.maxX)
          _ = target[range].update(fromContentsOf: UnsafeBufferPointer(rebasing: source[range]))
        }
      }
    }
  }

  /// A copy of the pixels in `rect`, which lies inside the picture.
  package func cropped(to rect: PixelRect) -> Bitmap {
    if rect == bounds { return self }
    var cropped: [UInt32] = []
    cropped.reserveCapacity(rect.area)
    for row in rect.y..<rect.maxY { cropped += pixels[(row * width + rect.x)..<(row * width + rect.maxX)] }
    return Bitmap(width: rect.width, height: rect.height, pixels: cropped)
  }
}

extension Bitmap: CustomStringConvertible, CustomReflectable {
  /// The size. The pixels are left out so that a failed expectation stays readable.
  public var description: String { "Bitmap(\(width) × \(height))" }

  /// A mirror with no children.
  public var customMirror: Mirror { Mirror(self, children: []) }
}
