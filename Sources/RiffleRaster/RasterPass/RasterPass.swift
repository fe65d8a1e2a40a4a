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
    let plane = Plane(scale: scale, visible: visible ?? .unbounded)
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
      let hole = box.inside(Insets(border.width)).snapped(scale: scale)
      return box.painted(at: scale) { .ring(fillsCorners ? RoundedRect($0.frame) : $0, hole: hole, border.color) }
    case .gradient(let box, let fill, let area):
      return box.painted(at: scale) { .gradient($0, fill, fittedTo: area.snapped(scale: scale).frame, scale: scale) }
    case .pattern(let box, let pattern):
      return try commands(for: pattern, in: box.snapped(scale: scale), on: plane)
    case .sides(let box, let sides, let fillsCorners):
      return box.painted(at: scale) { _ in .border(BorderDrawing(box, sides, fillsCorners: fillsCorners, scale: scale))
      }
    case .insetShadow(let box, let shadow, let clip):
      return try clip.painted(at: scale) {
        .insetShadow(box.snapped(scale: scale), try shadow.scaled(by: scale), within: $0)
      }
    case .backdrop(let box, let filters):
      return try box.painted(at: scale) { .backdrop($0, try filters.map { try PixelFilter($0, scale: scale) }) }
    case .effect(let items, let effect):
      return try commands(for: items, with: effect, on: plane)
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
      // Only a background's corners need the clip. The rest is painted outside it, where the next row can keep it.
      let count = clip.frame.area < 40_000 ? 0 : items.prefix { $0.isPlainFill(of: box) }.count
      let corners = count == 0 ? [] : clip.cornerAreas
      let background = try commands(for: Array(items[..<count]), on: inside)
      let straight = corners.reduce([clip.frame]) { parts, corner in parts.flatMap { $0.subtracting(corner) } }
      let content = try background.flatMap { $0.parts(in: corners) } + commands(for: Array(items[count...]), on: inside)
      return background.flatMap { $0.parts(in: straight) }
        + (content.isEmpty ? [] : [.group(content, PaintCommand.Group(clip: clip))])
    case .group(let items, let group):
      do {
        return try commands(for: items, in: group, on: plane)
      } catch {
        throw RiffleError(error).placed(at: group.location, view: group.id)
      }
    }
  }

  private func commands(for items: [DisplayItem], with given: DisplayItem.Effect, on plane: Plane) throws
    -> [PaintCommand]
  {
    let effect: PaintCommand.Effect =
      switch given {
      case .isolation: .isolation
      case .filters(let filters): .filters(try filters.map { try PixelFilter($0, scale: plane.scale) })
      case .tint(let color): .filters([PixelFilter(tint: color)])
      case .mask(let mask): .mask(try commands(for: mask, on: plane))
      case .polygon(let points, let isEvenOdd): .mask([.polygon(points.map { $0 * plane.scale }, isEvenOdd: isEvenOdd)])
      case .blend(let mode): .blend(mode)
      }
    var own = plane
    if case .filters(let filters) = effect { own.visible = filters.source(of: plane.visible) }
    let content = try commands(for: items, on: own)
    return content.isEmpty ? [] : [.effect(content, effect)]
  }

  /// The plane that a transformed view is painted on, and the map from there. Nil if the view is flattened to nothing.
  private func plane(through transform: Homography, from plane: Plane) -> (plane: Plane, map: Homography)? {
    guard transform.inverse != nil else { return nil }
    // Painting at the size that it is shown keeps a view sharp, and painting at twice that keeps a slanted one so.
    var own = plane
    own.scale = (plane.scale * transform.stretch).clamped(to: min(plane.scale, 1 / 64)...max(plane.scale, 64))
    let isUpright = (transform.x.y == 0 && transform.y.x == 0) || (transform.x.x == 0 && transform.y.y == 0)
    if !isUpright, !plane.isOversampled, plane.visible.area <= 8_000_000 {
      (own.scale, own.isOversampled) = (2 * own.scale, true)
    }
    var map = Homography.scale(1 / own.scale).then(transform).then(.scale(plane.scale))
    if isUpright { (map.x.z, map.y.z) = (map.x.z.rounded(), map.y.z.rounded()) }
    guard let visible = map.visibleSource(of: plane.visible) else { return nil }
    own.visible = visible.intersection(.unbounded)
    return (own, map)
  }

  private func commands(for items: [DisplayItem], in group: DisplayItem.Group, on plane: Plane) throws -> [PaintCommand]
  {
    var (effects, own) = (PaintCommand.Group(opacity: group.opacity), plane)
    if group.transform != nil {
      let transformed = group.isMoving ? plane.following(group) : self.plane(through: group.map, from: plane)
      guard let transformed else { return [] }
      (own, effects.map) = transformed
    } else if group.rotation.truncatingRemainder(dividingBy: 360) != 0 {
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

extension DisplayItem {
  /// Whether it is a colour or a gradient that fills the frame of `box`, corners and all.
  fileprivate func isPlainFill(of box: BoxShape) -> Bool {
    switch self {
    case .fill(let shape, _), .gradient(let shape, _, _):
      shape.frame == box.frame && shape.corners == 0 && shape.borderInsets == nil && box.borderInsets == nil
    default: false
    }
  }
}

extension PaintCommand {
  /// A fill with square corners, as one command for each of some areas in it.
  fileprivate func parts(in areas: [PixelRect]) -> [PaintCommand] {
    areas.map { area in
      switch self {
      case .fill(_, .color(let color), let scale): .fill(RoundedRect(area), .color(color), scale: scale)
      case .fill(let shape, let fill, let scale):
        .gradient(RoundedRect(area), fill, fittedTo: shape.frame, scale: scale)
      case .gradient(_, let fill, let box, let scale): .gradient(RoundedRect(area), fill, fittedTo: box, scale: scale)
      default: self
      }
    }
  }
}
