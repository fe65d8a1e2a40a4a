/// A rectangle of whole pixels.
package struct PixelRect: Sendable, Hashable {
  package var x: Int
  package var y: Int
  package var width: Int
  package var height: Int

  package static let empty = PixelRect(width: 0, height: 0)
  /// Larger than any picture, and small enough for its area to be worked out.
  package static let unbounded = empty.expanded(by: 1 << 29)

  package init(x: Int = 0, y: Int = 0, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  package init(left: Int, top: Int, right: Int, bottom: Int) {
    self.init(x: left, y: top, width: max(0, right - left), height: max(0, bottom - top))
  }

  /// The pixels that `rect` touches.
  package init(covering rect: Rect) {
    self.init(
      left: Int(saturating: rect.x.rounded(.down)), top: Int(saturating: rect.y.rounded(.down)),
      right: Int(saturating: rect.maxX.rounded(.up)), bottom: Int(saturating: rect.maxY.rounded(.up)))
  }

  /// `rect` with each edge moved to the nearest pixel boundary, as browsers snap boxes.
  package init(snapping rect: Rect) {
    func snap(_ edge: Double) -> Int { Int(saturating: (edge + 0.5).rounded(.down)) }
    self.init(left: snap(rect.x), top: snap(rect.y), right: snap(rect.maxX), bottom: snap(rect.maxY))
  }

  package var maxX: Int { x + width }
  package var maxY: Int { y + height }
  package var area: Int { width * height }
  package var isEmpty: Bool { width <= 0 || height <= 0 }
  package var rect: Rect { Rect(x: Double(x), y: Double(y), width: Double(width), height: Double(height)) }

  package func intersection(_ other: PixelRect) -> PixelRect {
    PixelRect(left: max(x, other.x), top: max(y, other.y), right: min(maxX, other.maxX), bottom: min(maxY, other.maxY))
  }

  package func union(_ other: PixelRect) -> PixelRect {
    if isEmpty { return other }
    if other.isEmpty { return self }
    return PixelRect(
      left: min(x, other.x), top: min(y, other.y), right: max(maxX, other.maxX), bottom: max(maxY, other.maxY))
  }

  /// Up to four rectangles that cover what `other` does not.
  package func subtracting(_ other: PixelRect) -> [PixelRect] {
    let hole = intersection(other)
    guard !hole.isEmpty else { return [self] }
    return [
      PixelRect(left: x, top: y, right: maxX, bottom: hole.y),
      PixelRect(left: x, top: hole.y, right: hole.x, bottom: hole.maxY),
      PixelRect(left: hole.maxX, top: hole.y, right: maxX, bottom: hole.maxY),
      PixelRect(left: x, top: hole.maxY, right: maxX, bottom: maxY),
    ].filter { !$0.isEmpty }
  }

  package func offset(x dx: Int, y dy: Int) -> PixelRect {
    PixelRect(x: x + dx, y: y + dy, width: width, height: height)
  }

  package func expanded(by margin: Int) -> PixelRect {
    PixelRect(left: x - margin, top: y - margin, right: maxX + margin, bottom: maxY + margin)
  }
}

extension Sequence<PixelRect> {
  /// The smallest rectangle that holds them all.
  package var bounds: PixelRect { reduce(.empty) { $0.union($1) } }
}
