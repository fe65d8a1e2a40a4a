import RiffleCore

/// One frame of an animation as it is seen: on top of those before it.
package struct DecodedFrame {
  package var pixels: StraightPixels
  /// Seconds.
  package var duration: Double
}

/// Gives the frames of a GIF, APNG or WebP animation one by one.
package protocol AnimationDecoder: AnyObject {
  /// How many times it plays, where 0 is for ever. It is known once a frame has been read.
  var plays: Int { get }

  /// Nil after the last frame.
  func next() throws -> DecodedFrame?
}

extension ImageDecoder {
  /// Nil for a file with only one frame.
  package static func animation(_ bytes: [UInt8], limits: Limits) throws -> (any AnimationDecoder)? {
    let info = try info(of: bytes, limits: limits)
    let size = PixelRect(width: info.width, height: info.height)
    switch info.format {
    case .gif: return try GIFAnimation(bytes, size: size)
    case .png: return try PNGAnimation(bytes, limits: limits)
    case .webp: return try WebPAnimation(bytes)
    default: return nil
    }
  }
}

/// The picture that the frames of a GIF or an APNG are laid on.
struct AnimationCanvas {
  /// What becomes of a frame's area before the next frame is drawn.
  enum Disposal { case keep, clear, restore }

  let size: PixelRect
  /// Red in the lowest byte and alpha in the highest, not premultiplied.
  private var pixels: [UInt32]

  init(size: PixelRect) { (self.size, pixels) = (size, Array(repeating: 0, count: size.area)) }

  /// Lays a frame's rows on `place`, which is inside the canvas, and gives what is then seen.
  mutating func show(_ frame: [UInt32], at place: PixelRect, blending: Bool, then disposal: Disposal) -> StraightPixels
  {
    var shown = pixels
    for y in 0..<place.height {
      let start = (place.y + y) * size.width + place.x
      for x in 0..<place.width {
        let pixel = frame[y * place.width + x]
        shown[start + x] = blending ? Self.blend(pixel, over: shown[start + x]) : pixel
        if disposal != .restore { pixels[start + x] = disposal == .keep ? shown[start + x] : 0 }
      }
    }
    return StraightPixels(width: size.width, height: size.height, bytes: shown.withUnsafeBytes { Array($0) })
  }

  private static func blend(_ top: UInt32, over bottom: UInt32) -> UInt32 {
    let alpha = top >> 24
    guard alpha > 0, alpha < 255 else { return alpha == 0 ? bottom : top }
    let (own, behind) = (alpha * 255, (bottom >> 24) * (255 - alpha))
    let total = own + behind
    func channel(_ shift: UInt32) -> UInt32 {
      let sum: UInt32 = (top >> shift & 255) * own + (bottom >> shift & 255) * behind
      return ((sum + total / 2) / total) << shift
    }
    return ((total + 127) / 255) << 24 | channel(16) | channel(8) | channel(0)
  }
}
