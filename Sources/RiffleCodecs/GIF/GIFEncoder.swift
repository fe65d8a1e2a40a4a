import RiffleCore
import RiffleSystem

/// Writes a GIF in which each frame holds only what changed.
struct GIFEncoder {
  /// A frame whose pixels are opaque or transparent.
  fileprivate struct Picture {
    var bitmap: Bitmap
    var isOpaque: Bool

    /// A GIF frame can only paint, so to turn a pixel transparent the frame before has to be cleared away.
    func needsClearing(of before: Picture) -> Bool { !isOpaque && bitmap.showsThrough(to: before.bitmap) }
  }

  /// The palettes of an animation, which also serve it at another frame rate.
  struct Palettes {
    fileprivate let plan: PalettePlan
    fileprivate let runs: FrameRuns
    /// Sampled frames are kept for their turn if they are few, rather than drawn twice.
    fileprivate let samples: Monitor<[Int: Picture]>

    fileprivate func palette(of run: Int, in other: FrameRuns) -> Palette {
      guard other.source.fps != runs.source.fps else { return plan.palette(of: run) }
      let frame = Int(saturating: Double(other.frames[run].lowerBound) * runs.source.fps / other.source.fps)
      return plan.palette(of: runs.frames.lastIndex { $0.lowerBound <= frame } ?? 0)
    }
  }

  /// What a frame has to draw.
  private struct Change {
    var picture: Bitmap
    /// What is shown under it, if that is to be left wherever the two are equal.
    var before: Bitmap?
    var rect: PixelRect
    var palette: Palette
    var isClearedAfter: Bool
  }

  private enum Patch {
    /// The image descriptor, any local palette, and the data.
    case encoded([UInt8], isClearedAfter: Bool)
    /// A lossy frame depends on how the one before it came out, so it is encoded in its turn.
    case waiting(Change)
  }

  /// What one thread keeps between frames.
  private final class Tools {
    let lzw = LZWEncoder()
    let indices = ScratchBuffer<UInt8>()
    var mapper: ColorMapper?
  }

  private var runs: FrameRuns
  private var options: EncodingOptions
  private let losesSoftness = Monitor(false)

  init(_ source: any FrameSource, options: EncodingOptions, threads: Int) throws {
    let clock = try FrameClock(fps: source.fps, ticksPerSecond: 100, longestDelay: 65_535, format: .gif)
    runs = FrameRuns(source, clock: clock, threads: threads)
    self.options = options
  }

  /// The same encoder with another lossiness, and other frames unless `source` is nil.
  func with(_ source: (any FrameSource)?, lossiness: Int) throws -> GIFEncoder {
    var other = self
    if let source { other.runs = try GIFEncoder(source, options: options, threads: runs.threads).runs }
    other.options.lossy = lossiness
    return other
  }

  var frameCount: Int { runs.source.count }

  /// What is worth saying about the frames encoded so far.
  var notes: [Diagnostic] {
    let note = Diagnostic(
      .note, "GIF has no partial transparency, so shadows and fades on the transparent canvas were cut at half",
      remedy: "give the page's colour as \(option: "matte"), give the canvas a background, or use apng or webp")
    return losesSoftness.value ? [note] : []
  }

  func palettes(quality: Int) throws -> Palettes {
    let keepsSamples =
      PalettePlan.sampledShots(of: runs).count * runs.source.width * runs.source.height <= 10_000_000
    let kept = Monitor<[Int: Picture]>([:])
    let plan = try PalettePlan(for: runs, size: Self.colorCount(quality: quality)) { run, thread in
      let picture = try draw(run, thread: thread)
      if keepsSamples { kept.update { $0[run] = picture } }
      return picture.bitmap
    }
    return Palettes(plan: plan, runs: runs, samples: kept)
  }

  func encode(palettes: Palettes, into output: (any OutputFile)?, progress: (Int, Int) -> Void) throws -> [UInt8] {
    let (tools, toolsInTurn) = ((0..<runs.threads).map { _ in Tools() }, Tools())
    var lossy = lossyCanvas(showing: nil)
    let (isLossy, hasSamples) = (lossy != nil, palettes.runs.source.fps == runs.source.fps)
    var file = FileBuilder(opening(palette: palettes.plan.palette(of: 0)), output: output)
    try runs.encode(into: &file, progress: progress) { run, thread in
      try palettes.samples.update { hasSamples ? $0.removeValue(forKey: run) : nil } ?? draw(run, thread: thread)
    } patch: { window, thread -> (patch: Patch, role: PatchRole) in
      let (change, role) = change(in: window, palettes: palettes)
      if isLossy { return (.waiting(change), role) }
      var exact: LossyCanvas?
      let image = try image(of: change, delay: 0, on: &exact, plan: palettes.plan, tools: tools[thread])
      return (.encoded(image, isClearedAfter: change.isClearedAfter), role)
    } append: { patch, delay, file in
      let (data, isClearedAfter) =
        switch patch {
        case .encoded(let data, let isClearedAfter): (data, isClearedAfter)
        case .waiting(let change):
          (
            try image(of: change, delay: delay, on: &lossy, plan: palettes.plan, tools: toolsInTurn),
            change.isClearedAfter
          )
        }
      let (keep, clear, hasTransparency): (UInt8, UInt8, UInt8) = (1 << 2, 2 << 2, 1)
      file += [0x21, 0xF9, 4, (isClearedAfter ? clear : keep) | hasTransparency]
      file.append(littleEndian: delay, size: 2)
      file += [0, 0]
      file += data
    }
    file.tail.append(0x3B)
    return try file.finish()
  }

  /// About how many bytes the file would have, going by the first frame and a few others.
  func estimatedSize(palettes: Palettes) throws -> Double {
    let (tools, rest) = (Tools(), runs.frames.count - 1)
    func size(of run: Int) throws -> Double {
      let previous = run > 0 ? try draw(run - 1, thread: 0) : nil
      let window = FrameRuns.Window(number: run, previous: previous, current: try draw(run, thread: 0), next: nil)
      let change = change(in: window, palettes: palettes).0
      var lossy = lossyCanvas(showing: change.before)
      let delay = runs.clock.delay(of: runs.frames[run])
      return Double(try image(of: change, delay: delay, on: &lossy, plan: palettes.plan, tools: tools).count + 8)
    }
    // A short animation would otherwise cost as much to estimate as to encode.
    let count = min(rest, (rest / 4).clamped(to: 3...7))
    let sampled = try (0..<count).reduce(0.0) { try $0 + size(of: 1 + (2 * $1 + 1) * rest / (2 * count)) }
    return try Double(opening(palette: palettes.plan.palette(of: 0)).count + 1) + size(of: 0)
      + sampled * Double(rest) / Double(max(1, count))
  }

  private func lossyCanvas(showing start: Bitmap?) -> LossyCanvas? {
    guard let lossiness = options.lossy, lossiness > 0 else { return nil }
    return LossyCanvas(
      lossiness: lossiness, showing: start ?? Bitmap(width: runs.source.width, height: runs.source.height))
  }

  /// From 4 to 255, along a curve, because a file's size follows the logarithm of the count.
  static func colorCount(quality: Int) -> Int {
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

  private func change(in window: FrameRuns.Window<Picture>, palettes: Palettes) -> (Change, PatchRole) {
    let picture = window.current.bitmap
    var before = window.previous.flatMap { window.current.needsClearing(of: $0) ? nil : $0.bitmap }
    var changed = window.previous == nil ? picture.bounds : picture.changedRect(since: before)
    var role: PatchRole = changed == nil && before != nil ? .repetition : .change
    // Clearing takes a frame's own rectangle, so that has to cover all that is visible.
    let isClearedAfter = window.next?.needsClearing(of: window.current) ?? false
    if isClearedAfter, window.previous != nil { changed = picture.changedRect(since: nil) }
    if isClearedAfter, role == .repetition { (before, role, changed) = (nil, .replacement, picture.bounds) }
    let change = Change(
      picture: picture, before: before, rect: changed ?? PixelRect(width: 1, height: 1),
      palette: palettes.palette(of: window.number, in: runs), isClearedAfter: isClearedAfter)
    return (change, role)
  }

  /// The image descriptor, any local palette, and the data. `delay` matters only to a lossy frame.
  private func image(of change: Change, delay: Int, on lossy: inout LossyCanvas?, plan: PalettePlan, tools: Tools)
    throws
    -> [UInt8]
  {
    let (palette, rect) = (change.palette, lossy?.rect(forChanges: change.rect, delay: delay) ?? change.rect)
    if tools.mapper?.palette != palette { tools.mapper = nil }
    // Near matches would break up a dither's pattern, and it would cost them most of their gain.
    let dither = options.dither ?? (lossy == nil ? Dither.ordered : Dither.none)
    let mapper = try tools.mapper ?? ColorMapper(palette: palette, backdrop: plan.backdrop, dither: dither)
    tools.mapper = mapper
    let indices = tools.indices.reserve(change.picture.pixels.count)
    mapper.map(rect, of: change.picture, over: lossy == nil ? change.before : nil, into: indices)
    lossy?.draw(rect, of: change.picture, palette: palette, delay: delay, indices: indices)
    if change.isClearedAfter { lossy?.clear(rect) }

    var image: [UInt8] = [0x2C]
    for field in [rect.x, rect.y, rect.width, rect.height] { image.append(littleEndian: field, size: 2) }
    image += palette == plan.palette(of: 0) ? [0] : [0x80 | UInt8(palette.indexBits - 1)] + palette.table
    tools.lzw.append(indices, count: rect.area, indexBits: palette.indexBits, to: &image)
    return image
  }
}

extension Palette {
  /// Enough for the colours and the transparent index.
  var indexBits: Int { max(2, Int.bitWidth - colors.count.leadingZeroBitCount) }

  /// The colour table. The transparent entry is white, for viewers that show it.
  fileprivate var table: [UInt8] {
    var table: [UInt8] = [255, 255, 255]
    for color in colors { table.append(bigEndian: Int(color), size: 3) }
    return table + repeatElement(0, count: 3 << indexBits - table.count)
  }
}
