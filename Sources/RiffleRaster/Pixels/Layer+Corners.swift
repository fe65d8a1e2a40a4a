internal import CKernels
import RiffleCore
import Synchronization

extension Layer {
  private struct Corner: Hashable {
    var shape: RoundedRect
    var area: PixelRect
  }

  /// What is left of white at each corner. Cairo takes far longer to cut one than it takes to apply it.
  private static let corners = Mutex(LRUCache<Corner, Layer>(budget: 2 << 20))

  /// Erases what lies outside the rounded corners of `shape`. The layer lies within the shape's frame.
  package mutating func roundCorners(to shape: RoundedRect) {
    for area in shape.cornerAreas.map(frame.intersection) where !area.isEmpty {
      guard area.area <= 1 << 17 else {
        erase(area, outside: shape)
        continue
      }
      let (mask, start, stride) = (
        Self.mask(of: Corner(shape: shape, area: area)), index(x: area.x, y: area.y), frame.width
      )
      bitmap.pixels.withMutablePointer(at: start) { pixels in
        mask.bitmap.pixels.withPointer { mask in
          for row in 0..<area.height { riffle_keep(pixels + row * stride, mask + row * area.width, area.width) }
        }
      }
    }
  }

  private static func mask(of corner: Corner) -> Layer {
    if let mask = corners.withLock({ $0.value(for: corner) }) { return mask }
    let area = corner.area
    var mask = Layer(Bitmap(width: area.width, height: area.height, fill: .white), x: area.x, y: area.y)
    mask.erase(area, outside: corner.shape)
    corners.withLock { [mask] in $0.insert(mask, for: corner, cost: mask.bitmap.cacheCost) }
    return mask
  }

  private mutating func erase(_ area: PixelRect, outside shape: RoundedRect) {
    draw { cairo in
      cairo.startErasing()
      cairo.within(area) { cairo.fill(RoundedRect(shape.frame.expanded(by: 1)), less: shape) }
    }
  }
}
