import RiffleCore

extension Bitmap {
  /// The pixels that either picture has outside the range of the other's at that place and around it, by over `levels`.
  ///
  /// Two rasterisers shade an edge differently, and this lets only that pass.
  package func strayPixels(against other: Bitmap, levels: Int) -> Int {
    func strays(_ own: [UInt32], _ theirs: [UInt32]) -> Int {
      own.indices.count { index -> Bool in
        guard own[index] != theirs[index] else { return false }
        let (x, y) = (index % width, index / width)
        return ([0, 8, 16] as [UInt32]).contains { shift -> Bool in
          let level = Int(own[index] >> shift & 255)
          let same = Int(theirs[index] >> shift & 255)
          if abs(level - same) <= levels { return false }
          var (least, most) = (255, 0)
          for row in max(0, y - 1)...min(height - 1, y + 1) {
            for column in max(0, x - 1)...min(width - 1, x + 1) {
              let near = Int(theirs[row * width + column] >> shift & 255)
              (least, most) = (min(least, near), max(most, near))
            }
          }
          return level < least - levels || level > most + levels
        }
      }
    }
    return strays(pixels, other.pixels) + strays(other.pixels, pixels)
  }

  /// In levels, over the colour channels of two pictures of one size.
  package func meanDifference(from other: Bitmap) -> Double {
    var sum = 0
    for (a, b) in zip(pixels, other.pixels) where a != b {
      for shift: UInt32 in [0, 8, 16] {
        let (first, second) = (Int(a >> shift & 255), Int(b >> shift & 255))
        sum += abs(first - second)
      }
    }
    return Double(sum) / Double(3 * pixels.count)
  }
}
