import RiffleCore

/// Writes an animated PNG in which each frame replaces the rectangle that changed.
struct APNGEncoder {
  private struct AlphaNeeded: Error {}

  private let runs: FrameRuns
  private let options: EncodingOptions

  init(_ source: any FrameSource, options: EncodingOptions, threads: Int) throws {
    // A delay is a fraction, so it is exact at a whole frame rate.
    let ticks = UInt16(exactly: source.fps).map(Int.init) ?? (source.fps < 1 ? 100 : 1000)
    let clock = try FrameClock(fps: source.fps, ticksPerSecond: ticks, longestDelay: 65_535, format: .apng)
    runs = FrameRuns(source, clock: clock, threads: threads)
    self.options = options
  }

  /// Starts in RGB, and starts again in RGBA at the first pixel that is not opaque, which is mostly in the first frame.
  func encode(into output: (any OutputFile)?, progress: (Int, Int) -> Void) throws -> [UInt8] {
    do {
      return try encode(hasAlpha: false, into: output, progress: progress)
    } catch is AlphaNeeded {
      return try encode(hasAlpha: true, into: output, progress: progress)
    }
  }

  private func encode(hasAlpha: Bool, into output: (any OutputFile)?, progress: (Int, Int) -> Void) throws -> [UInt8] {
    func control(frameCount: Int) -> [UInt8] {
      var chunk: [UInt8] = []
      chunk.appendChunk("acTL") { for field in [frameCount, options.loop ?? 0] { $0.append(bigEndian: field) } }
      return chunk
    }
    let compressors = (0..<runs.threads).map { _ in BandCompressor(options.compression) }
    let opening = PNGChunk.opening(width: runs.source.width, height: runs.source.height, hasAlpha: hasAlpha)
    var file = FileBuilder(opening + control(frameCount: 0), output: output)
    var frameCount = 0

    try runs.encode(into: &file, progress: progress, draw: runs.draw) { window, thread in
      let changed = window.previous == nil ? window.current.bounds : window.current.changedRect(since: window.previous)
      let rect = changed ?? PixelRect(width: 1, height: 1)
      let part = window.current.cropped(to: rect)
      guard hasAlpha || part.isOpaque else { throw AlphaNeeded() }
      return (
        (rect, try compressors[thread].compress(part, hasAlpha: hasAlpha)), changed == nil ? .repetition : .change
      )
    } append: { (patch: (rect: PixelRect, bands: [CompressedBand]), delay, file) in
      // Every chunk of the animation has a sequence number, except the first frame's data.
      let (rect, sequence) = (patch.rect, max(0, 2 * frameCount - 1))
      file.appendChunk("fcTL") {
        for field in [sequence, rect.width, rect.height, rect.x, rect.y] { $0.append(bigEndian: field) }
        for field in [delay, runs.clock.ticksPerSecond] { $0.append(bigEndian: field, size: 2) }
        let (disposeNone, blendSource): (UInt8, UInt8) = (0, 0)
        $0 += [disposeNone, blendSource]
      }
      file.appendChunk(frameCount == 0 ? "IDAT" : "fdAT") {
        if frameCount > 0 { $0.append(bigEndian: sequence + 1) }
        var joiner = BandJoiner()
        joiner.append(patch.bands, to: &$0, isLast: true)
      }
      frameCount += 1
    }
    file.tail.appendChunk("IEND")
    return try file.finish(opening: opening + control(frameCount: frameCount))
  }
}

extension OutputFormat {
  package static let apng = OutputFormat(
    "apng", extensions: ["apng"], mediaType: "image/apng", options: ["loop", "bounce", "compression"]
  ) {
    $0.isTimedByBrowsers = true
    $0.encodeAnimation = { task in
      let encoder = try APNGEncoder(task.source, options: task.options, threads: task.threads)
      return Encoded(bytes: try encoder.encode(into: task.output, progress: task.progress))
    }
  }
}
