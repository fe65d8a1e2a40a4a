internal import CKernels
import RiffleCore

/// A bitmap at a place on a larger plane.
package struct Layer: Sendable, Equatable {
  package var bitmap: Bitmap
  package private(set) var frame: PixelRect

  package init(_ bitmap: Bitmap, x: Int = 0, y: Int = 0) {
    self.bitmap = bitmap
    frame = bitmap.bounds.offset(x: x, y: y)
  }

  /// A transparent layer.
  package init(frame: PixelRect) { self.init(Bitmap(width: frame.width, height: frame.height), x: frame.x, y: frame.y) }

  package func moved(x: Int, y: Int) -> Layer { Layer(bitmap, x: frame.x + x, y: frame.y + y) }

  /// Takes the pixels in `area` from a layer with the same frame.
  package mutating func copy(_ area: PixelRect, from other: Layer) {
    bitmap.copy(area.intersection(frame).offset(x: -frame.x, y: -frame.y), from: other.bitmap)
  }

  /// Draws `source` over this layer where the two meet, or in `part` of that.
  package mutating func blend(_ source: Layer, opacity: Double = 1, in part: PixelRect? = nil) {
    let area = frame.intersection(source.frame).intersection(part ?? frame)
    guard !area.isEmpty else { return }
    let (stride, start) = (frame.width, index(x: area.x, y: area.y))
    source.bitmap.pixels.withPointer(at: source.index(x: area.x, y: area.y)) { from in
      bitmap.pixels.withMutablePointer(at: start) { to in
        riffle_blend(to, stride, from, source.frame.width, area.width, area.height, Int(outOf256: opacity))
      }
    }
  }

  /// Draws `color` over this layer through `mask`, moved by `x` and `y`.
  mutating func blend(_ color: Color, through mask: Mask, x: Int = 0, y: Int = 0) {
    let area = frame.intersection(mask.frame.offset(x: x, y: y))
    guard !area.isEmpty else { return }
    let (stride, start) = (frame.width, index(x: area.x, y: area.y))
    mask.coverage.withPointer(at: (area.y - y - mask.frame.y) * mask.stride + area.x - x - mask.frame.x) { from in
      bitmap.pixels.withMutablePointer(at: start) { to in
        riffle_blend_mask(to, stride, from, mask.stride, area.width, area.height, color.premultiplied)
      }
    }
  }

  /// Draws the part of `source` that is inside the corners of `shape`, without copying more than the corners.
  package mutating func blend(_ source: Layer, roundedTo shape: RoundedRect, in part: PixelRect? = nil) {
    let area = source.frame.intersection(part ?? frame)
    var straight = [area]
    for corner in shape.cornerAreas.map(source.frame.intersection) where !corner.intersection(area).isEmpty {
      straight = straight.flatMap { $0.subtracting(corner) }
      var piece = source.cropped(to: corner)
      piece.roundCorners(to: shape)
      blend(piece, in: area)
    }
    for part in straight { blend(source, in: part) }
  }

  /// Whether the outermost pixels are all transparent.
  var hasClearEdges: Bool {
    let (width, pixels) = (frame.width, bitmap.pixels)
    return min(width, frame.height) > 2 && pixels.prefix(width).allSatisfy { $0 == 0 }
      && pixels.suffix(width).allSatisfy { $0 == 0 }
      && (1..<frame.height).allSatisfy { pixels[$0 * width - 1] == 0 && pixels[$0 * width] == 0 }
  }

  func index(x: Int, y: Int) -> Int { (y - frame.y) * frame.width + x - frame.x }
}

extension Int {
  /// A share of 0 to 1 as the kernels take it.
  init(outOf256 share: Double) { self = Int(saturating: (share * 256).rounded()).clamped(to: 0...256) }
}
