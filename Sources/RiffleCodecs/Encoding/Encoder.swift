import RiffleCore

/// Turns pictures and animations into files of any format. The options have been validated.
package enum Encoder {
  /// The bytes that a picture's encoder may keep of the pictures before the last.
  package static let cacheBudget = 4 << 20
  /// An encoder may also keep its last file from this size on, to write the next one in the same memory.
  /// It is just under the 32 MB from which malloc maps new pages for each allocation.
  package static let smallestKeptFile = 31 << 20

  /// One picture. In a format for animations it is the only frame.
  package static func still(_ bitmap: Bitmap, as format: OutputFormat, options: EncodingOptions) throws -> Encoded {
    try format.check(width: bitmap.width, height: bitmap.height)
    if let encoder = format.pictureEncoder?(options) { return try encoder.encodePicture(bitmap, changed: nil) }
    var limits = Limits()
    (limits.canvasSide, limits.canvasPixels) = (.max, .max)
    return try animation(SingleFrame(bitmap: bitmap), as: format, options: options, limits: limits, threads: 1) {
      _, _ in
    }
  }

  /// Every frame as one file. With an `output`, the bytes go there and not into the result.
  package static func animation(
    _ source: any FrameSource, as format: OutputFormat, options: EncodingOptions, limits: Limits, threads: Int,
    into output: (any OutputFile)? = nil, progress: (_ done: Int, _ total: Int) -> Void
  ) throws -> Encoded {
    try format.check(width: source.width, height: source.height)
    try limits.check(.frames, source.count, of: "the animation")
    guard source.count > 0, source.fps > 0 else { throw RiffleError.input("the animation has no frames") }
    guard let encode = format.encodeAnimation else {
      throw RiffleError.input(
        "one \(format.name) file cannot hold an animation", remedy: "use gif, apng, webp or sheet")
    }
    // A search for the quality may settle on an earlier attempt, so it works in memory.
    let stream = options.maxBytes == nil ? output : nil
    var encoded = try withoutActuallyEscaping(progress) { progress in
      try encode(
        AnimationTask(
          source: source, options: options, limits: limits, threads: threads, output: stream, progress: progress))
    }
    if format.isTimedByBrowsers, source.fps > 90, source.count > 1 {
      let remedy = "for the web, set \(option: "fps") to 90 or less"
      encoded.notes.append(Diagnostic(.note, "browsers slow any frame of 10 ms or less to 100 ms", remedy: remedy))
    }
    if let output, !encoded.bytes.isEmpty {
      var file = FileBuilder(encoded.bytes, output: output)
      encoded.bytes = try file.finish()
    }
    return encoded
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
