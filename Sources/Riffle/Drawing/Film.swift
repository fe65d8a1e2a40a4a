import RiffleRaster

/// A scene that is ready to be drawn at any moment, from any number of threads.
package final class Film: Sendable {
  let scene: Scene
  let playback: Playback
  let studio: Studio
  let layers: Monitor<SceneLayers>
  /// Pixels to the point.
  private let scale: Double
  private let frame: PixelRect

  init(_ scene: Scene, scale: Double, studio: Studio) throws {
    try RenderRequest.check(scale: scale)
    self.scene = scene
    self.scale = scale
    self.studio = studio
    playback = try Playback(scene, limits: studio.limits)
    frame = scene.size.pixels(scale: scale)
    do {
      try studio.limits.checkCanvas(width: frame.width, height: frame.height, of: "the canvas")
      layers = Monitor(try SceneLayers(scene, frame: frame, studio: studio))
    } catch {
      throw RiffleError(error).placed(at: scene.location, row: scene.row)
    }
  }

  package var width: Int { frame.width }
  package var height: Int { frame.height }
  /// Seconds.
  package var duration: Double { playback.duration }

  /// The warnings of the timeline, the canvas and every card that has been laid out so far.
  package var warnings: [Diagnostic] {
    playback.warnings + layers.update { $0.warnings }.sorted { $0.key < $1.key }.flatMap(\.value)
  }

  /// The file of each font that has been used so far, and its family.
  package var fonts: [String: String] { layers.update { $0.fonts } }

  package func picture(at time: Double) throws -> Bitmap {
    let state = try playback.state(at: time)
    return try placingErrors {
      try PaintingCost(ofCards: state.poses.map { Double($0.size.pixels(scale: scale).area) }).check(
        against: studio.limits)
      return try studio.renderer.workspaces.use { workspace in
        workspace.painter.cancellation = studio.cancellation
        var canvas = try layers.update { try $0.backdrop(in: frame, scale: scale, workspace: workspace) }
        for pose in state.poses.reversed() { try draw(pose, on: &canvas, workspace: workspace) }
        for touch in state.touches { try draw(touch, on: &canvas, painter: workspace.painter) }
        return canvas.bitmap
      }
    }
  }

  /// Lays out every card, shown or not, and reads every file that drawing it would.
  package func check() throws {
    try placingErrors {
      let shown = try playback.state(at: 0).poses
      let sizes = Dictionary(shown.map { ($0.source, $0.size) }, uniquingKeysWith: { first, _ in first })
      _ = try layers.update { try $0.canvasMarks(in: frame, scale: scale) }
      for source in 0..<scene.cards.count + scene.addedCards.count {
        try studio.cancellation.check()
        let size = try sizes[source] ?? sizeAlone(of: scene.card(source: source))
        try layers.update {
          try $0.withLayout(of: source, size: size) { layout in
            for part in CardLayout.parts + [.shadow] { _ = try layout.marks(of: part, scale: scale) }
          }
        }
      }
    }
  }

  private func sizeAlone(of card: Card) throws -> Size {
    let alone = Scene(size: scene.size, cards: [card], arrangement: scene.arrangement)
    return try Playback(alone, limits: studio.limits).state(at: 0).poses.first?.size ?? scene.size
  }

  private func draw(_ pose: CardPose, on canvas: inout Layer, workspace: Workspace) throws {
    try studio.cancellation.check()
    guard pose.opacity > 0 else { return }
    let spriteScale = scale * magnification(for: pose)
    var sprite = try layers.update { try $0.sprite(for: pose, scale: spriteScale, workspace: workspace) }
    let shown = SwipeDirection.allCases.filter { pose.face == .front && pose.overlays[$0, default: 0] > 0 }
    for direction in shown {
      let overlay = try layers.update { try $0.overlay(direction, for: pose, scale: spriteScale, workspace: workspace) }
      sprite.add(overlay: overlay, opacity: pose.overlays[direction, default: 0])
    }
    let (map, shade) = (pose.map(from: sprite.shape.frame, scale: scale), pose.turn?.shade ?? 0)
    if pose.opacity >= 1, shade == 0, let offset = map.wholePixelOffset {
      return sprite.draw(on: &canvas, x: offset.x, y: offset.y)
    }
    let whole =
      shown.isEmpty
      ? try layers.update { try $0.flattenedSprite(for: pose, scale: spriteScale, workspace: workspace) }
      : sprite.flattened()
    canvas.draw(whole, through: map, opacity: pose.opacity, shade: shade)
  }

  /// A card that is shown well above its own size is painted larger, so that it stays sharp.
  private func magnification(for pose: CardPose) -> Double {
    let card = pose.size.pixels(scale: scale)
    return [4.0, 2].first { factor in
      pose.scale > factor * 0.6
        && Double(card.area) * factor * factor <= Double(min(16_000_000, studio.limits.canvasPixels))
        && Double(max(card.width, card.height) + 1) * factor <= Double(studio.limits.canvasSide)
    } ?? 1
  }

  /// A pale disc with a soft shadow, which shows on light and dark cards alike.
  private func draw(_ touch: Touch, on canvas: inout Layer, painter: Painter) throws {
    let diameter = min(2 * touch.radius * scale, 1024)
    let disc = RoundedRect(
      Size(width: diameter, height: diameter).pixels(scale: 1), corners: Corners(.percent(50)), scale: 1)
    let marks =
      try DisplayList.shadows([Shadow(y: diameter / 24, blur: diameter / 5)], under: disc, scale: 1)
      + DisplayList.background([.color(Color(hex: 0xFFFFFF, opacity: 0.55))], of: disc, scale: 1)
      + DisplayList.border(Border(width: diameter / 28, color: .white), of: disc, scale: 1)
    var marker = Layer(frame: marks.bounds)
    try painter.paint(marks, on: &marker)
    canvas.draw(marker, through: .translation(touch.center * scale - disc.frame.rect.center), opacity: touch.opacity)
  }

  func placingErrors<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch let error as RiffleError where error.kind == .input {
      throw error.placed(at: scene.location, row: scene.row)
    }
  }
}
