internal import CCodecs
import RiffleCore

/// What a viewer shows as a lossy GIF plays. Each frame is matched against that, so errors never add up.
struct LossyCanvas {
  /// A frame that stays this many hundredths of a second is looked at, and not just seen to move.
  private static let holdDelay = 20

  private let tolerance: Int32
  private var shown: Bitmap
  private var before: Bitmap
  /// Where errors have been made since the last frame that was held.
  private var rough = PixelRect.empty

  /// `lossiness` is from 1 to 100, and `start` is what is shown before the first frame.
  init(lossiness: Int, showing start: Bitmap) {
    tolerance = Int32(lossiness * (lossiness + 10) / 5)
    (shown, before) = (start, start)
  }

  /// The rectangle to store for a frame. One that is held also mends what the frames before it left rough.
  func rect(forChanges changed: PixelRect, delay: Int) -> PixelRect {
    delay >= Self.holdDelay ? changed.union(rough) : changed
  }

  /// Changes `indices`, the nearest colours of `rect`, to ones that compress better, and shows the result.
  mutating func draw(
    _ rect: PixelRect, of picture: Bitmap, palette: Palette, delay: Int, indices: UnsafeMutablePointer<UInt8>
  ) {
    let isHeld = delay >= Self.holdDelay
    var patch = shown.cropped(to: rect)
    picture.cropped(to: rect).withRows { wanted in
      before.cropped(to: rect).withRows { before in
        ([0] + palette.colors).withUnsafeBufferPointer { colors in
          patch.pixels.withUnsafeMutableBufferPointer { shown in
            var frame = riffle_lossy_frame(
              count: rect.area, wanted: wanted, before: before, shown: shown.baseAddress, colors: colors.baseAddress,
              tolerance: isHeld ? tolerance / 4 : tolerance)
            riffle_take_near_matches(&frame, indices, UInt32(palette.indexBits))
          }
        }
      }
    }
    shown.paste(patch, x: rect.x, y: rect.y)
    (before, rough) = (picture, isHeld ? .empty : rough.union(rect))
  }

  mutating func clear(_ rect: PixelRect) {
    shown.paste(Bitmap(width: rect.width, height: rect.height), x: rect.x, y: rect.y)
  }
}
