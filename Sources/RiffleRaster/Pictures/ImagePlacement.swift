import RiffleCore
import RiffleViews

extension Assets {
  /// The pixels of a picture fitted to `box`, as far as they are `visible`. `scale` is pixels to the point.
  func layer(of picture: Picture, as image: Image, in box: PixelRect, visible: PixelRect, scale: Double)
    throws -> Layer?
  {
    let area = box.intersection(visible)
    guard !area.isEmpty else { return nil }
    let ratios = [box.rect.width / picture.size.width, box.rect.height / picture.size.height]
    switch image.fit {
    case .fill:
      return try store.layer(of: picture, over: box.rect, area: area, assets: self)
    case .contain:
      let size = Rect(size: picture.size).scaled(by: min(ratios[0], ratios[1])).size
      let frame = PixelRect(snapping: Rect(center: box.rect.center, size: size))
      guard case let shown = frame.intersection(area), !shown.isEmpty else { return nil }
      return try store.layer(of: picture, over: frame.rect, area: shown, assets: self)
    case .cover:
      var frame = Rect(size: picture.size).scaled(by: max(ratios[0], ratios[1]))
      func start(of length: Double, in room: Double, focus: Double) -> Double {
        (room / 2 - length * focus).rounded().clamped(to: min(0, room - length)...0)
      }
      frame.x = box.rect.x + start(of: frame.width, in: box.rect.width, focus: image.focus.x)
      frame.y = box.rect.y + start(of: frame.height, in: box.rect.height, focus: image.focus.y)
      return try store.layer(of: picture, over: frame, area: area, assets: self)
    case .tile:
      return try tiles(of: picture, from: box, area: area, scale: scale)
    }
  }

  private func tiles(of picture: Picture, from box: PixelRect, area: PixelRect, scale: Double) throws
    -> Layer
  {
    let whole = PixelRect(snapping: Rect(size: picture.size).scaled(by: scale))
    let tile = PixelRect(width: max(1, whole.width), height: max(1, whole.height))
    // Of a tile that is larger than the box, only the corner that shows is needed.
    let needed = tile.intersection(PixelRect(width: area.maxX - box.x, height: area.maxY - box.y))
    try limits.checkCanvas(width: needed.width, height: needed.height, of: "a tile of \(picture.name)")
    let source = try store.layer(of: picture, over: tile.rect, area: needed, assets: self).bitmap
    var pixels: [UInt32] = []
    pixels.reserveCapacity(area.area)
    for y in area.y..<area.maxY {
      let row = (y - box.y) % tile.height * source.width
      var x = area.x
      while x < area.maxX {
        let column = (x - box.x) % tile.width
        let count = min(tile.width - column, area.maxX - x)
        pixels += source.pixels[row + column..<row + column + count]
        x += count
      }
    }
    return Layer(Bitmap(width: area.width, height: area.height, pixels: pixels), x: area.x, y: area.y)
  }
}
