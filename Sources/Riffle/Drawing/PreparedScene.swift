import RiffleRaster

/// A scene that is ready to be drawn at any moment, from any number of threads.
package final class PreparedScene: Sendable {
  let scene: Scene
  let playback: Playback
  let context: RenderContext
  let layers: SceneLayers
  /// Pixels to the point.
  let scale: Double
  private let frame: PixelRect

  init(_ scene: Scene, scale: Double, context: RenderContext) throws {
    try RenderRequest.check(scale: scale)
    self.scene = scene
    self.scale = scale
    self.context = context
    playback = try Playback(scene, limits: context.limits)
    frame = scene.size.pixels(scale: scale)
    do {
      try context.limits.checkCanvas(width: frame.width, height: frame.height, of: "the canvas")
      layers = try SceneLayers(scene, frame: frame, scale: scale, context: context)
    } catch {
      throw RiffleError(error).placed(at: scene.location, row: scene.row)
    }
  }

  package var width: Int { frame.width }
  package var height: Int { frame.height }
  /// How many threads should draw it at once, at most, since each holds a few copies of the canvas.
  package var mostThreads: Int { max(1, 64_000_000 / frame.area) }
  /// Seconds.
  package var duration: Double { playback.duration }

  /// The warnings of the timeline, the canvas and every card that has been laid out so far.
  package var warnings: [Diagnostic] { playback.warnings + layers.warnings }

  /// The file of each font that has been used so far, and its family.
  package var fonts: [String: String] { layers.fonts }

  /// The cards on the canvas at a time, topmost first.
  package func poses(at time: Double) throws -> [CardPose] { try playback.state(at: time).poses }

  package func picture(at time: Double) throws -> Bitmap { try painting(at: time).layer.bitmap }

  func painting(at time: Double) throws -> Painting {
    let state = try playback.state(at: time)
    return try placingErrors {
      let cards = try shownCards(in: state)
      return try context.withThreadCache { cache in
        let backdrop = try layers.backdrop(cache: cache)
        var canvas = backdrop.layer
        for pose in cards.reversed() {
          let (sprite, hasOverlay) = try sprite(for: pose, cache: cache)
          let (map, shade) = (pose.map(from: sprite.shape.frame, scale: scale), pose.turn?.shade ?? 0)
          guard pose.opacity >= 1, shade == 0, let (x, y) = map.wholePixelOffset else {
            let whole =
              hasOverlay ? sprite.flattened() : try layers.flattened(sprite, for: pose, scale: scale(for: pose))
            canvas.draw(whole, through: map, opacity: pose.opacity, shade: shade)
            continue
          }
          if cards.count == 1, state.touches.isEmpty {
            return cache.picture(of: sprite, x: x, y: y, on: backdrop)
          }
          sprite.draw(on: &canvas, x: x, y: y, in: frame)
        }
        for touch in state.touches {
          try touch.draw(on: &canvas, scale: scale, painter: cache.painter, pictures: context.makePictureLoader())
        }
        return Painting(canvas)
      }
    }
  }

  /// Paints the canvas and the uppermost cards of these moments side by side, rather than as a picture comes to them.
  ///
  /// An error is left for the picture to meet, so that which one is reported does not depend on the threads.
  func paintAhead(at times: [Double], threads: Int) {
    guard threads > 1 else { return }
    var tasks: [(ThreadCache) throws -> Painting?] = []
    for time in times {
      var room = 2 * frame.area
      for pose in (try? shownCards(in: playback.state(at: time))) ?? [] {
        let scale = scale(for: pose)
        room -= pose.size.pixels(scale: scale).area
        guard room >= 0 else { break }
        tasks.append { [layers] in try layers.painting(of: .face(pose.face), for: pose, scale: scale, cache: $0) }
        tasks.append { [layers] in try layers.shadow(for: pose, scale: scale, cache: $0) }
      }
    }
    // The first face takes longest, and other faces may have to wait for its layout.
    tasks.insert(layers.backdrop, at: min(1, tasks.count))
    var left = tasks[...]
    try? OrderedPipeline.run(threads: min(threads, tasks.count)) {
      left.popFirst()
    } transform: { task, _ in
      _ = try context.withThreadCache(task)
    } deliver: {
    }
  }

  /// Lays out every card, shown or not, and reads every file that drawing it would. The error names each bad card.
  package func check() throws {
    try placingErrors {
      let shown = try playback.state(at: 0).poses
      let sizes = Dictionary(shown.map { ($0.source, $0.size) }, uniquingKeysWith: { first, _ in first })
      _ = try layers.canvasCommands()
      var (errors, badCards) = ([Diagnostic](), 0)
      for source in 0..<scene.cards.count + scene.addedCards.count where badCards < 100 {
        try context.cancellation.check()
        do {
          let size = try sizes[source] ?? sizeAlone(of: scene.card(source: source))
          for part in CardLayout.parts + [.shadow] {
            _ = try layers.commands(of: part, source: source, size: size, scale: scale)
          }
        } catch let error as RiffleError where error.kind == .input {
          errors += error.diagnostics
          badCards += 1
        }
      }
      guard errors.isEmpty else { throw RiffleError(.input, errors.withoutRepeats) }
    }
  }

  private func sizeAlone(of card: Card) throws -> Size {
    let alone = Scene(size: scene.size, cards: [card], arrangement: scene.arrangement)
    return try Playback(alone, limits: context.limits).state(at: 0).poses.first?.size ?? scene.size
  }

  /// The cards that can be seen, topmost first.
  private func shownCards(in state: FrameState) throws -> [CardPose] {
    try PaintingCost(ofCards: state.poses.map { Double($0.size.pixels(scale: scale).area) })
      .check(against: context.limits)
    return state.poses.filter { $0.opacity > 0 }
  }

  private func sprite(for pose: CardPose, cache: ThreadCache) throws -> (Sprite, hasOverlay: Bool) {
    try context.cancellation.check()
    let scale = scale(for: pose)
    var sprite = try layers.sprite(for: pose, scale: scale, cache: cache)
    let shown = SwipeDirection.allCases.filter { pose.face == .front && pose.overlays[$0, default: 0] > 0 }
    for direction in shown {
      let overlay = try layers.painting(of: .overlay(direction), for: pose, scale: scale, cache: cache)
      sprite.add(overlay: overlay.layer, opacity: pose.overlays[direction, default: 0])
    }
    return (sprite, !shown.isEmpty)
  }

  /// The scale that a card is painted at. One that is shown well above its own size is painted larger, to stay sharp.
  private func scale(for pose: CardPose) -> Double {
    let card = pose.size.pixels(scale: scale)
    let magnification = [4.0, 2].first { factor in
      pose.scale > factor * 0.6
        && Double(card.area) * factor * factor <= Double(min(16_000_000, context.limits.canvasPixels))
        && Double(max(card.width, card.height) + 1) * factor <= Double(context.limits.canvasSide)
    }
    return scale * (magnification ?? 1)
  }

  func placingErrors<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch let error as RiffleError where error.kind == .input {
      throw error.placed(at: scene.location, row: scene.row)
    }
  }
}
