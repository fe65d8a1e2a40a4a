import Riffle

/// A snapshot as it is drawn now: the manifest that it would be recorded with, and its frames on demand.
package struct CapturedSnapshot: Sendable {
  /// Which frames of a scene to take.
  package struct Sampling: Sendable {
    /// The moment of a still.
    package var time: Double?
    package var fps: Double?
    package var scale: Double?
    package var keyFrames: Int?

    package init(time: Double? = nil, fps: Double? = nil, scale: Double? = nil, keyFrames: Int? = nil) {
      self.time = time
      self.fps = fps
      self.scale = scale
      self.keyFrames = keyFrames
    }

    package func validate() throws {
      if time != nil, fps != nil {
        throw RiffleError.input(
          "a time picks one moment, but a frame rate is for the whole timeline", remedy: "give only one")
      }
      if let keyFrames, keyFrames < 2 {
        throw RiffleError.input("an animation cannot have \(keyFrames.counting("key frame"))", remedy: "use 2 or more")
      }
      guard time != .infinity else {
        throw RiffleError.input(
          "a baseline cannot hold an infinite time", remedy: "any time past the end shows the end")
      }
      try RenderRequest.check(time: time, fps: fps)
      try RenderRequest.check(scale: scale ?? 1)
    }
  }

  package static let defaultFPS = 50.0
  /// The first, the last and the thirds. The middle would catch a flip edge on.
  package static let defaultKeyFrames = 4
  /// Keeps the manifest of a large grid small. The views of further cards are not stored.
  private static let mostViews = 2000

  var manifest: Manifest
  let threads: Int
  let picture: @Sendable (_ frame: Int) throws -> Bitmap
  /// The cards on the canvas at a time, topmost first.
  private var poses: @Sendable (_ time: Double) throws -> [CardPose] = { _ in [] }
  var warnings: [Diagnostic] = []

  /// The same for two captures only if their pixels are.
  package var fingerprint: [String] { [manifest.size.extent] + manifest.frames.map(\.hash) }

  package init(_ bitmap: Bitmap) {
    manifest = Manifest(width: bitmap.width, height: bitmap.height)
    manifest.frames = [Manifest.Frame(time: 0, hash: checksum(of: bitmap.pixels), picture: "image.png")]
    threads = 1
    picture = { _ in bitmap }
  }

  /// Takes the whole timeline, unless `sampling` names a time or nothing happens. `prepared` has the sampling's scale.
  package init(_ prepared: PreparedScene, sampling: Sampling, files: any FileSource, threads: Int) throws {
    try sampling.validate()
    if sampling.time == nil, prepared.duration > 0 {
      let sequence = try FrameSequence(prepared, fps: sampling.fps ?? Self.defaultFPS)
      try self.init(sequence, keyFrames: sampling.keyFrames, threads: min(threads, prepared.mostThreads))
    } else {
      self.init(try prepared.picture(at: sampling.time ?? 0))
      manifest.at = sampling.time
      manifest.frames[0].time = sampling.time ?? 0
    }
    manifest.settings = Manifest.Settings(prepared.scene)
    try describeCardsAndViews(of: prepared)
    manifest.scale = sampling.scale ?? 1
    manifest.fonts = try Provenance.fonts(prepared.fonts, files: files)
    manifest.libraries = Provenance.libraries
    poses = prepared.poses
    warnings = prepared.warnings
  }

  func visibility(of frame: Int) throws -> VisibilityEstimate {
    let canvas = manifest.size.rect.scaled(by: 1 / manifest.scale)
    return VisibilityEstimate(try poses(manifest.frames[frame].time), canvas: canvas)
  }

  private init(_ sequence: FrameSequence, keyFrames: Int?, threads: Int) throws {
    self.threads = min(threads, sequence.count)
    picture = { try sequence.frame($0, thread: 0) }
    var frames: [Manifest.Frame] = []
    var indices = (0..<sequence.count).makeIterator()
    try OrderedPipeline.run(threads: self.threads) {
      indices.next()
    } transform: { index, thread -> String? in
      index > 0 && sequence.isSame(index - 1, as: index)
        ? nil : checksum(of: try sequence.frame(index, thread: thread).pixels)
    } deliver: { hash in
      frames.append(Manifest.Frame(time: sequence.time(of: frames.count), hash: hash ?? frames[frames.count - 1].hash))
    }
    // Spread over the frames that show something new, so that a long wait takes no picture from the motion.
    let fresh = frames.indices.filter { $0 == 0 || frames[$0].hash != frames[$0 - 1].hash }
    for index in fresh.spread(keyFrames ?? Self.defaultKeyFrames) {
      frames[index].picture = "frame-\(index.padded(to: 4)).png"
    }
    manifest = Manifest(width: sequence.width, height: sequence.height, fps: sequence.fps, frames: frames)
    // JSON cannot hold `Int.max` exactly, and no animation has more frames than this.
    manifest.keyFrames = keyFrames.map { min($0, Limit.frames.ceiling) }
  }

  private mutating func describeCardsAndViews(of prepared: PreparedScene) throws {
    var (previous, previousValues, described) = (Placements(), AnimatedValues(), Set<Int>())
    for index in manifest.frames.indices {
      let inspection = try prepared.inspect(at: manifest.frames[index].time)
      let placements = Placements(inspection.cards.map(\.pose))
      manifest.frames[index].cards = placements.steps(from: previous)
      let values = AnimatedValues(inspection)
      manifest.frames[index].values = values.steps(from: previousValues)
      (previous, previousValues) = (placements, values)
      if index == 0 { manifest.views = inspection.canvasViews.map { Manifest.View($0, card: nil) } }
      for card in inspection.cards
      where manifest.views.count < Self.mostViews && described.insert(card.pose.source).inserted {
        manifest.settings?.add(try prepared.scene.card(source: card.pose.source), numbered: card.pose.source)
        manifest.views += card.views.map { Manifest.View($0, card: card.pose.source) }
      }
    }
  }
}

extension Manifest.View {
  fileprivate init(_ state: Inspection.ViewState, card: Int?) {
    let (box, settings) = (state.frame, state.view.settings)
    self.init(
      card: card, path: state.path, id: state.id, frame: [box.x, box.y, box.width, box.height].map(\.stored),
      text: state.text?.string, lines: state.text?.lines, fontSize: state.text?.fontSize.stored,
      style: settings.isEmpty ? nil : settings)
  }
}

extension Array {
  /// At most `limit` elements, evenly spaced from the first to the last.
  func spread(_ limit: Int) -> [Element] {
    guard count > limit else { return self }
    guard limit > 1 else { return Array(prefix(Swift.max(0, limit))) }
    return (0..<limit).map { self[($0 * (count - 1) + (limit - 1) / 2) / (limit - 1)] }
  }
}
