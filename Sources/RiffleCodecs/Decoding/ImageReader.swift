typealias PixelSize = (width: Int, height: Int)

/// A file whose header has been read.
protocol ImageReader {
  var header: ImageHeader { get }

  /// The ICC profile, which is empty if there is none. It may be damaged.
  func profile() -> [UInt8]

  /// Writes every pixel, as four bytes in the header's colour model, in the order that the file stores them.
  func read(into pixels: UnsafeMutableBufferPointer<UInt32>, reduction: Int) throws
}

extension ImageReader {
  func readUpright(into pixels: UnsafeMutableBufferPointer<UInt32>, reduction: Int) throws {
    if header.orientation == .upright { return try read(into: pixels, reduction: reduction) }
    let stored = UnsafeMutableBufferPointer<UInt32>.allocate(capacity: pixels.count)
    defer { stored.deallocate() }
    try read(into: stored, reduction: reduction)
    header.orientation.turn(stored, size: header.size(reducedBy: reduction), into: pixels)
  }
}

struct ImageHeader {
  var format: ImageFormat
  /// The size as stored, before the orientation.
  var size: PixelSize
  var orientation = Orientation.upright
  var colors = ColorModel.rgb
  /// Whether the decoder can divide the size by 2, 4 or 8 as it works.
  var isReducible = false
  /// What the user may want to know of a file that can be drawn.
  var note: String?
  /// The size that is decoded, if only a part of that is shown.
  var decodedSize: PixelSize?

  static let damagedProfile = "its colour profile is damaged, so its colours are taken as sRGB"

  func size(reducedBy reduction: Int) -> PixelSize {
    ((size.width + reduction - 1) / reduction, (size.height + reduction - 1) / reduction)
  }

  func greatestReduction(keeping least: PixelSize) -> Int {
    guard isReducible else { return 1 }
    let (width, height) = orientation.turned(size)
    return [8, 4, 2].first { width / $0 >= max(1, least.width) && height / $0 >= max(1, least.height) } ?? 1
  }
}
