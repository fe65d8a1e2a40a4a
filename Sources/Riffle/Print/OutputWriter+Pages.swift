import RiffleCodecs
import RiffleVector

extension OutputWriter {
  /// Writes a page as a file of its own.
  func make(_ page: Page, named name: String, into sink: any OutputSink, warnings: [Diagnostic]) throws -> Outcome {
    if format.isVector {
      let (drawing, file) = (try page.vectorPage(), try VectorWriter(format, named: name, into: sink))
      let warnings = try tolerated(warnings + page.warnings)
      try file.add(drawing)
      return Outcome(bytes: try file.commit(), warnings: warnings)
    }
    let frame = page.size.pixels(scale: page.scale)
    try format.check(width: frame.width, height: frame.height)
    // The page, its file, and the faces and images of the cards that fill it.
    let room = try MemoryBudget.process.reserve(16 * frame.area, for: .renders, cancellation: page.context.cancellation)
    defer { withExtendedLifetime(room) {} }
    let encoded = try encode(page.painting(), dpi: page.dpi.map { $0 * page.scale }, context: page.context)
    let warnings = try tolerated(warnings + page.warnings + encoded.notes)
    try sink.write(encoded.bytes, named: name)
    return Outcome(bytes: encoded.bytes.count, warnings: warnings)
  }
}
