import RiffleCore

extension OutputFormat {
  package static let gif = OutputFormat(
    "gif", extensions: ["gif"], mediaType: "image/gif",
    options: ["quality", "max-bytes", "matte", "loop", "bounce", "dither", "lossy"]
  ) {
    ($0.longestSide, $0.isTimedByBrowsers) = (65_500, true)
    $0.rateLimit = (fps: 50, reason: "browsers slow any GIF delay under 20 ms to 100 ms")
    $0.encodeAnimation = { task in
      let encoder = try GIFEncoder(task.source, options: task.options, threads: task.threads)
      var encoded: Encoded
      if let maxBytes = task.options.maxBytes {
        var budget = try GIFBudget(encoder, task: task, maxBytes: maxBytes)
        encoded = try budget.encode()
      } else {
        let palettes = try encoder.palettes(quality: task.options.quality ?? 100)
        encoded = Encoded(bytes: try encoder.encode(palettes: palettes, into: task.output, progress: task.progress))
      }
      encoded.notes += encoder.notes
      return encoded
    }
  }
}
