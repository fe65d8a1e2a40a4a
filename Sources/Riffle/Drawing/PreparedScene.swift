import Glibc
import RiffleRaster

/// A scene that is ready to be drawn at any moment, from any number of threads.
package final class PreparedScene: Sendable {
  package let scene: Scene
  let playback: Playback
  let context: RenderContext
  let layers: SceneLayers
  /// Pixels to the point.
  let scale: Double
  private let frame: PixelRect
  private let idleLayers = Monitor<[(layers: FrameLayers, lastUser: pthread_t)]>([])

  init(_ scene: Scene, scale: Double, context: RenderContext) throws {
    try RenderRequest.check(scale: scale)
    self.scene = scene
    self.scale = scale
    self.context = context
    playback = try Playback(scene, limits: context.limits)
    frame = scene.size.pixels(scale: scale)
    do {
      try context.limits.checkCanvas(width: frame.width, height: frame.height, of: "the canvas")
      layers = try SceneLayers(scene, variables: playback.lastVariables, frame: frame, scale: scale, context: context)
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
  package var warnings: [Diagnostic] { scene.warnings + playback.warnings + layers.warnings }

  /// The file of each font that has been used so far, and its family.
  package var fonts: [String: String] { layers.fonts }

  /// The cards on the canvas at a time, topmost first.
  package func poses(at time: Double) throws -> [CardPose] { try playback.state(at: time).poses }

  package func picture(at time: Double) throws -> Bitmap { try painting(at: time).layer.bitmap }

  /// True only if every frame is surely opaque.
  var isOpaque: Bool {
    guard let state = try? playback.state(at: 0), state.canvasViews.isEmpty, state.variables.isEmpty else {
      return false
    }
    return (try? context.withThreadCache(layers.backdrop))?.layer.bitmap.isOpaque ?? false
  }

  func painting(at time: Double) throws -> Painting {
    let state = try playback.state(at: time)
    return try withLayers(showing: state) { layers in
      let poses = try shownCards(in: state)
      return try context.withThreadCache { cache in
        let backdrop = try layers.backdrop(with: state.canvasViews, cache: cache)
        func sprite(for pose: CardPose) throws -> PosedSprite {
          try context.cancellation.check()
          return try layers.sprite(for: pose, scale: scale(for: pose), cache: cache)
        }
        // A lone card changes from row to row. Any other frame is worth comparing with the last only if views change.
        let isAnimated = !state.variables.isEmpty || !state.canvasViews.isEmpty || poses.contains { !$0.views.isEmpty }
        if state.touches.isEmpty, poses.count == 1 || (isAnimated && area(of: poses) <= 8 * Double(frame.area)) {
          return try cache.picture(of: poses.reversed().map(sprite), on: backdrop)
        }
        var canvas = backdrop.layer
        for pose in poses.reversed() { try sprite(for: pose).draw(on: &canvas, in: frame) }
        for touch in state.touches {
          try touch.draw(on: &canvas, scale: scale, painter: cache.painter, pictures: context.makePictureLoader())
        }
        return Painting(canvas)
      }
    }
  }

  /// Lends `body` layers that show `state` and that no other thread is using, and places any error.
  func withLayers<Result>(showing state: FrameState, _ body: (FrameLayers) throws -> Result) throws -> Result {
    let thread = pthread_self()
    // Those that this thread had last are what its cache compares with.
    let kept = idleLayers.update { idle in
      (idle.lastIndex { $0.lastUser == thread } ?? idle.indices.last).map { idle.remove(at: $0).layers }
    }
    let own = kept ?? FrameLayers(scene, shared: layers, context: context)
    defer { idleLayers.update { $0.append((own, thread)) } }
    return try placingErrors {
      try own.show(state, isSettled: playback.isSettled(state.variables))
      return try body(own)
    }
  }

  /// The pixels that cards are painted on.
  private func area(of poses: [CardPose]) -> Double {
    poses.reduce(0) { $0 + Double($1.size.pixels(scale: scale(for: $1)).area) }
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
    // So far the variables have had only their last values.
    for time in playback.variableStops { _ = try inspect(at: time) }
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

  /// The scale that a card is painted at. One that is shown well above its own size is painted larger, to stay sharp.
  private func scale(for pose: CardPose) -> Double {
    let card = pose.size.pixels(scale: scale)
    let magnification = [4.0, 2].first { factor in
      pose.scale * max(pose.scaleX, pose.scaleY) > factor * 0.6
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
