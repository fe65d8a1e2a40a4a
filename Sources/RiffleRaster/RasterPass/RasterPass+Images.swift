import RiffleCore
import RiffleDisplay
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

  func commands(for pattern: Pattern, in clip: RoundedRect, on plane: Plane) throws -> [PaintCommand] {
    let (scale, shown) = (plane.scale, clip.frame.intersection(plane.visible))
    let box = pattern.area.snapped(scale: scale).frame.rect.scaled(by: 1 / scale)
    guard !shown.isEmpty, let axes = pattern.axes(in: box) else { return [] }
    var own: PixelRect?
    if case .picture(let picture, true) = pattern.content, !picture.isVector {
      own = PixelRect(snapping: Rect(size: picture.size))
    }
    let x = Tiles.Axis(axes.x, scale: scale, ownPixels: own?.width)
    let y = Tiles.Axis(axes.y, scale: scale, ownPixels: own?.height)
    let whole = PixelRect(width: x.count, height: y.count)
    return try y.parts(of: shown.y..<shown.maxY).flatMap { down in
      try x.parts(of: shown.x..<shown.maxX).map { across -> PaintCommand in
        let (area, needed) = (PixelRect(across.pixels, down.pixels), PixelRect(across.needed, down.needed))
        let source: Tiles.Source
        switch pattern.content {
        case .gradient(let fill): source = .gradient(fill, scale: scale)
        case .picture(let picture, _):
          try pictures.cancellation.check()
          try pictureBudget.add(picture, fit: .fill, focus: .zero, in: whole, visible: needed)
          let pixels = try pictures.pixels(of: picture, over: whole.rect, area: needed)
          let isOneCopy =
            own == nil && axes.x.step.map { $0 * scale >= Double(shown.width) } != false
            && axes.y.step.map { $0 * scale >= Double(shown.height) } != false
          if isOneCopy, needed.rect.size == area.rect.size {
            return .picture(Layer(pixels, x: area.x, y: area.y), clip: clip)
          }
          source = .pixels(pixels)
        }
        return .tiles(Tiles(source: source, x: x, y: y, area: area, needed: needed), clip: clip)
      }
    }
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
    let frame = fit.frame(of: picture.size, in: box.rect, focus: focus)
    switch fit {
    case .fill, .cover:
      return try layer(of: picture, over: frame, area: area)
    case .contain:
      let snapped = PixelRect(snapping: frame)
      guard case let shown = snapped.intersection(area), !shown.isEmpty else { return nil }
      return try layer(of: picture, over: snapped.rect, area: shown)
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

extension PixelRect {
  fileprivate init(_ columns: Range<Int>, _ rows: Range<Int>) {
    self.init(left: columns.lowerBound, top: rows.lowerBound, right: columns.upperBound, bottom: rows.upperBound)
  }
}
