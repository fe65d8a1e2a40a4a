import RiffleCore
import RiffleSystem

/// Writes a GIF in which each frame holds only what changed.
struct GIFEncoder {
  /// A frame whose pixels are opaque or transparent.
  private struct Picture {
    var bitmap: Bitmap
    var isOpaque: Bool

    /// A GIF frame can only paint, so to turn a pixel transparent the frame before has to be cleared away.
    func needsClearing(of before: Picture) -> Bool { !isOpaque && bitmap.showsThrough(to: before.bitmap) }
  }

  private struct Patch {
    /// The image descriptor, any local palette, and the data.
    var image: [UInt8]
    var isClearedAfter: Bool
  }

  /// What one thread keeps between frames.
  private final class Tools {
    let lzw = LZWEncoder()
    let indices = ScratchBuffer<UInt8>()
    var mapper: ColorMapper?
  }

  private let runs: FrameRuns
  private let options: EncodingOptions
  private let losesSoftness = Monitor(false)

  init(_ source: any FrameSource, options: EncodingOptions, threads: Int) throws {
    let clock = try FrameClock(fps: source.fps, ticksPerSecond: 100, longestDelay: 65_535, format: .gif)
    runs = FrameRuns(source, clock: clock, threads: threads)
    self.options = options
  }

  /// What is worth saying about the frames encoded so far.
  var notes: [Diagnostic] {
    let note = Diagnostic(
      .note, "GIF has no partial transparency, so shadows and fades on the transparent canvas were cut at half",
      remedy: "give the page's colour as \(option: "matte"), give the canvas a background, or use apng or webp")
    return losesSoftness.value ? [note] : []
  }

  func encode(quality: Int, into output: (any OutputFile)?, progress: (Int, Int) -> Void) throws -> [UInt8] {
    // Sampled frames are kept for their turn if they are few, rather than drawn twice.
    let keepsSamples =
      PalettePlan.sampledShots(of: runs).count * runs.source.width * runs.source.height <= 10_000_000
    let kept = Monitor<[Int: Picture]>([:])
    let plan = try PalettePlan(for: runs, size: Self.colorCount(quality: quality)) { run, thread in
      let picture = try draw(run, thread: thread)
      if keepsSamples { kept.update { $0[run] = picture } }
      return picture.bitmap
    }
    let tools = (0..<runs.threads).map { _ in Tools() }
    var file = FileBuilder(opening(palette: plan.palette(of: 0)), output: output)
    try runs.encode(into: &file, progress: progress) { run, thread in
      try kept.update { $0.removeValue(forKey: run) } ?? draw(run, thread: thread)
    } patch: { window, thread in
      try patch(for: window, plan: plan, tools: tools[thread])
    } append: { patch, delay, file in
      let (keep, clear, hasTransparency): (UInt8, UInt8, UInt8) = (1 << 2, 2 << 2, 1)
      file += [0x21, 0xF9, 4, (patch.isClearedAfter ? clear : keep) | hasTransparency]
      file.append(littleEndian: delay, size: 2)
      file += [0, 0]
      file += patch.image
    }
    file.tail.append(0x3B)
    return try file.finish()
  }

  /// From 4 to 255, along a curve, because a file's size follows the logarithm of the count.
  private static func colorCount(quality: Int) -> Int {
    4 + quality / 4 + 226 * quality * quality * quality / 1_000_000
  }

  private func draw(_ run: Int, thread: Int) throws -> Picture {
    let bitmap = try runs.draw(run, thread: thread)
    if bitmap.isOpaque { return Picture(bitmap: bitmap, isOpaque: true) }
    if let matte = options.matte {
      return Picture(bitmap: bitmap.flattened(onto: matte, leastAlpha: 1), isOpaque: false)
    }
    // Smooth edges alone are about as many pixels as the outline is long, and are not worth a note.
    if bitmap.translucentCount > 6 * (bitmap.width + bitmap.height) { losesSoftness.update { $0 = true } }
    return Picture(bitmap: bitmap.withHardEdges, isOpaque: false)
  }

  private func opening(palette: Palette) -> [UInt8] {
    var file = Array("GIF89a".utf8)
    for side in [runs.source.width, runs.source.height] { file.append(littleEndian: side, size: 2) }
    file += [0xF0 | UInt8(palette.indexBits - 1), 0, 0]
    file += palette.table
    // The extension counts the plays after the first, and without it there is one.
    if options.loop != 1, runs.source.count > 1 {
      file += [0x21, 0xFF, 11] + "NETSCAPE2.0".utf8
      file += [3, 1]
      file.append(littleEndian: max(0, (options.loop ?? 0) - 1), size: 2)
      file.append(0)
    }
    return file
  }

  private func patch(for window: FrameRuns.Window<Picture>, plan: PalettePlan, tools: Tools) throws -> (
    Patch, PatchRole
  ) {
    let picture = window.current.bitmap
    var before = window.previous.flatMap { window.current.needsClearing(of: $0) ? nil : $0.bitmap }
    var changed = window.previous == nil ? picture.bounds : picture.changedRect(since: before)
    var role: PatchRole = changed == nil && before != nil ? .repetition : .change
    // Clearing takes a frame's own rectangle, so that has to cover all that is visible.
    let isClearedAfter = window.next?.needsClearing(of: window.current) ?? false
    if isClearedAfter, window.previous != nil { changed = picture.changedRect(since: nil) }
    if isClearedAfter, role == .repetition { (before, role, changed) = (nil, .replacement, picture.bounds) }
    let rect = changed ?? PixelRect(width: 1, height: 1)

    let palette = plan.palette(of: window.number)
    if tools.mapper?.palette != palette { tools.mapper = nil }
    let mapper =
      try tools.mapper ?? ColorMapper(palette: palette, backdrop: plan.backdrop, dither: options.dither ?? .ordered)
    tools.mapper = mapper
    let indices = tools.indices.reserve(picture.pixels.count)
    mapper.map(rect, of: picture, over: before, into: indices)

    var image: [UInt8] = [0x2C]
    for field in [rect.x, rect.y, rect.width, rect.height] { image.append(littleEndian: field, size: 2) }
    image += palette == plan.palette(of: 0) ? [0] : [0x80 | UInt8(palette.indexBits - 1)] + palette.table
    tools.lzw.append(indices, count: rect.area, indexBits: palette.indexBits, to: &image)
    return (Patch(image: image, isClearedAfter: isClearedAfter), role)
  }
}

extension Palette {
  /// Enough for the colours and the transparent index.
  fileprivate var indexBits: Int { max(2, Int.bitWidth - colors.count.leadingZeroBitCount) }

  /// The colour table. The transparent entry is white, for viewers that show it.
  fileprivate var table: [UInt8] {
    var table: [UInt8] = [255, 255, 255]
    for color in colors { table.append(bigEndian: Int(color), size: 3) }
    return table + repeatElement(0, count: 3 << indexBits - table.count)
  }
}

extension OutputFormat {
  package static let gif = OutputFormat(
    "gif", extensions: ["gif"], mediaType: "image/gif",
    options: ["quality", "max-bytes", "matte", "loop", "bounce", "dither"]
  ) {
    ($0.longestSide, $0.isTimedByBrowsers) = (65_500, true)
    $0.rateLimit = (fps: 50, reason: "browsers slow any GIF delay under 20 ms to 100 ms")
    $0.encodeAnimation = { task in
      let encoder = try GIFEncoder(task.source, options: task.options, threads: task.threads)
      var encoded = try task.options.bestThatFits(defaultQuality: 100) {
        try encoder.encode(quality: $0, into: task.output, progress: task.progress)
      }
      encoded.notes += encoder.notes
      return encoded
    }
  }
}
