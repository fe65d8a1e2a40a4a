import RiffleCodecs
import RiffleRaster

/// How a prepared scene becomes an output: the format, the moment or the frame rate, and the encoder's options.
struct OutputWriter: Sendable {
  struct Outcome {
    var bytes = 0
    var frames = 1
    var warnings: [Diagnostic] = []
  }

  static let defaultFPS = 50.0

  let format: OutputFormat
  let isAnimated: Bool
  let fps: Double
  /// What the user should know of how their options were taken.
  private(set) var notes: [Diagnostic] = []
  let time: Double
  let encoding: EncodingOptions
  private let isStrict: Bool

  /// Takes the request's options. Its input and its output are for the caller to use.
  init(_ request: RenderRequest, format: OutputFormat, hasTimeline: Bool) throws {
    try RenderRequest.check(time: request.time, fps: request.fps)
    try request.checkEncoding(for: format)
    let holdsStill = format.pictureEncoder != nil && !format.isFolder || format.isVector
    isAnimated = !holdsStill || format.encodeAnimation != nil && hasTimeline && request.time == nil
    if isAnimated, request.time != nil {
      throw RiffleError.input(
        "\(option: "at") picks one moment, but \(format.name) holds the whole timeline",
        remedy: "leave \(option: "at") out, or use png, jpeg or webp")
    }
    if format.isVector, request.encoding.motionBlur ?? 1 > 1 {
      throw RiffleError.input(
        "\(option: "motion-blur") does not apply to \(format.name)", remedy: "leave it out, or use a format of pixels")
    }
    (self.format, encoding, isStrict, time) = (format, request.encoding, request.isStrict, request.time ?? 0)
    fps = min(request.fps ?? Self.defaultFPS, format.rateLimit?.fps ?? .infinity)
    if let asked = request.fps, asked > fps, let reason = format.rateLimit?.reason {
      let message = "sampled at \(fps.plain) fps, not \(asked.plain): \(reason)"
      notes.append(Diagnostic(.note, message, remedy: "apng and webp can go faster"))
    }
  }

  /// The name of the JSON map beside a sheet.
  static func mapName(forSheet name: String) -> String {
    (Path.fileExtension(of: name) == "png" ? String(name.dropLast(4)) : name) + ".json"
  }

  /// Finds what ``make(_:named:into:threads:warnings:progress:)`` would, without drawing.
  func check(_ prepared: PreparedScene, warnings: [Diagnostic]) throws -> Outcome {
    let frames = isAnimated ? try FrameSequence(prepared, fps: fps, options: encoding).count : 1
    try prepared.check()
    return Outcome(frames: frames, warnings: try tolerated(warnings + prepared.warnings))
  }

  /// `warnings` are those that the output has earned already.
  func make(
    _ prepared: PreparedScene, named name: String, into sink: any OutputSink, threads: Int, warnings: [Diagnostic] = [],
    progress: (_ done: Int, _ total: Int) -> Void
  ) throws -> Outcome {
    let threads = min(threads, prepared.mostThreads)
    if format.isVector {
      return try make(Page(showing: prepared, at: time), named: name, into: sink, warnings: warnings)
    }
    if format.hasMap { try sink.checkPlace(ofMap: Self.mapName(forSheet: name)) }
    var outcome = Outcome()
    let encoded: Encoded
    var staged: StagedFile?
    if isAnimated {
      let sequence = try FrameSequence(prepared, fps: fps, options: encoding)
      let threads = min(threads, sequence.count)
      prepared.paintAhead(at: [0, sequence.count - 1].map(sequence.time), threads: threads)
      outcome.frames = sequence.count
      if format.isFolder {
        let folder = try sink.frameFolder(named: name)
        outcome.bytes = try writeFrames(of: sequence, to: folder, threads: threads, progress: progress)
        outcome.warnings = try tolerated(warnings + prepared.warnings)
        try folder.commit()
        return outcome
      }
      staged = try sink.stagedFile(named: name)
      encoded = try Encoder.animation(
        sequence, as: format, options: encoding, limits: prepared.context.limits, threads: threads, into: staged,
        progress: progress)
      outcome.frames = encoded.frameCount ?? sequence.count
    } else {
      if threads > 1, !prepared.isOneFace { prepared.paintAhead(at: [time], threads: threads) }
      encoded = try encode(prepared, at: time)
    }
    outcome.bytes = staged?.size ?? encoded.bytes.count
    outcome.warnings = try tolerated(warnings + prepared.warnings + encoded.notes)
    if let staged { try staged.commit() } else { try sink.write(encoded.bytes, named: name) }
    if let map = encoded.map { try sink.write(Array(map.pretty.utf8), named: Self.mapName(forSheet: name)) }
    return outcome
  }

  /// The warnings, unless `--strict` makes errors of them.
  func tolerated(_ warnings: [Diagnostic]) throws -> [Diagnostic] { try warnings.tolerated(strictly: isStrict) }

  private func encode(_ prepared: PreparedScene, at time: Double) throws -> Encoded {
    try format.check(width: prepared.width, height: prepared.height)
    let picture = try Shutter(moments: encoding.motionBlur, fps: fps).painting(of: prepared, at: time)
    return try encode(picture, dpi: prepared.scene.dpi.map { $0 * prepared.scale }, context: prepared.context)
  }

  func encode(_ picture: Painting, dpi: Double?, context: RenderContext) throws -> Encoded {
    var encoded = try context.withThreadCache { try $0.encode(picture, as: format, options: encoding) }
    if let dpi { format.stampResolution?(&encoded.bytes, max(1, dpi)) }
    return encoded
  }

  /// Draws each run of equal frames once, and returns the bytes written.
  private func writeFrames(
    of sequence: FrameSequence, to folder: any FrameFolder, threads: Int, progress: (Int, Int) -> Void
  ) throws
    -> Int
  {
    var (start, total) = (0, 0)
    try OrderedPipeline.run(threads: threads) { () -> Range<Int>? in
      guard start < sequence.count else { return nil }
      let run = sequence.run(from: start)
      start = run.upperBound
      return run
    } transform: { run, _ in
      let bytes = try encode(sequence.prepared, at: sequence.time(of: run.lowerBound)).bytes
      for index in run { try folder.write(bytes, named: FrameManifest.frameName(index)) }
      return (end: run.upperBound, size: bytes.count * run.count)
    } deliver: { written in
      total += written.size
      progress(written.end, sequence.count)
    }
    try folder.write(FrameManifest.bytes(describing: sequence), named: FrameManifest.name)
    return total
  }
}

extension PreparedScene {
  /// Whether a still is one face and nothing else, which leaves a second thread no work.
  fileprivate var isOneFace: Bool {
    scene.cards.count == 1 && scene.canvas.content == .box([]) && scene.canvas.appearance == Appearance()
      && (try? layers.withCard(0) { $0.shadows.isEmpty }) == true
  }
}
