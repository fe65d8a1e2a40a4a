extension Bitmap {
  /// Replaces the pixels under `patch`, which lies inside the picture with its top left at `x` and `y`.
  package mutating func paste(_ patch: Bitmap, x: Int, y: Int) {
    pixels.withUnsafeMutableBufferPointer { [width] target in
      patch.pixels.withUnsafeBufferPointer { source in
        for row in 0..<patch.height {
          let start = (y + row) * width + x
          let line = UnsafeBufferPointer(rebasing: source[row * patch.width..<(row + 1) * patch.width])
          _ = target[start..<start + patch.width].update(fromContentsOf: line)
        }
      }
    }
  }
}
