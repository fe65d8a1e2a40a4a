internal import CCodecs

/// A colour with channels of 0 to 255 that can be added and averaged.
struct RGB: Equatable {
  var red = 0.0
  var green = 0.0
  var blue = 0.0

  /// The nearest opaque pixel.
  var pixel: UInt32 { 0xFF00_0000 | UInt32(red + 0.5) << 16 | UInt32(green + 0.5) << 8 | UInt32(blue + 0.5) }
  var squaredLength: Double { dot(self) }

  func dot(_ other: RGB) -> Double { red * other.red + green * other.green + blue * other.blue }

  static func + (a: RGB, b: RGB) -> RGB { RGB(red: a.red + b.red, green: a.green + b.green, blue: a.blue + b.blue) }
  static func - (a: RGB, b: RGB) -> RGB { RGB(red: a.red - b.red, green: a.green - b.green, blue: a.blue - b.blue) }
  static func * (a: RGB, scale: Double) -> RGB { RGB(red: a.red * scale, green: a.green * scale, blue: a.blue * scale) }
}

extension RGB {
  init(_ pixel: UInt32) {
    self.init(red: Double(pixel >> 16 & 255), green: Double(pixel >> 8 & 255), blue: Double(pixel & 255))
  }
}

/// Up to 255 opaque colours, and the search for the nearest.
struct Palette: Equatable {
  let colors: [UInt32]
  /// Makes a colour's squared distance, less what is the same for all, a dot product with its position in the low byte.
  private let terms: [Int32]

  init(_ colors: [UInt32]) {
    self.colors = colors
    var terms = [Int32](repeating: 0, count: 768) + [Int32](repeating: .max, count: 256)
    for (position, color) in colors.enumerated() {
      let channels = [16, 8, 0].map { Int32(color >> $0 & 255) }
      for (row, channel) in channels.enumerated() { terms[row * 256 + position] = -channel << 8 }
      terms[768 + position] = channels.reduce(0) { $0 + $1 * $1 } << 8 | Int32(position)
    }
    self.terms = terms
  }

  /// The position of the colour nearest to `color`, taken to half a level. Of equals it is the first.
  func nearest(to color: RGB, excluding excluded: Int = -1) -> Int {
    var least: Int32 = 0
    riffle_least_score(
      terms, colors.count, Int32(2 * color.red + 0.5), Int32(2 * color.green + 0.5), Int32(2 * color.blue + 0.5),
      Int32(excluded), &least)
    return Int(least & 255)
  }
}
