import RiffleCore

/// Writes an animated WebP. libwebp's own animation encoder works on one thread, so it only compresses the pictures.
struct WebPAnimationEncoder {
  private struct Patch {
    var rect: PixelRect
    /// Whether the patch is drawn over the picture before it, rather than in its place.
    var blends: Bool
    var hasAlpha: Bool
    var chunks: ArraySlice<UInt8>
  }

  private let runs: FrameRuns
  private let loop: Int
  private let compression: PNGCompression

  init(_ source: any FrameSource, options: EncodingOptions, threads: Int) throws {
    let clock = try FrameClock(fps: source.fps, ticksPerSecond: 1000, longestDelay: 0xFF_FFFF, format: .webp)
    runs = FrameRuns(source, clock: clock, threads: threads)
    (loop, compression) = (options.loop ?? 0, options.compression)
  }

  func encode(quality: Int, into output: (any OutputFile)?, progress: (Int, Int) -> Void) throws -> [UInt8] {
    let encoder = WebPEncoder(quality: quality, isForAnimation: true, compression: compression)
    var file = FileBuilder(opening(size: 0, hasAlpha: false), output: output)
    var hasAlpha = false
    try runs.encode(into: &file, progress: progress, draw: runs.draw) { window, _ in
      let changed = window.previous == nil ? window.current.bounds : window.current.changedRect(since: window.previous)
      let patch = try patch(changed ?? PixelRect(width: 1, height: 1), of: window, encoder: encoder)
      return (patch, changed == nil ? .repetition : .change)
    } append: { (patch: Patch, delay, file) in
      let rect = patch.rect
      file += "ANMF".utf8
      file.append(littleEndian: 16 + patch.chunks.count, size: 4)
      for field in [rect.x / 2, rect.y / 2, rect.width - 1, rect.height - 1, delay] {
        file.append(littleEndian: field, size: 3)
      }
      file.append(patch.blends ? 0 : 2)
      file += patch.chunks
      hasAlpha = hasAlpha || patch.hasAlpha
    }
    guard file.size < UInt32.max else {
      throw RiffleError.input(
        "the animation is past WebP's limit of 4 GB",
        remedy: "lower \(option: "quality"), \(option: "scale") or \(option: "fps")")
    }
    return try file.finish(opening: opening(size: file.size, hasAlpha: hasAlpha))
  }

  private func opening(size: Int, hasAlpha: Bool) -> [UInt8] {
    var bytes = Array("RIFF".utf8)
    bytes.append(littleEndian: size - 8, size: 4)
    let (animationFlag, alphaFlag): (UInt8, UInt8) = (0x02, 0x10)
    bytes += "WEBPVP8X".utf8
    bytes += [10, 0, 0, 0, hasAlpha ? animationFlag | alphaFlag : animationFlag, 0, 0, 0]
    for side in [runs.source.width, runs.source.height] { bytes.append(littleEndian: side - 1, size: 3) }
    bytes += "ANIM".utf8
    bytes.append(littleEndian: 6, size: 4)
    bytes.append(littleEndian: Int(Color.transparent.premultiplied), size: 4)
    bytes.append(littleEndian: loop, size: 2)
    return bytes
  }

  private func patch(_ changed: PixelRect, of window: FrameRuns.Window<Bitmap>, encoder: WebPEncoder) throws -> Patch {
    // A frame's corner is stored halved.
    let rect = PixelRect(left: changed.x & ~1, top: changed.y & ~1, right: changed.maxX, bottom: changed.maxY)
    var rgba = window.current.straightPixels(in: rect)
    var blends = false
    // What is compressed again with loss comes out differently, so whatever stands still would shimmer.
    if !encoder.isLossless, let previous = window.previous, window.current.cropped(to: rect).isOpaque {
      blends = true
      hide(&rgba, in: rect, where: window.current, equals: previous)
    }
    let file = try encoder.encode(rgba, width: rect.width, height: rect.height, keepsHiddenColors: blends)
    // A frame holds a file's chunks from after its header, which is longer when there is a separate alpha chunk.
    let chunks = file.dropFirst(file.spells("VP8X", at: 12) ? 30 : 12)
    let hasAlpha = blends || !window.current.isOpaque(rows: rect.y..<rect.maxY)
    return Patch(rect: rect, blends: blends, hasAlpha: hasAlpha, chunks: chunks)
  }

  /// Clears the alpha of what did not change, from each end of each row inward. Scattered holes would cost more.
  private func hide(_ rgba: inout [UInt32], in rect: PixelRect, where current: Bitmap, equals previous: Bitmap) {
    for y in 0..<rect.height {
      let (start, row) = ((rect.y + y) * current.width + rect.x, y * rect.width)
      var (left, right) = (0, rect.width)
      while left < right, current.pixels[start + left] == previous.pixels[start + left] { left += 1 }
      while left < right, current.pixels[start + right - 1] == previous.pixels[start + right - 1] { right -= 1 }
      for x in [0..<left, right..<rect.width].joined() { rgba[row + x] &= 0x00FF_FFFF }
    }
  }
}
