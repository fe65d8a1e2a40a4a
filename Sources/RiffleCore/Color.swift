/// An sRGB colour with straight (not premultiplied) alpha.
public struct Color: Sendable, Hashable {
  /// The red channel.
  public var red: UInt8
  /// The green channel.
  public var green: UInt8
  /// The blue channel.
  public var blue: UInt8
  /// The opacity: 0 is transparent and 255 opaque.
  public var alpha: UInt8

  /// Creates a colour from channels of 0 to 255.
  public init(red: UInt8, green: UInt8, blue: UInt8, alpha: UInt8 = 255) {
    self.red = red
    self.green = green
    self.blue = blue
    self.alpha = alpha
  }

  /// Creates a colour from `0xRRGGBB` and an opacity of 0 to 1.
  public init(hex: UInt32, opacity: Double = 1) {
    self.init(
      red: UInt8(truncatingIfNeeded: hex >> 16), green: UInt8(truncatingIfNeeded: hex >> 8),
      blue: UInt8(truncatingIfNeeded: hex), alpha: UInt8(clamping: Int(saturating: (opacity * 255).rounded())))
  }

  /// Opaque black.
  public static let black = Color(hex: 0)
  /// Opaque white.
  public static let white = Color(hex: 0xFFFFFF)
  /// CSS's `red`.
  public static let red = Color(hex: 0xFF0000)
  /// CSS's `green`, which is half as bright as the channel goes.
  public static let green = Color(hex: 0x008000)
  /// CSS's `blue`.
  public static let blue = Color(hex: 0x0000FF)
  /// No colour at all.
  public static let transparent = Color(hex: 0, opacity: 0)

  /// The colour as a pixel of a ``Bitmap``.
  package var premultiplied: UInt32 {
    let alpha = UInt32(self.alpha)
    func scale(_ channel: UInt8) -> UInt32 { (UInt32(channel) * alpha + 127) / 255 }
    return alpha << 24 | scale(red) << 16 | scale(green) << 8 | scale(blue)
  }

  package init(premultiplied pixel: UInt32) {
    let alpha = pixel >> 24
    func unscale(_ shift: UInt32) -> UInt8 {
      alpha == 0 ? 0 : UInt8(clamping: ((pixel >> shift & 255) * 255 + alpha / 2) / alpha)
    }
    self.init(red: unscale(16), green: unscale(8), blue: unscale(0), alpha: UInt8(alpha))
  }
}
