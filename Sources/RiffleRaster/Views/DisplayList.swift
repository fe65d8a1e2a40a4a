import RiffleCore
import RiffleViews

/// Turns placed views into marks.
package final class DisplayList {
  /// The plane that marks are made for.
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

  /// The marks that draw `views`, as far as they lie in `visible`.
  package static func marks(of views: [PlacedView], scale: Double, visible: PixelRect, assets: Assets) throws -> [Mark]
  {
    let list = DisplayList(assets: assets)
    let marks = try views.flatMap { try list.marks(of: $0, on: Plane(scale: scale, visible: visible)) }
    try PaintingCost(of: marks, in: visible).check(against: assets.limits, at: views.first?.view.location)
    return marks
  }

  package static func shadows(_ shadows: [Shadow], under shape: RoundedRect, scale: Double) throws -> [Mark] {
    try shadows.reversed().map { .boxShadow(shape, try $0.scaled(by: scale)) }
  }

  package static func background(_ fills: [Fill], of shape: RoundedRect, scale: Double) -> [Mark] {
    fills.reversed().map { .fill(shape, $0, scale: scale) }
  }

  /// `fillingCorners` is for a layer whose corners are cut afterward, which would otherwise show at the border's edge.
  package static func border(_ border: Border?, of shape: RoundedRect, scale: Double, fillingCorners: Bool = false)
    -> [Mark]
  {
    guard let border, border.width > 0 else { return [] }
    let hole = shape.inset(by: Insets(border.pixels(scale: scale)))
    return [.ring(fillingCorners ? RoundedRect(shape.frame) : shape, hole: hole, border.color)]
  }

  private func marks(of placed: PlacedView, on plane: Plane) throws -> [Mark] {
    let appearance = placed.view.appearance
    guard appearance.opacity > 0 else { return [] }
    var (group, own) = (Mark.Group(opacity: appearance.opacity), plane)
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
      let marks = try uprightMarks(of: placed, on: own)
      guard group != Mark.Group() else { return marks }
      let area = marks.bounds.intersection(own.visible)
      try assets.limits.check(.canvasPixels, area.area / 2, of: "the layer that this view is drawn on")
      return [.group(marks, group)]
    } catch {
      throw RiffleError(error).placed(at: placed.view.location, view: placed.view.id)
    }
  }

  private func uprightMarks(of placed: PlacedView, on plane: Plane) throws -> [Mark] {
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

    var content: [Mark]
    switch placed.content {
    case .children(let children):
      content = try children.flatMap { try marks(of: $0, on: inside) }
    case .text(let text):
      content = try text.marks(in: placed.contentBox, scale: scale) { source, frame in
        try mark(of: assets.picture(at: source), as: Image(source, fit: .fill), in: RoundedRect(frame), on: plane)
      }
    case .image(let image, let picture):
      let box = inner.inset(by: placed.view.layout.padding.scaled(by: scale))
      content = try mark(of: picture, as: image, in: box, on: plane).map { [$0] } ?? []
    }
    if appearance.clip, !content.isEmpty, placed.content.mayOverflow {
      content = [.group(content, Mark.Group(clip: inner))]
    }

    guard !shape.frame.isEmpty else { return content }
    return try Self.shadows(appearance.shadows, under: shape, scale: scale)
      + Self.background(appearance.background, of: shape, scale: scale)
      + Self.border(appearance.border, of: shape, scale: scale) + content
  }

  private func mark(of picture: Picture?, as image: Image, in box: RoundedRect, on plane: Plane) throws -> Mark? {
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
