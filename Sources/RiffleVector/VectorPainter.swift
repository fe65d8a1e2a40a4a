internal import CCairo
import RiffleCore
import RiffleDisplay
import RiffleImages
import RiffleRaster
import RiffleViews

/// Draws display lists on a vector surface. What that cannot express is painted by the raster back end, item by item.
final class VectorPainter {
  let canvas: Canvas
  let fonts = EmbeddedFonts()
  /// Hears of each run of text, for a format whose surface keeps only the shapes of letters.
  var onText: ((SearchableText) -> Void)?
  private let images = EmbeddedImages()
  private let painter = Painter()
  /// Cards often have the same shadow or the same blurred artwork, which is then stored once.
  private var recent: [(commands: [PaintCommand], area: PixelRect, surface: Surface, frame: PixelRect)] = []
  private var paintedCount = 0
  private var scale = 1.0

  init(on surface: Surface) { canvas = Canvas(on: surface) }

  /// `unit` is the surface's units in a point of the scene.
  func draw(_ page: VectorPage, unit: Double) throws {
    scale = page.scale
    for drawing in page.drawings {
      try canvas.group(through: .scale(unit)) {
        canvas.clip(to: BoxShape(drawing.window))
        try canvas.group(through: drawing.map, opacity: drawing.opacity) {
          switch drawing.content {
          case .items(let items, let pictures): try draw(items, pictures: pictures)
          case .pixels(let bitmap, let frame): canvas.paint(Surface(bitmap), of: bitmap.bounds.rect.size, over: frame)
          }
        }
      }
    }
    try canvas.check()
  }

  /// `below` is what the items lie on, in the same coordinates, as far as their blend modes and filters can see it.
  private func draw(_ items: [DisplayItem], over below: [DisplayItem] = [], pictures: PictureLoader) throws {
    for (index, item) in items.enumerated() {
      try pictures.cancellation.check()
      let backdrop = [item].readsBackdrop() ? below + items[..<index] : []
      guard try !drawAsVectors(item, over: backdrop, pictures: pictures) else { continue }
      try paintAsPixels([item], over: backdrop, pictures: pictures)
      [item].letters.forEach(addSearchableText)
    }
  }

  /// False if the item has no form as vectors.
  private func drawAsVectors(_ item: DisplayItem, over below: [DisplayItem], pictures: PictureLoader) throws -> Bool {
    switch item {
    case .fill(let shape, let fill): return draw(fill, in: shape, fittedTo: shape)
    case .gradient(let shape, let fill, let box): return draw(fill, in: shape, fittedTo: box)
    case .pattern(let shape, let pattern): return try draw(pattern, in: shape, pictures: pictures)
    case .border(let shape, let border, let fillsCorners):
      canvas.setColor(border.color)
      canvas.fill(fillsCorners ? BoxShape(shape.frame) : shape, less: shape.inside(Insets(border.width)))
    case .sides(let shape, let sides, let fillsCorners):
      let border = BorderDrawing(shape, sides, fillsCorners: fillsCorners, scale: 16)
      guard border.dashCount <= 20_000 else { return false }
      canvas.group(through: .scale(1 / 16)) { if let context = canvas.context { border.draw(on: context) } }
    case .image(let shape, let picture, let fit, let focus):
      try draw(picture, fit: fit, focus: focus, in: shape, pictures: pictures)
    case .text(let text): try draw(text, pictures: pictures)
    case .clip(let items, let shape):
      try canvas.group {
        canvas.clip(to: shape)
        try draw(items, over: below, pictures: pictures)
      }
    case .effect(let items, .polygon(let points, isEvenOdd: false)):
      // Cairo writes no fill rule for a clip in SVG, so the other kind is drawn as pixels.
      try canvas.group {
        canvas.clip(to: points)
        try draw(items, over: below, pictures: pictures)
      }
    case .effect(let items, .isolation): try draw(items, pictures: pictures)
    case .group(let items, let group):
      let (map, outerScale) = (group.map, scale)
      defer { scale = outerScale }
      if group.transform != nil { scale = (scale * map.stretch).clamped(to: min(scale, 1 / 64)...max(scale, 64)) }
      let isMoved = !below.isEmpty && (group.transform != nil || group.rotation != 0)
      let backdrop = isMoved ? [.group(below, DisplayItem.Group(frame: group.frame, transform: map.inverse))] : below
      do {
        try canvas.group(through: map, opacity: group.opacity) { try draw(items, over: backdrop, pictures: pictures) }
      } catch {
        throw RiffleError(error).placed(at: group.location, view: group.id)
      }
    case .boxShadow, .insetShadow, .backdrop, .effect: return false
    }
    return true
  }

  private func draw(_ fill: Fill, in shape: BoxShape, fittedTo box: BoxShape) -> Bool {
    guard !shape.outline.frame.isEmpty else { return true }
    if case .color(let color) = fill {
      canvas.setColor(color)
    } else {
      guard let gradient = Gradient(fill, in: box.outline.frame, scale: 1), canvas.setGradient(gradient) else {
        return false
      }
    }
    canvas.fill(shape)
    return true
  }

  private func draw(_ pattern: Pattern, in shape: BoxShape, pictures: PictureLoader) throws -> Bool {
    guard case let shown = shape.outline.frame, !shown.isEmpty,
      let (x, y) = pattern.axes(in: pattern.area.outline.frame)
    else { return true }
    let frame = Rect(x: x.start, y: y.start, width: x.length, height: y.length)
    // One copy that reaches across the shape has no neighbours to show.
    let repeatsX = x.step != nil && (frame.x > shown.x + 1e-6 || frame.maxX < shown.maxX - 1e-6)
    let repeatsY = y.step != nil && (frame.y > shown.y + 1e-6 || frame.maxY < shown.maxY - 1e-6)
    var (band, isDrawn) = (shown, true)
    if !repeatsX { (band.x, band.width) = (frame.x, frame.width) }
    if !repeatsY { (band.y, band.height) = (frame.y, frame.height) }
    let hasGaps = (repeatsX && x.step != x.length) || (repeatsY && y.step != y.length)
    guard !hasGaps, min(x.length, y.length) * scale >= 1, max(x.length, y.length) * scale <= 32_767 else {
      return false
    }
    try canvas.group {
      canvas.clip(to: shape)
      canvas.clip(to: BoxShape(band.intersection(shown)))
      switch pattern.content {
      case .gradient(let fill): isDrawn = !repeatsX && !repeatsY && draw(fill, in: shape, fittedTo: BoxShape(frame))
      case .picture(_, isPixelated: true): isDrawn = false
      case .picture(let picture, _):
        let (surface, size) = try images.surface(
          for: picture, shownAt: frame.scaled(by: scale).size, pictures: pictures)
        canvas.paint(surface, of: size, over: frame, isTiled: repeatsX || repeatsY)
      }
    }
    return isDrawn
  }

  func draw(_ picture: Picture, fit: Image.Fit, focus: Point, in shape: BoxShape, pictures: PictureLoader) throws {
    let box = shape.outline.frame
    guard !box.isEmpty else { return }
    let frame = fit.frame(of: picture.size, in: box, focus: focus)
    let (surface, size) = try images.surface(for: picture, shownAt: frame.scaled(by: scale).size, pictures: pictures)
    canvas.group {
      canvas.clip(to: shape)
      canvas.paint(surface, of: size, over: frame, isTiled: fit == .tile)
    }
  }

  /// Paints items with the raster back end, or those of their commands that `isWanted`, and draws the pixels.
  func paintAsPixels(
    _ items: [DisplayItem], over below: [DisplayItem] = [], pictures: PictureLoader,
    only isWanted: (PaintCommand) -> Bool = { _ in true }
  ) throws {
    let visible = PixelRect(covering: canvas.visible.scaled(by: scale))
    let commands = try RasterPass.commands(for: items, scale: scale, visible: visible, pictures: pictures).filter(
      isWanted)
    let area = commands.bounds.intersection(visible)
    guard !area.isEmpty else { return }
    // The backdrop is painted only to be read. It stays vectors on the page.
    let under =
      below.isEmpty ? [] : try RasterPass.commands(for: below, scale: scale, visible: area, pictures: pictures)
    let key = under.isEmpty ? commands : [.effect(under, .isolation)] + commands
    if !recent.contains(where: { $0.area == area && $0.commands == key }) {
      try pictures.limits.checkCanvas(width: area.width, height: area.height, of: "what has to be drawn as pixels")
      var layer = Layer(frame: area)
      painter.cancellation = pictures.cancellation
      var backdrop = Layer(frame: under.isEmpty ? .empty : area)
      try painter.paint(under, on: &backdrop)
      let frame = try painter.paint(commands, on: &layer, over: backdrop).bounds
      guard !frame.isEmpty else { return }
      let surface = Surface(layer.cropped(to: frame).bitmap)
      paintedCount += 1
      surface.name("painted \(paintedCount)")
      recent.append((key, area, surface, frame))
      while recent.count > 64 || recent.dropFirst().map(\.area.area).reduce(0, +) > 6_000_000 { recent.removeFirst() }
    }
    guard let index = recent.firstIndex(where: { $0.area == area && $0.commands == key }) else { return }
    let painted = recent.remove(at: index)
    recent.append(painted)
    canvas.paint(painted.surface, of: painted.frame.rect.size, over: painted.frame.rect.scaled(by: 1 / scale))
  }
}
