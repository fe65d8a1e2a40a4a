import RiffleCore
import RiffleSystem

/// Writes a video by feeding frames to the installed `ffmpeg`, whose libraries are GPL and so are not linked.
struct VideoEncoder {
  static let defaultQuality = 80

  let task: AnimationTask
  let format: OutputFormat
  let keepsAlpha: Bool
  /// The arguments that choose the codec and the container.
  let codec: [String]

  /// Colour is stored for squares of four pixels, so both sides are even.
  private var size: PixelRect {
    PixelRect(width: (task.source.width + 1) / 2 * 2, height: (task.source.height + 1) / 2 * 2)
  }

  private var arguments: [String] {
    let input =
      "-hide_banner -loglevel error -y -f rawvideo -pixel_format \(keepsAlpha ? "rgba" : "bgr0") "
      + "-video_size \(size.width)x\(size.height) -framerate \(task.source.fps.plain) -i pipe:0"
    // Left alone, ffmpeg converts with the BT.601 matrix and tags nothing, and players then assume BT.709. The range
    // is full because Chromium's software conversion of the limited one is up to 9 levels off in blue and yellow.
    let color =
      "-vf scale=out_color_matrix=bt709:out_range=pc:flags=bilinear+accurate_rnd+full_chroma_inp,"
      + "format=\(keepsAlpha ? "yuva420p" : "yuv420p"),"
      + "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=pc "
      + "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range pc"
    // The encoders' output depends on their number of threads, so it is fixed.
    let repeatable = "-threads 4 -fflags +bitexact"
    return [input, color, repeatable].flatMap { $0.split(separator: " ").map(String.init) } + codec
      + ["file:" + FilterProgram.outputPath]
  }

  func encode() throws -> Encoded {
    let source = task.source
    guard let ffmpeg = try FilterProgram("ffmpeg", arguments: arguments, cancellation: source.cancellation) else {
      throw RiffleError.system(
        "\(format.name) needs ffmpeg, which is not on the PATH",
        remedy: "install it, as with `sudo apt install ffmpeg`, or use webp or gif")
    }
    var (next, wasFlattened) = (0, false)
    try OrderedPipeline.run(threads: task.threads) { () -> Range<Int>? in
      guard next < source.count else { return nil }
      defer { next = source.run(from: next).upperBound }
      return source.run(from: next)
    } transform: { run, thread in
      (run: run, frame: prepared(try source.frame(run.lowerBound, thread: thread)))
    } deliver: { made in
      wasFlattened = wasFlattened || made.frame.wasFlattened
      for index in made.run {
        try ffmpeg.write(made.frame.pixels)
        task.progress(index + 1, source.count)
      }
    }
    try ffmpeg.finish()

    var file = FileBuilder([], output: task.output)
    while case let piece = try ffmpeg.readOutput(at: file.size), !piece.isEmpty {
      file.tail += piece
      try file.makeRoom(done: 1, of: 1)
    }
    guard file.size > 0 else { throw RiffleError.system("ffmpeg wrote nothing") }
    let note = Diagnostic(
      .note, "\(format.name) has no transparency, so the video is drawn on white",
      remedy: "choose the colour with \(option: "matte"), give the canvas a background, or use webm")
    return Encoded(bytes: try file.finish(), notes: wasFlattened && task.options.matte == nil ? [note] : [])
  }

  private func prepared(_ frame: Bitmap) -> (pixels: [UInt32], wasFlattened: Bool) {
    let padded = frame.repeatingEdges(to: size)
    if keepsAlpha { return (padded.straightPixels(in: size), false) }
    if task.source.isOpaque || padded.isOpaque { return (padded.pixels, false) }
    return (padded.flattened(onto: task.options.matte ?? .white).pixels, true)
  }
}

extension Bitmap {
  /// The picture with its last column and row repeated to fill `size`, which leaves no line of another colour.
  fileprivate func repeatingEdges(to size: PixelRect) -> Bitmap {
    guard size != bounds else { return self }
    var padded: [UInt32] = []
    padded.reserveCapacity(size.area)
    for y in 0..<size.height {
      let start = min(y, height - 1) * width
      padded += pixels[start..<start + width]
      padded += repeatElement(pixels[start + width - 1], count: size.width - width)
    }
    return Bitmap(width: size.width, height: size.height, pixels: padded)
  }
}
