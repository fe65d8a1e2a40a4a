import RiffleCore
import RiffleSystem
import RiffleViews

/// Paints lists of commands. It keeps glyph and shadow masks between them, so each thread needs its own.
package final class Painter {
  private struct ShadowKey: Hashable {
    var shape: RoundedRect
    var shadow: Shadow
    var area: PixelRect
  }

  private var glyphs = GlyphPainter()
  private var shadows = LRUCache<ShadowKey, Mask>(budget: 4 << 20)
  package var cancellation = Cancellation()

  package init() {}

  /// Returns an area for each command, outside which it touched no pixel.
  @discardableResult
  package func paint(_ commands: some Sequence<PaintCommand>, on layer: inout Layer) throws -> [PixelRect] {
    try commands.map { command in
      try cancellation.check()
      let area = command.bounds.intersection(layer.frame)
      return area.isEmpty ? .empty : try paint(command, in: area, on: &layer)
    }
  }

  private func paint(_ command: PaintCommand, in area: PixelRect, on layer: inout Layer) throws -> PixelRect {
    switch command {
    case .fill(let shape, .color(let color), _):
      layer.draw {
        $0.setColor(color)
        $0.fill(shape)
      }
    case .fill(let shape, .linearGradient(let gradient), let scale):
      layer.blend(Gradient(gradient, in: shape.frame.rect, scale: scale).layer(covering: area), roundedTo: shape)
    case .fill(let shape, .radialGradient(let gradient), let scale):
      layer.blend(Gradient(gradient, in: shape.frame.rect, scale: scale).layer(covering: area), roundedTo: shape)
    case .ring(let shape, let hole, let color):
      layer.draw {
        $0.setColor(color)
        $0.fill(shape, less: hole)
      }
    case .boxShadow(let shape, let shadow):
      layer.blend(shadow.color, through: mask(of: shadow, under: shape, in: area), x: shape.frame.x, y: shape.frame.y)
    case .picture(let picture, let clip):
      layer.blend(picture, roundedTo: clip)
    case .glyphs(let run):
      return try glyphs.paint(run, on: &layer, cancellation: cancellation)
    case .silhouette(let commands, let shadow):
      let (x, y) = shadow.offset
      let reach = area.expanded(by: Mask.reach(ofBlur: shadow.blur))
      var shape = Layer(frame: reach.intersection(command.bounds).offset(x: -x, y: -y))
      try paint(commands, on: &shape)
      var mask = Mask(alphaOf: shape)
      mask.blur(shadow.blur)
      layer.blend(shadow.color, through: mask, x: x, y: y)
    case .group(let commands, let group):
      guard let visible = group.map.visibleSource(of: area) else { return .empty }
      var own = Layer(frame: visible.intersection(commands.bounds).intersection(group.clip?.frame ?? visible))
      try paint(commands, on: &own)
      if let clip = group.clip { own.roundCorners(to: clip) }
      layer.draw(own, through: group.map, opacity: group.opacity, oversampling: 1.6)
    }
    return area
  }

  /// A box shadow's coverage, relative to the box so that boxes of one size share it.
  private func mask(of shadow: Shadow, under box: RoundedRect, in area: PixelRect) -> Mask {
    let (x, y) = (-box.frame.x, -box.frame.y)
    var key = ShadowKey(shape: box.moved(x: x, y: y), shadow: shadow, area: area.offset(x: x, y: y))
    key.shadow.color = .black
    if let mask = shadows.value(for: key) { return mask }
    let reach = key.area.expanded(by: Mask.reach(ofBlur: shadow.blur))
    var mask = Mask(frame: reach.intersection(PaintCommand.boxShadow(key.shape, shadow).bounds))
    let caster = key.shape.inset(by: Insets(-shadow.spread)).moved(x: shadow.offset.x, y: shadow.offset.y)
    mask.draw { $0.fill(caster) }
    mask.blur(shadow.blur, alike: caster.straightRuns)
    // No shadow shows through its own box. Leaving a sliver under the corners keeps their edge from showing a seam.
    mask.draw {
      $0.startErasing()
      $0.fill(key.shape.withCornersTucked)
    }
    shadows.insert(mask, for: key, cost: mask.coverage.count + 256)
    return mask
  }
}

extension Homography {
  /// The pixels that this map, which has no perspective, can bring into `area`.
  func visibleSource(of area: PixelRect) -> PixelRect? {
    if self == Homography() { return area }
    return inverse.map { PixelRect(covering: $0.bounds(of: area.rect)).expanded(by: 2) }
  }
}
