import RiffleCore
import RiffleImages
import RiffleViews

extension RasterPass {
  func commands(for picture: Picture, fit: Image.Fit, focus: Point, in box: RoundedRect, on plane: Plane) throws
    -> [PaintCommand]
  {
    try pictures.cancellation.check()
    try pictureBudget.add(picture, fit: fit, focus: focus, in: box.frame, visible: plane.visible)
    let layer = try layer(of: picture, fit: fit, focus: focus, in: box.frame, on: plane)
    return layer.map { [.picture($0, clip: box)] } ?? []
  }

  private func layer(of picture: Picture, over frame: Rect, area: PixelRect) throws -> Layer {
    Layer(try pictures.pixels(of: picture, over: frame, area: area), x: area.x, y: area.y)
  }

  /// The pixels of a picture fitted to `box`, as far as they are visible.
  private func layer(of picture: Picture, fit: Image.Fit, focus: Point, in box: PixelRect, on plane: Plane)
    throws -> Layer?
  {
    let area = box.intersection(plane.visible)
    guard !area.isEmpty else { return nil }
    let ratios = [box.rect.width / picture.size.width, box.rect.height / picture.size.height]
    switch fit {
    case .fill:
      return try layer(of: picture, over: box.rect, area: area)
    case .contain:
      let size = Rect(size: picture.size).scaled(by: min(ratios[0], ratios[1])).size
      let frame = PixelRect(snapping: Rect(center: box.rect.center, size: size))
      guard case let shown = frame.intersection(area), !shown.isEmpty else { return nil }
      return try layer(of: picture, over: frame.rect, area: shown)
    case .cover:
      var frame = Rect(size: picture.size).scaled(by: max(ratios[0], ratios[1]))
      func start(of length: Double, in room: Double, focus: Double) -> Double {
        (room / 2 - length * focus).rounded().clamped(to: min(0, room - length)...0)
      }
      frame.x = box.rect.x + start(of: frame.width, in: box.rect.width, focus: focus.x)
      frame.y = box.rect.y + start(of: frame.height, in: box.rect.height, focus: focus.y)
      return try layer(of: picture, over: frame, area: area)
    case .tile:
      return try tiles(of: picture, from: box, area: area, scale: plane.scale)
    }
  }

  private func tiles(of picture: Picture, from box: PixelRect, area: PixelRect, scale: Double) throws
    -> Layer
  {
    let whole = PixelRect(snapping: Rect(size: picture.size).scaled(by: scale))
    let tile = PixelRect(width: max(1, whole.width), height: max(1, whole.height))
    // Of a tile that is larger than the box, only the corner that shows is needed.
    let needed = tile.intersection(PixelRect(width: area.maxX - box.x, height: area.maxY - box.y))
    try pictures.limits.checkCanvas(width: needed.width, height: needed.height, of: "a tile of \(picture.name)")
    let source = try layer(of: picture, over: tile.rect, area: needed).bitmap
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
