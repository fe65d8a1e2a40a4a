import RiffleCore
import RiffleSystem

/// Writes every frame into the cells of one nearly square PNG, a row of cells at a time.
struct SheetEncoder {
  private let source: any FrameSource
  private let columns: Int
  private let rows: Int

  init(_ source: any FrameSource, limits: Limits) throws {
    let square = (Double(source.count) * Double(source.height) / Double(source.width)).squareRoot().rounded(.up)
    let fewestRows = (source.count - 1) / max(1, min(Int(saturating: square), limits[.canvasSide] / source.width)) + 1
    (self.source, rows, columns) = (source, fewestRows, (source.count - 1) / fewestRows + 1)
    do {
      try limits.checkCanvas(
        width: columns * source.width, height: rows * source.height,
        of: "the sheet of \(source.count.counting("frame"))")
    } catch var error as RiffleError {
      error.diagnostics[0].remedy =
        "lower \(option: "fps") or \(option: "scale") to " + (error.diagnostics[0].remedy ?? "make it smaller")
      throw error
    }
  }

  func encode(compression: PNGCompression, threads: Int, progress: (Int, Int) -> Void) throws -> Encoded {
    let compressors = (0..<threads.clamped(to: 1...rows)).map { _ in BandCompressor(compression) }
    var file = PNGChunk.opening(width: columns * source.width, height: rows * source.height, hasAlpha: true)
    var (joiner, waiting, done) = (BandJoiner(), (0..<rows).makeIterator(), 0)
    try OrderedPipeline.run(threads: compressors.count) {
      waiting.next()
    } transform: { row, thread in
      try compressors[thread].compress(strip(row, thread: thread), hasAlpha: true, followsOtherRows: true)
    } deliver: { bands in
      done = min(done + columns, source.count)
      file.appendChunk("IDAT") { joiner.append(bands, to: &$0, isLast: done == source.count) }
      progress(done, source.count)
    }
    file.appendChunk("IEND")
    return Encoded(bytes: file, map: map)
  }

  private func strip(_ row: Int, thread: Int) throws -> Bitmap {
    let (width, height) = (source.width, source.height)
    var strip = Bitmap(width: columns * width, height: height)
    for index in row * columns..<min((row + 1) * columns, source.count) {
      let frame = try source.frame(index, thread: thread)
      for y in 0..<height {
        let start = (y * columns + index % columns) * width
        strip.pixels.replaceSubrange(start..<start + width, with: frame.pixels[y * width..<(y + 1) * width])
      }
    }
    return strip
  }

  private var map: JSON {
    let frames = (0..<source.count).map { index -> JSON in
      .object([
        "x": index % columns * source.width, "y": index / columns * source.height, "width": source.width,
        "height": source.height, "time": source.time(of: index),
      ])
    }
    return .object([
      "version": 1, "width": columns * source.width, "height": rows * source.height, "columns": columns, "rows": rows,
      "frameWidth": source.width, "frameHeight": source.height, "fps": source.fps,
      "duration": (0..<source.count).map(source.time).max(), "frames": frames,
    ])
  }
}

extension OutputFormat {
  package static let sheet = OutputFormat(
    "sheet", extensions: ["png"], mediaType: "image/png", options: ["bounce", "compression"]
  ) {
    ($0.isImpliedByExtension, $0.hasMap) = (false, true)
    $0.encodeAnimation = { task in
      try SheetEncoder(task.source, limits: task.limits)
        .encode(compression: task.options.compression, threads: task.threads, progress: task.progress)
    }
  }
}
