internal import CImageLibraries
import Riffle

/// A finished render, ready to be sent.
struct RenderedResponse: Sendable {
  let bytes: [UInt8]
  let mediaType: String
  let entityTag: String
  let warningCount: Int
  let firstWarning: Diagnostic?

  init(_ key: CacheKey, files: any FileSource, renderer: Renderer, turn: RenderPool.Turn) throws {
    let plan = try RenderPlan(key.request, files: files, renderer: renderer)
    guard key.isArchive || plan.outputCount == 1 else {
      throw RiffleError.input(
        "the scene makes \(plan.outputCount.counting("output")), and a response holds one",
        remedy: "pick one with row=N, take them all with zip=true, or submit the scene to /v1/jobs")
    }
    let sink = BoundedSink()
    let report = try plan.run(into: sink, threads: turn.threads, cancellation: turn.cancellation)
    guard report.failures.isEmpty else { throw RiffleError(.input, Array(report.failures.prefix(100))) }
    if key.isArchive || plan.format.isFolder {
      (bytes, mediaType) = (try ZipArchive.bytes(of: sink.files), "application/zip")
    } else {
      (bytes, mediaType) = (report.outputs.first.flatMap { sink.files[$0.name] } ?? [], plan.format.mediaType)
    }
    entityTag = bytes.entityTag
    let warnings = report.warnings.filter { $0.severity == .warning }
    (warningCount, firstWarning) = (warnings.count, warnings.first)
  }
}

extension [UInt8] {
  /// From the bytes alone, so that every server of a fleet gives the same. SHA-256 would add a third to a render.
  var entityTag: String {
    let parts = [UInt32(clamping: count), crc32_gzip_refl(0, self, UInt64(count)), crc32_ieee(0, self, UInt64(count))]
    return "\"\(parts.map { String($0, radix: 16) }.joined(separator: "-"))\""
  }
}

/// Collects outputs in memory, up to what one response may hold.
private final class BoundedSink: OutputSink {
  private final class Folder: FrameFolder {
    let name: String
    let sink: BoundedSink

    init(name: String, sink: BoundedSink) {
      self.name = name
      self.sink = sink
    }

    func write(_ bytes: [UInt8], named file: String) throws { try sink.write(bytes, named: Path.join(name, file)) }
    // Nothing is sent unless every output is whole.
    func commit() {}
  }

  private static let mostBytes = 128 << 20
  /// The most that every unzip program takes.
  private static let mostFiles = 65_534

  private let collected = Monitor((files: [String: [UInt8]](), byteCount: 0))

  var files: [String: [UInt8]] { collected.value.files }

  func write(_ bytes: [UInt8], named name: String) throws {
    try collected.update { collected in
      collected.byteCount += bytes.count
      guard collected.byteCount <= Self.mostBytes, collected.files.count < Self.mostFiles else {
        throw Problem(
          .unprocessableContent,
          "the result is past the limit of \(Self.mostBytes >> 20) MB or \(Self.mostFiles.grouped) files in one response",
          remedy: "submit the scene to /v1/jobs")
      }
      collected.files[name] = bytes
    }
  }

  func frameFolder(named name: String) -> any FrameFolder { Folder(name: name, sink: self) }
}
