import RiffleCore
import RiffleViews

/// Turns placed views into commands.
package final class DisplayList {
  /// The plane that commands are made for.
  private struct Plane {
    /// Pixels to the point.
    var scale: Double
    var visible: PixelRect
    var isOversampled = false
  }

  /// What decides whether the pixels of a picture can be used again.
  private struct Use: Hashable {
    var image: Image
    var size: Size
    var shown: PixelRect
  }

  private let assets: Assets
  private var picturePixels = 0
  private var uses: [String: Set<Use>] = [:]
  private var pixelsReadAgain = 0

  private init(assets: Assets) { self.assets = assets }

  /// The commands that draw `views`, as far as they lie in `visible`.
  package static func commands(of views: [PlacedView], scale: Double, visible: PixelRect, assets: Assets) throws
    -> [PaintCommand]
  {
    let list = DisplayList(assets: assets)
    let commands = try views.flatMap { try list.commands(of: $0, on: Plane(scale: scale, visible: visible)) }
    try PaintingCost(of: commands, in: visible).check(against: assets.limits, at: views.first?.view.location)
    return commands
  }

  package static func shadows(_ shadows: [Shadow], under shape: RoundedRect, scale: Double) throws -> [PaintCommand] {
    try shadows.reversed().map { .boxShadow(shape, try $0.scaled(by: scale)) }
  }

  package static func background(_ fills: [Fill], of shape: RoundedRect, scale: Double) -> [PaintCommand] {
    fills.reversed().map { .fill(shape, $0, scale: scale) }
  }

  /// `fillingCorners` is for a layer whose corners are cut afterward, which would otherwise show at the border's edge.
  package static func border(_ border: Border?, of shape: RoundedRect, scale: Double, fillingCorners: Bool = false)
    -> [PaintCommand]
  {
    guard let border, border.width > 0 else { return [] }
    let hole = shape.inset(by: Insets(border.pixels(scale: scale)))
    return [.ring(fillingCorners ? RoundedRect(shape.frame) : shape, hole: hole, border.color)]
  }

  private func commands(of placed: PlacedView, on plane: Plane) throws -> [PaintCommand] {
    let appearance = placed.view.appearance
    guard appearance.opacity > 0 else { return [] }
    var (group, own) = (PaintCommand.Group(opacity: appearance.opacity), plane)
    if appearance.rotate.truncatingRemainder(dividingBy: 360) != 0 {
      // Painting at twice the size keeps a slanted view as sharp as an upright one. A right angle needs no help.
      let isSlanted = appearance.rotate.truncatingRemainder(dividingBy: 90) != 0
      let factor = isSlanted && !plane.isOversampled && plane.visible.area <= 8_000_000 ? 2.0 : 1
      (own.scale, own.isOversampled) = (plane.scale * factor, plane.isOversampled || factor > 1)
      let center = PixelRect(snapping: placed.frame.scaled(by: own.scale)).rect.center
      group.map = Homography.translation(center * -1).then(.rotation(appearance.rotate)).then(.translation(center))
        .then(.scale(1 / factor))
      if !isSlanted { group.map.snapToWholePixels() }
      own.visible = group.map.visibleSource(of: plane.visible) ?? plane.visible
    }
    do {
      let commands = try uprightCommands(of: placed, on: own)
      guard group != PaintCommand.Group() else { return commands }
      let area = commands.bounds.intersection(own.visible)
      try assets.limits.check(.canvasPixels, area.area / 2, of: "the layer that this view is drawn on")
      return [.group(commands, group)]
    } catch {
      throw RiffleError(error).placed(at: placed.view.location, view: placed.view.id)
    }
  }

  private func uprightCommands(of placed: PlacedView, on plane: Plane) throws -> [PaintCommand] {
    let (appearance, scale) = (placed.view.appearance, plane.scale)
    var frame = PixelRect(snapping: placed.frame.scaled(by: scale))
    // As in browsers, a hairline stays a pixel thick wherever it falls and however small the scale.
    if min(placed.frame.width, placed.frame.height) > 0.05 {
      (frame.width, frame.height) = (max(1, frame.width), max(1, frame.height))
    }
    let shape = RoundedRect(frame, corners: appearance.borderRadius, scale: scale)
    let inner = shape.inset(by: Insets(appearance.border?.pixels(scale: scale) ?? 0))
    var inside = plane
    if appearance.clip { inside.visible = plane.visible.intersection(inner.frame) }

    var content: [PaintCommand]
    switch placed.content {
    case .children(let children):
      content = try children.flatMap { try commands(of: $0, on: inside) }
    case .text(let text):
      content = try text.commands(in: placed.contentBox, scale: scale) { source, frame in
        try command(of: assets.picture(at: source), as: Image(source, fit: .fill), in: RoundedRect(frame), on: plane)
      }
    case .image(let image, let picture):
      let box = inner.inset(by: placed.view.layout.padding.scaled(by: scale))
      content = try command(of: picture, as: image, in: box, on: plane).map { [$0] } ?? []
    }
    if appearance.clip, !content.isEmpty, placed.content.mayOverflow {
      content = [.group(content, PaintCommand.Group(clip: inner))]
    }

    guard !shape.frame.isEmpty else { return content }
    return try Self.shadows(appearance.shadows, under: shape, scale: scale)
      + Self.background(appearance.background, of: shape, scale: scale)
      + Self.border(appearance.border, of: shape, scale: scale) + content
  }

  private func command(of picture: Picture?, as image: Image, in box: RoundedRect, on plane: Plane) throws
    -> PaintCommand?
  {
    guard let picture else { return nil }
    try assets.cancellation.check()
    // A display list holds all of its pictures at once.
    picturePixels += box.frame.intersection(plane.visible).area
    try assets.limits.check(.canvasPixels, picturePixels / 3, of: "a third of the area that the images cover")
    try countReading(of: picture, as: image, in: box.frame, visible: plane.visible)
    let layer = try assets.layer(of: picture, as: image, in: box.frame, visible: plane.visible, scale: plane.scale)
    return layer.map { .picture($0, clip: box) }
  }

  /// A file is read anew for each size that it is drawn at, so a short scene could have a huge one read endlessly.
  private func countReading(of picture: Picture, as image: Image, in box: PixelRect, visible: PixelRect) throws {
    let shown = box.intersection(visible).offset(x: -box.x, y: -box.y)
    let use = Use(image: Image("", fit: image.fit, focus: image.focus), size: box.rect.size, shown: shown)
    guard !shown.isEmpty, uses[picture.identity, default: []].insert(use).inserted, uses[picture.identity]?.count != 1
    else { return }
    pixelsReadAgain +=
      picture.isVector ? 10 * picture.bytes.count : Int(saturating: picture.size.width * picture.size.height)
    try assets.limits.check(
      .imagePixels, pixelsReadAgain / 2, of: "half of what is read to draw \(picture.name) at several sizes")
  }
}

extension PlacedView.Content {
  fileprivate var mayOverflow: Bool { if case .image = self { false } else { true } }
}

extension Border {
  /// Whole pixels and at least one, so that all four sides are crisp and alike.
  fileprivate func pixels(scale: Double) -> Double { width > 0 ? max(1, (width * scale).rounded()) : 0 }
}

extension Insets {
  fileprivate func scaled(by scale: Double) -> Insets {
    Insets(top: top * scale, right: right * scale, bottom: bottom * scale, left: left * scale)
  }
}

extension Homography {
  fileprivate mutating func snapToWholePixels() { (x.z, y.z) = (x.z.rounded(), y.z.rounded()) }
}
