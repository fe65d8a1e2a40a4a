import RiffleCore

extension OutputFormat {
  package static let webp = OutputFormat(
    "webp", extensions: ["webp"], mediaType: "image/webp", options: ["quality", "max-bytes", "loop", "bounce"]
  ) {
    ($0.longestSide, $0.isTimedByBrowsers) = (WebPEncoder.longestSide, true)
    $0.pictureEncoder = { WebPPictureEncoder(options: $0) }
    $0.encodeAnimation = { task in
      let encoder = try WebPAnimationEncoder(task.source, options: task.options, threads: task.threads)
      return try task.options.bestThatFits(defaultQuality: WebPEncoder.defaultQuality) {
        try encoder.encode(quality: $0, into: task.output, progress: task.progress)
      }
    }
  }
}

private struct WebPPictureEncoder: PictureEncoder {
  let options: EncodingOptions

  func encodePicture(_ bitmap: Bitmap, changed: PixelRect?) throws -> Encoded {
    let rgba = bitmap.straightPixels(in: bitmap.bounds)
    return try options.bestThatFits(defaultQuality: WebPEncoder.defaultQuality) {
      try WebPEncoder(quality: $0, isForAnimation: false).encode(rgba, width: bitmap.width, height: bitmap.height)
    }
  }
}
