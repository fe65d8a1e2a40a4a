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
  private let time: Double
  private let encoding: EncodingOptions
  private let isStrict: Bool
  private let renderer: Renderer

  init(
    format: OutputFormat, time: Double?, fps: Double?, hasTimeline: Bool, encoding: EncodingOptions = EncodingOptions(),
    isStrict: Bool = false, renderer: Renderer
  ) throws {
    try RenderRequest.check(time: time, fps: fps)
    try encoding.validate(for: format)
    isAnimated = ![.png, .jpeg].contains(format) && (format != .webp || hasTimeline && time == nil)
    if isAnimated, time != nil {
      throw RiffleError.input(
        "--at picks one moment, but \(format.rawValue) holds the whole timeline",
        remedy: "leave --at out, or use png, jpeg or webp")
    }
    self.format = format
    self.encoding = encoding
    self.isStrict = isStrict
    self.renderer = renderer
    self.time = time ?? 0
    self.fps = min(fps ?? Self.defaultFPS, format == .gif ? 50 : .infinity)
    if let fps, fps > self.fps {
      let reason = "browsers slow any GIF delay under 20 ms to 100 ms"
      notes.append(
        Diagnostic(.note, "sampled at 50 fps, not \(fps.plain): \(reason)", remedy: "apng and webp can go faster"))
    }
  }

  /// The name of the JSON map beside a sheet.
  static func mapName(forSheet name: String) -> String {
    (Path.fileExtension(of: name) == "png" ? Path.stem(of: name) : name) + ".json"
  }

  /// Finds what ``make(_:named:into:threads:warnings:progress:)`` would, without drawing.
  func check(_ prepared: PreparedScene, warnings: [Diagnostic]) throws -> Outcome {
    let frames = isAnimated ? try FrameSequence(prepared, fps: fps, bounce: encoding.bounce).count : 1
    try prepared.check()
    return Outcome(frames: frames, warnings: try tolerated(warnings + prepared.warnings))
  }

  /// `warnings` are those that the output has earned already.
  func make(
    _ prepared: PreparedScene, named name: String, into sink: any OutputSink, threads: Int, warnings: [Diagnostic] = [],
    progress: (_ done: Int, _ total: Int) -> Void
  ) throws -> Outcome {
    let threads = min(threads, prepared.mostThreads)
    var made = Outcome()
    let encoded: Encoded
    var staged: StagedFile?
    if isAnimated {
      let sequence = try FrameSequence(prepared, fps: fps, bounce: encoding.bounce)
      let threads = min(threads, sequence.count)
      prepared.paintAhead(at: [0, sequence.count - 1].map(sequence.time), threads: threads)
      made.frames = sequence.count
      if format == .frames {
        let folder = try sink.frameFolder(named: name)
        made.bytes = try writeFrames(of: sequence, to: folder, threads: threads, progress: progress)
        made.warnings = try tolerated(warnings + prepared.warnings)
        try folder.commit()
        return made
      }
      staged = try sink.stagedFile(named: name)
      encoded = try Encoder.animation(
        sequence, as: format, options: encoding, limits: prepared.context.limits, threads: threads, into: staged,
        progress: progress)
    } else {
      prepared.paintAhead(at: [time], threads: threads)
      let picture = try prepared.painting(at: time)
      encoded =
        format == .png
        ? Encoded(bytes: try png(of: picture)) : try Encoder.still(picture.layer.bitmap, as: format, options: encoding)
    }
    made.bytes = staged?.size ?? encoded.bytes.count
    made.warnings = try tolerated(warnings + prepared.warnings + encoded.notes)
    if let staged { try staged.commit() } else { try sink.write(encoded.bytes, named: name) }
    if let map = encoded.map { try sink.write(Array(map.pretty.utf8), named: Self.mapName(forSheet: name)) }
    return made
  }

  /// The warnings, unless `--strict` makes errors of them.
  func tolerated(_ warnings: [Diagnostic]) throws -> [Diagnostic] { try warnings.tolerated(strictly: isStrict) }

  private func png(of picture: Painting) throws -> [UInt8] {
    try renderer.caches.threads.use { try $0.png(of: picture, compression: encoding.compression) }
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
      let run = start..<((start + 1..<sequence.count).first { !sequence.isSame(start, as: $0) } ?? sequence.count)
      start = run.upperBound
      return run
    } transform: { run, _ in
      let bytes = try png(of: sequence.prepared.painting(at: sequence.time(of: run.lowerBound)))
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
