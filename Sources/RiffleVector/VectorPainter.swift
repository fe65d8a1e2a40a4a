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

  private func draw(_ items: [DisplayItem], pictures: PictureLoader) throws {
    for item in items {
      try pictures.cancellation.check()
      guard try !drawAsVectors(item, pictures: pictures) else { continue }
      try paintAsPixels([item], pictures: pictures)
      addSearchableText(in: item)
    }
  }

  /// False if the item has no form as vectors.
  private func drawAsVectors(_ item: DisplayItem, pictures: PictureLoader) throws -> Bool {
    switch item {
    case .fill(let shape, let fill): return draw(fill, in: shape)
    case .border(let shape, let border, let fillsCorners):
      canvas.setColor(border.color)
      canvas.fill(fillsCorners ? BoxShape(shape.frame) : shape, less: shape.inside(border))
    case .image(let shape, let picture, let fit, let focus):
      try draw(picture, fit: fit, focus: focus, in: shape, pictures: pictures)
    case .text(let text): try draw(text, pictures: pictures)
    case .clip(let items, let shape):
      try canvas.group {
        canvas.clip(to: shape)
        try draw(items, pictures: pictures)
      }
    case .group(let items, let group):
      do {
        try canvas.group(through: group.map, opacity: group.opacity) { try draw(items, pictures: pictures) }
      } catch {
        throw RiffleError(error).placed(at: group.location, view: group.id)
      }
    default: return false
    }
    return true
  }

  private func draw(_ fill: Fill, in shape: BoxShape) -> Bool {
    let frame = shape.outline.frame
    guard !frame.isEmpty else { return true }
    if case .color(let color) = fill {
      canvas.setColor(color)
    } else if case .linearGradient(let gradient) = fill {
      canvas.setGradient(Gradient(gradient, in: frame, scale: 1))
    } else if case .radialGradient(let gradient) = fill {
      canvas.setGradient(Gradient(gradient, in: frame, scale: 1))
    } else {
      return false
    }
    canvas.fill(shape)
    return true
  }

  func draw(_ picture: Picture, fit: Image.Fit, focus: Point, in shape: BoxShape, pictures: PictureLoader) throws {
    let box = shape.outline.frame
    guard !box.isEmpty else { return }
    let ratios = [box.width / picture.size.width, box.height / picture.size.height]
    var frame = box
    switch fit {
    case .fill: break
    case .tile: frame = Rect(origin: box.origin, size: picture.size)
    case .contain:
      frame = Rect(center: box.center, size: Rect(size: picture.size).scaled(by: min(ratios[0], ratios[1])).size)
    case .cover:
      frame = Rect(size: picture.size).scaled(by: max(ratios[0], ratios[1]))
      func start(of length: Double, in room: Double, focus: Double) -> Double {
        (room / 2 - length * focus).rounded().clamped(to: min(0, room - length)...0)
      }
      frame.x = box.x + start(of: frame.width, in: box.width, focus: focus.x)
      frame.y = box.y + start(of: frame.height, in: box.height, focus: focus.y)
    }
    let (surface, size) = try images.surface(for: picture, shownAt: frame.scaled(by: scale).size, pictures: pictures)
    canvas.group {
      canvas.clip(to: shape)
      canvas.paint(surface, of: size, over: frame, isTiled: fit == .tile)
    }
  }

  /// Paints items with the raster back end, or those of their commands that `isWanted`, and draws the pixels.
  func paintAsPixels(
    _ items: [DisplayItem], pictures: PictureLoader, only isWanted: (PaintCommand) -> Bool = { _ in true }
  ) throws {
    let visible = PixelRect(covering: canvas.visible.scaled(by: scale))
    let commands = try RasterPass.commands(for: items, scale: scale, visible: visible, pictures: pictures).filter(
      isWanted)
    let area = commands.bounds.intersection(visible)
    guard !area.isEmpty else { return }
    if !recent.contains(where: { $0.area == area && $0.commands == commands }) {
      try pictures.limits.checkCanvas(width: area.width, height: area.height, of: "what has to be drawn as pixels")
      var layer = Layer(frame: area)
      painter.cancellation = pictures.cancellation
      let frame = try painter.paint(commands, on: &layer).bounds
      guard !frame.isEmpty else { return }
      let surface = Surface(layer.bitmap.cropped(to: frame.offset(x: -area.x, y: -area.y)))
      paintedCount += 1
      surface.name("painted \(paintedCount)")
      recent.append((commands, area, surface, frame))
      while recent.count > 64 || recent.dropFirst().map(\.area.area).reduce(0, +) > 6_000_000 { recent.removeFirst() }
    }
    guard let index = recent.firstIndex(where: { $0.area == area && $0.commands == commands }) else { return }
    let painted = recent.remove(at: index)
    recent.append(painted)
    canvas.paint(painted.surface, of: painted.frame.rect.size, over: painted.frame.rect.scaled(by: 1 / scale))
  }
}

extension DisplayItem.Group {
  /// From the view's own coordinates to its parent's.
  var map: Homography {
    Homography.translation(frame.center * -1).then(.rotation(rotation)).then(.translation(frame.center))
  }
}
