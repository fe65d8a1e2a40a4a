import RiffleDisplay
import RiffleRaster

/// A scene's painted canvas and cards in one frame after another, with views and variables as the timeline has them.
///
/// What they leave unchanged comes from the layers that all threads share. One thread uses this at a time.
final class FrameLayers {
  /// All that the painting of a part depends on.
  private struct Look: Equatable {
    var version: Int
    var motions: [ViewMotion]
    var scale: Double
  }

  /// What is kept of one card, or of the canvas.
  private final class Surface {
    var parts: [Part: (look: Look, painter: FramePainter)] = [:]
    var flattened: (face: Painting.Generation, shadow: Painting.Generation?, shape: RoundedRect, layer: Layer)?
  }

  private typealias Commands = (commands: [PaintCommand], frame: PixelRect)

  let layouts: FrameLayouts
  private let shared: SceneLayers
  private var surfaces: [Int: Surface] = [:]

  init(_ scene: Scene, shared: SceneLayers, context: RenderContext) {
    (self.shared, layouts) = (shared, FrameLayouts(scene, shared: shared, context: context))
  }

  /// Moves to a frame, and lets go of the cards that it does not show.
  func show(_ state: FrameState, isSettled: Bool) throws {
    try layouts.show(state, isSettled: isSettled)
    guard !surfaces.isEmpty else { return }
    let shown = Set(state.poses.map(\.source) + [SceneLayers.canvasSource])
    surfaces = surfaces.filter { shown.contains($0.key) }
  }

  func backdrop(with views: ViewPoses, cache: ThreadCache) throws -> Painting {
    if views.isEmpty, layouts.isShared { return try shared.backdrop(cache: cache) }
    let surface = surface(of: SceneLayers.canvasSource)
    let work = try layouts.withCanvas { content, version -> (Look, Commands?)? in
      var (poser, posed) = (ViewPoser(views), content)
      posed.view = poser.pose(content.view)
      if version == 0, poser.isAtRest { return nil }
      let look = Look(version: version, motions: poser.motions, scale: shared.scale)
      if surface.parts[.canvas]?.look == look { return (look, nil) }
      return (look, (try posed.commands(in: shared.frame, scale: shared.scale), shared.frame))
    }
    guard let (look, commands) = work else { return try shared.backdrop(cache: cache) }
    return try paint(.canvas, of: surface, look: look, commands: commands, cache: cache)
  }

  /// A card with its overlays on it, painted at `scale` pixels to the point.
  func sprite(for pose: CardPose, scale: Double, cache: ThreadCache) throws -> PosedSprite {
    let overlays = SwipeDirection.allCases.filter { pose.face == .front && pose.overlays[$0, default: 0] > 0 }
    let own = try ownSprite(for: pose, overlays: overlays, scale: scale, cache: cache)
    var sprite = try own?.sprite ?? shared.sprite(for: pose, scale: scale, cache: cache)
    for (place, direction) in overlays.enumerated() {
      let overlay =
        try own?.overlays[place] ?? shared.painting(of: .overlay(direction), for: pose, scale: scale, cache: cache)
      sprite.add(overlay: overlay.layer, opacity: pose.overlays[direction, default: 0])
    }
    return PosedSprite(sprite, pose: pose, scale: shared.scale) { [sprite] in
      guard overlays.isEmpty else { return sprite.flattened() }
      guard own != nil else { return try self.shared.flattened(sprite, for: pose, scale: scale) }
      let (surface, key) = (
        self.surface(of: pose.source), (sprite.face.generation, sprite.shadow?.generation, sprite.shape)
      )
      if let kept = surface.flattened, (kept.face, kept.shadow, kept.shape) == key { return kept.layer }
      let layer = sprite.flattened()
      surface.flattened = (key.0, key.1, key.2, layer)
      return layer
    }
  }

  /// Nil if the card looks as it does in the shared layers.
  private func ownSprite(for pose: CardPose, overlays: [SwipeDirection], scale: Double, cache: ThreadCache) throws
    -> (sprite: Sprite, overlays: [Painting])?
  {
    if pose.views.isEmpty, layouts.isShared { return nil }
    let surface = surface(of: pose.source)
    let sharedStyle = try shared.withCard(pose.source) { $0.style }
    let work = try layouts.withCard(pose) { layout, version -> (Card, Look, [Part: Commands])? in
      var poser = ViewPoser(pose.views)
      let posed = poser.pose(layout)
      if version == 0, poser.isAtRest { return nil }
      let (card, look) = (layout.card, Look(version: version, motions: poser.motions, scale: scale))
      var commands: [Part: Commands] = [:]
      for part in [.face(pose.face)] + overlays.map(Part.overlay) where surface.parts[part]?.look != look {
        commands[part] = try posed.commands(of: part, scale: scale)
      }
      if card.style != sharedStyle, !card.shadows.isEmpty {
        commands[.shadow] = try card.shadowCommands(size: pose.size, scale: scale, pictures: layout.loader.pictures)
      }
      return (card, look, commands)
    }
    guard let (card, look, commands) = work else { return nil }
    func painting(of part: Part) throws -> Painting {
      try card.placingErrors { try paint(part, of: surface, look: look, commands: commands[part], cache: cache) }
    }
    let shadow =
      card.style == sharedStyle
      ? try shared.shadow(for: pose, scale: scale, cache: cache)
      : try commands[.shadow].map { _ in try painting(of: .shadow) }
    let sprite = Sprite(
      shape: card.shape(size: pose.size, scale: scale), face: try painting(of: .face(pose.face)), shadow: shadow,
      thickness: card.thickness, edgeColor: card.edgeColor)
    return (sprite, try overlays.map { try painting(of: .overlay($0)) })
  }

  private func surface(of source: Int) -> Surface {
    let surface = surfaces[source] ?? Surface()
    surfaces[source] = surface
    return surface
  }

  /// With no `commands`, the part is as it was last painted.
  private func paint(_ part: Part, of surface: Surface, look: Look, commands: Commands?, cache: ThreadCache) throws
    -> Painting
  {
    // Taken out, the painter has the only reference to its pixels. If it throws, nothing half painted is kept.
    var painter = surface.parts.removeValue(forKey: part)?.painter ?? FramePainter()
    if let commands { try painter.paint(commands.commands, in: commands.frame, with: cache.painter) }
    surface.parts[part] = (look, painter)
    return painter.painting
  }
}
