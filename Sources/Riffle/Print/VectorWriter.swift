import RiffleCodecs
import RiffleVector

extension OutputFormat {
  package static let pdf = OutputFormat("pdf", extensions: ["pdf"], mediaType: "application/pdf", options: []) {
    ($0.isVector, $0.holdsEveryRow) = (true, true)
  }

  package static let svg = OutputFormat("svg", extensions: ["svg"], mediaType: "image/svg+xml", options: []) {
    $0.isVector = true
  }
}

/// Writes pages as one vector file. Dropped before ``commit()``, it leaves nothing behind.
struct VectorWriter {
  private let document: any VectorDocument
  private let name: String
  private let sink: any OutputSink

  init(_ format: OutputFormat, named name: String, into sink: any OutputSink) throws {
    (document, self.name, self.sink) = (format == .pdf ? try PDFDocument() : SVGDocument(), name, sink)
  }

  func add(_ page: VectorPage) throws { try document.add(page) }

  /// Returns the file's size.
  func commit() throws -> Int {
    let staged = try sink.stagedFile(named: name)
    var (whole, size) = ([UInt8](), 0)
    try document.finish { piece in
      if let staged { try staged.write(piece, at: size) } else { whole += piece }
      size += piece.count
    }
    if let staged { try staged.commit() } else { try sink.write(whole, named: name) }
    return size
  }
}
