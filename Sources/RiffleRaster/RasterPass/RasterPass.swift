import RiffleCore
import RiffleDisplay
import RiffleImages
import RiffleViews

/// The raster back end's first pass: snaps a display list to pixels and resamples its pictures, giving paint commands.
package final class RasterPass {
  /// The pixels that commands are made for.
  struct Plane {
    /// Pixels to the point.
    var scale: Double
    var visible: PixelRect
    var isOversampled = false
  }

  let pictures: PictureLoader
  var pictureBudget: PictureBudget

  private init(pictures: PictureLoader) {
    self.pictures = pictures
    pictureBudget = PictureBudget(limits: pictures.limits)
  }

  /// The commands that paint `items` as far as they lie in `visible`, or whole. They are within the painting limits.
  package static func commands(
    for items: [DisplayItem], scale: Double, visible: PixelRect? = nil, pictures: PictureLoader,
    at location: FileLocation? = nil
  ) throws -> [PaintCommand] {
    let plane = Plane(scale: scale, visible: visible ?? PixelRect.empty.expanded(by: 1 << 29))
    let commands = try RasterPass(pictures: pictures).commands(for: items, on: plane)
    try PaintingCost(of: commands, in: visible ?? commands.bounds).check(against: pictures.limits, at: location)
    return commands
  }

  private func commands(for items: [DisplayItem], on plane: Plane) throws -> [PaintCommand] {
    try items.flatMap { try commands(for: $0, on: plane) }
  }

  private func commands(for item: DisplayItem, on plane: Plane) throws -> [PaintCommand] {
    let scale = plane.scale
    switch item {
    case .fill(let box, let fill):
      return box.painted(at: scale) { .fill($0, fill, scale: scale) }
    case .border(let box, let border, let fillsCorners):
      let hole = box.inside(border).snapped(scale: scale)
      return box.painted(at: scale) { .ring(fillsCorners ? RoundedRect($0.frame) : $0, hole: hole, border.color) }
    case .boxShadow(let box, let shadow):
      return try box.painted(at: scale) { .boxShadow($0, try shadow.scaled(by: scale)) }
    case .image(let box, let picture, let fit, let focus):
      return try commands(for: picture, fit: fit, focus: focus, in: box.snapped(scale: scale), on: plane)
    case .text(let text):
      return try commands(for: text, on: plane)
    case .clip(let items, let box):
      let clip = box.snapped(scale: scale)
      var inside = plane
      inside.visible = plane.visible.intersection(clip.frame)
      let content = try commands(for: items, on: inside)
      return content.isEmpty ? [] : [.group(content, PaintCommand.Group(clip: clip))]
    case .group(let items, let group):
      do {
        return try commands(for: items, in: group, on: plane)
      } catch {
        throw RiffleError(error).placed(at: group.location, view: group.id)
      }
    }
  }

  private func commands(for items: [DisplayItem], in group: DisplayItem.Group, on plane: Plane) throws -> [PaintCommand]
  {
    var (effects, own) = (PaintCommand.Group(opacity: group.opacity), plane)
    if group.rotation.truncatingRemainder(dividingBy: 360) != 0 {
      // Painting at twice the size keeps a slanted view as sharp as an upright one. A right angle needs no help.
      let isSlanted = group.rotation.truncatingRemainder(dividingBy: 90) != 0
      let factor = isSlanted && !plane.isOversampled && plane.visible.area <= 8_000_000 ? 2.0 : 1
      (own.scale, own.isOversampled) = (plane.scale * factor, plane.isOversampled || factor > 1)
      let center = PixelRect(snapping: group.frame.scaled(by: own.scale)).rect.center
      effects.map = Homography.translation(center * -1).then(.rotation(group.rotation)).then(.translation(center))
        .then(.scale(1 / factor))
      if !isSlanted { (effects.map.x.z, effects.map.y.z) = (effects.map.x.z.rounded(), effects.map.y.z.rounded()) }
      own.visible = effects.map.visibleSource(of: plane.visible) ?? plane.visible
    }
    let content = try commands(for: items, on: own)
    guard effects != PaintCommand.Group() else { return content }
    let area = content.bounds.intersection(own.visible)
    try pictures.limits.check(.canvasPixels, area.area / 2, of: "the layer that this view is drawn on")
    return [.group(content, effects)]
  }
}
