import RiffleCore

/// Turns pictures and animations into files.
package enum Encoder {
  /// One picture. In a format for animations it is the only frame.
  package static func still(_ bitmap: Bitmap, as format: OutputFormat, options: EncodingOptions) throws -> Encoded {
    try options.validate(for: format)
    try requireSize(width: bitmap.width, height: bitmap.height, for: format)
    switch format {
    case .png, .frames:
      return Encoded(bytes: try PNGEncoder(compression: options.compression).encode(bitmap))
    case .jpeg:
      let isOpaque = bitmap.isOpaque
      let flat = isOpaque ? bitmap : bitmap.flattened(onto: options.matte ?? .white)
      var encoded = try options.bestThatFits(defaultQuality: JPEGEncoder.defaultQuality) {
        try JPEGEncoder.encode(flat, quality: $0)
      }
      if !isOpaque, options.matte == nil {
        encoded.notes.append(
          Diagnostic(
            .note, "JPEG has no transparency, so the picture was laid on white",
            remedy: "choose the colour with --matte"))
      }
      return encoded
    case .webp:
      let rgba = bitmap.straightPixels(in: bitmap.bounds)
      return try options.bestThatFits(defaultQuality: WebPEncoder.defaultQuality) {
        try WebPEncoder(quality: $0, isForAnimation: false).encode(rgba, width: bitmap.width, height: bitmap.height)
      }
    case .gif, .apng, .sheet:
      var limits = Limits()
      (limits.canvasSide, limits.canvasPixels) = (.max, .max)
      return try animation(SingleFrame(bitmap: bitmap), as: format, options: options, limits: limits, threads: 1) {
        _, _ in
      }
    }
  }

  /// Every frame as one file. `progress` counts frames, and starts again if they have to be encoded again.
  ///
  /// With an `output`, the bytes go there and not into the result.
  package static func animation(
    _ source: any FrameSource, as format: OutputFormat, options: EncodingOptions, limits: Limits, threads: Int,
    into output: (any OutputFile)? = nil, progress: (_ done: Int, _ total: Int) -> Void
  ) throws -> Encoded {
    try options.validate(for: format)
    try requireSize(width: source.width, height: source.height, for: format)
    try limits.check(.frames, source.count, of: "the animation")
    guard source.count > 0, source.fps > 0 else { throw RiffleError.input("the animation has no frames") }
    // A search for the quality may settle on an earlier attempt, so it works in memory.
    let stream = options.maxBytes == nil ? output : nil
    var encoded: Encoded
    switch format {
    case .gif:
      let encoder = try GIFEncoder(source, options: options, threads: threads)
      encoded = try options.bestThatFits(defaultQuality: 100) {
        try encoder.encode(quality: $0, into: stream, progress: progress)
      }
      encoded.notes += encoder.notes
    case .apng:
      encoded = Encoded(
        bytes: try APNGEncoder(source, options: options, threads: threads).encode(into: stream, progress: progress))
    case .webp:
      let encoder = try WebPAnimationEncoder(source, options: options, threads: threads)
      encoded = try options.bestThatFits(defaultQuality: WebPEncoder.defaultQuality) {
        try encoder.encode(quality: $0, into: stream, progress: progress)
      }
    case .sheet:
      encoded = try SheetEncoder(source, limits: limits)
        .encode(compression: options.compression, threads: threads, progress: progress)
    case .png, .jpeg, .frames:
      throw RiffleError.input(
        "one \(format.rawValue) file cannot hold an animation", remedy: "use gif, apng, webp or sheet")
    }
    if format != .sheet, source.fps > 90, source.count > 1 {
      encoded.notes.append(
        Diagnostic(
          .note, "browsers slow any frame of 10 ms or less to 100 ms", remedy: "for the web, use --fps 90 or less"))
    }
    if let output, !encoded.bytes.isEmpty {
      var file = FileBuilder(encoded.bytes, output: output)
      encoded.bytes = try file.finish()
    }
    return encoded
  }

  private static func requireSize(width: Int, height: Int, for format: OutputFormat) throws {
    try PixelRect(width: width, height: height).requirePixels()
    let longest = format == .webp ? WebPEncoder.longestSide : [.jpeg, .gif].contains(format) ? 65_500 : .max
    guard max(width, height) > longest else { return }
    throw RiffleError.input(
      "\(format.rawValue) holds at most \(longest.grouped) px a side, and the picture is \(width.grouped) × \(height.grouped)",
      remedy: "lower --scale, or use png")
  }
}

private struct SingleFrame: FrameSource {
  let bitmap: Bitmap
  let fps = 10.0
  let count = 1
  var width: Int { bitmap.width }
  var height: Int { bitmap.height }

  func time(of index: Int) -> Double { 0 }
  func frame(_ index: Int, thread: Int) -> Bitmap { bitmap }
  func isSame(_ a: Int, as b: Int) -> Bool { true }
}
