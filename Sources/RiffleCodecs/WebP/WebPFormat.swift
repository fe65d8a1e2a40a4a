import RiffleCore

extension OutputFormat {
  package static let webp = OutputFormat(
    "webp", extensions: ["webp"], mediaType: "image/webp",
    options: ["quality", "max-bytes", "loop", "bounce", "compression"]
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
    try options.bestThatFits(defaultQuality: WebPEncoder.defaultQuality) {
      let encoder = WebPEncoder(quality: $0, isForAnimation: false, compression: options.compression)
      if options.compression == .fast, !encoder.isLossless, bitmap.isOpaque {
        let file = try encoder.encode(opaque: bitmap)
        // The quick method spends about half a byte more on each block. That shows in a nearly blank picture.
        guard file.count < bitmap.pixels.count / 50 else { return file }
        return try WebPEncoder(quality: $0, isForAnimation: false, compression: .small).encode(opaque: bitmap)
      }
      return try encoder.encode(bitmap.straightPixels(in: bitmap.bounds), width: bitmap.width, height: bitmap.height)
    }
  }
}
