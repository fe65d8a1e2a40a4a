import RiffleCore
import RiffleSystem
import RiffleViews

/// Paints lists of commands. It keeps glyphs, shadows and slow layers between them, so each thread needs its own.
package final class Painter {
  private var glyphs = GlyphPainter()
  private var shadows = ShadowMasks()
  private var layers = LayerCache()
  package var cancellation = Cancellation()

  package init() {}

  /// Of the layers that it keeps.
  package var byteCount: Int { layers.byteCount }

  /// Returns an area for each command, outside which it touched no pixel.
  ///
  /// `under` is what `layer` will be laid over, for the commands that read their backdrop.
  @discardableResult
  package func paint(_ commands: some Sequence<PaintCommand>, on layer: inout Layer, over under: Layer? = nil) throws
    -> [PixelRect]
  {
    try commands.map { command in
      try cancellation.check()
      let area = command.bounds.intersection(layer.frame)
      return area.isEmpty ? .empty : try paint(command, in: area, on: &layer, over: under)
    }
  }

  private func paint(_ command: PaintCommand, in area: PixelRect, on layer: inout Layer, over under: Layer?) throws
    -> PixelRect
  {
    switch command {
    case .fill(let shape, .color(let color), _):
      layer.draw {
        $0.setColor(color)
        $0.fill(shape)
      }
    case .fill(let shape, let fill, let scale):
      let own = kept(command, in: area) { fill.layer(fittedTo: shape.frame.rect, scale: scale, covering: area) }
      if command.opaqueArea == layer.frame { layer = own } else { layer.blend(own, roundedTo: shape) }
    case .gradient(let shape, let fill, let box, let scale):
      let own = kept(command, in: area) { fill.layer(fittedTo: box.rect, scale: scale, covering: area) }
      layer.blend(own, roundedTo: shape)
    case .tiles(let tiles, let clip):
      layer.blend(kept(command, in: area) { tiles.layer(covering: area) }, roundedTo: clip)
    case .ring(let shape, let hole, let color):
      layer.draw {
        $0.setColor(color)
        $0.fill(shape, less: hole)
      }
    case .border(let border):
      border.paint(in: area, on: &layer)
    case .boxShadow(let shape, let shadow):
      layer.blend(
        shadow.color, through: shadows.mask(of: shadow, around: shape, in: area), x: shape.frame.x, y: shape.frame.y)
    case .insetShadow(let shape, let shadow, let clip):
      let mask = shadows.mask(of: shadow, around: shape, within: clip, in: area)
      layer.blend(shadow.color, through: mask, x: shape.frame.x, y: shape.frame.y)
    case .picture(let picture, let clip):
      layer.blend(picture, roundedTo: clip)
    case .glyphs(let run):
      return try glyphs.paint(run, on: &layer, cancellation: cancellation)
    case .polygon(let points, let isEvenOdd):
      layer.draw { $0.fill(polygon: points, isEvenOdd: isEvenOdd) }
    case .silhouette(let commands, let shadow):
      let (x, y) = shadow.offset
      let reach = area.expanded(by: Mask.reach(ofBlur: shadow.blur))
      var shape = Layer(frame: reach.intersection(command.bounds).offset(x: -x, y: -y))
      // Letters touch far less than their bounds allow, and a blur costs as much where there is nothing.
      let touched = try paint(commands, on: &shape).bounds
      var mask = Mask(alphaOf: shape, in: touched.expanded(by: Mask.reach(ofBlur: shadow.blur) + 3))
      mask.blur(shadow.blur)
      layer.blend(shadow.color, through: mask, x: x, y: y)
      return mask.frame.offset(x: x, y: y).intersection(layer.frame)
    case .backdrop(let shape, let filters):
      let backdrop = try layer.flattened(in: area, over: under).filtered(filters, in: area, mirrors: true, cancellation)
      layer.blend(backdrop, roundedTo: shape)
    case .group(let commands, let group):
      if !commands.readsBackdrop, let own = try keptLayer(of: commands, as: group, in: area) {
        layer.blend(own)
      } else {
        try paint(commands, as: group, in: area, on: &layer, over: under)
      }
    case .effect(let commands, let effect):
      let backdrop = command.readsBackdrop ? layer.flattened(in: area, over: under) : nil
      func make() throws -> Layer { try self.layer(of: commands, with: effect, in: area, over: backdrop) }
      let own = try backdrop == nil ? kept(command, in: area, make: make) : make()
      layer.blend(own)
      return own.frame
    }
    return area
  }

  private func paint(
    _ commands: [PaintCommand], as group: PaintCommand.Group, in area: PixelRect, on layer: inout Layer,
    over under: Layer?
  ) throws {
    guard let visible = group.map.visibleSource(of: area) else { return }
    var own = Layer(frame: visible.intersection(commands.bounds).intersection(group.clip?.frame ?? visible))
    var backdrop: Layer?
    if commands.readsBackdrop, let inverse = group.map.inverse {
      backdrop = Layer(frame: own.frame)
      backdrop?.draw(layer.flattened(in: area, over: under), through: inverse)
    }
    try paint(commands, on: &own, over: backdrop)
    if let clip = group.clip { own.roundCorners(to: clip) }
    layer.draw(own, through: group.map, opacity: group.opacity, oversampling: 1.6)
  }

  /// Nil the first time. Keeping a group costs one more layer, which only one that comes back repays.
  private func keptLayer(of commands: [PaintCommand], as group: PaintCommand.Group, in area: PixelRect) throws -> Layer?
  {
    // The soft edge of a magnified layer can reach past `area`, and would be cut off.
    guard group.map.stretch < 1.001 else { return nil }
    var (wasSeen, layer) = layers.remove(.group(commands, group), in: area)
    if wasSeen, layer == nil {
      var own = Layer(frame: area)
      try paint(commands, as: group, in: area, on: &own, over: nil)
      layer = own
    }
    layers.insert(layer, of: .group(commands, group), in: area)
    return layer
  }

  /// The result lies within `area`.
  private func layer(
    of commands: [PaintCommand], with effect: PaintCommand.Effect, in area: PixelRect, over backdrop: Layer?
  )
    throws -> Layer
  {
    if case .filters(let filters) = effect {
      var own = Layer(frame: filters.source(of: area).intersection(commands.bounds))
      let touched = try paint(commands, on: &own, over: backdrop).bounds
      return try own.cropped(to: touched).filtered(filters, in: area, mirrors: false, cancellation)
    }
    var own = Layer(frame: area)
    try paint(commands, on: &own, over: backdrop)
    if case .blend(let mode) = effect, let backdrop { own.mix(mode, with: backdrop) }
    guard case .mask(let shapes) = effect else { return own }
    var mask = Layer(frame: area)
    try paint(shapes, on: &mask)
    own.keep(where: mask)
    return own
  }

  private func kept(_ command: PaintCommand, in area: PixelRect, make: () throws -> Layer) rethrows -> Layer {
    let layer = try layers.remove(command, in: area).layer ?? make()
    layers.insert(layer, of: command, in: area)
    return layer
  }
}

extension Homography {
  /// The pixels that this map, which has no perspective, can bring into `area`.
  func visibleSource(of area: PixelRect) -> PixelRect? {
    if self == Homography() { return area }
    return inverse.map { PixelRect(covering: $0.bounds(of: area.rect)).expanded(by: 2) }
  }
}
