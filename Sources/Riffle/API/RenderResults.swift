/// One file in memory.
public struct EncodedFile: Sendable, Hashable {
  /// The file.
  public let bytes: [UInt8]
  /// Its format.
  public let format: FileFormat
  /// The frames or pages in it.
  public let frameCount: Int
  /// For a sheet, the JSON that says where its frames lie.
  public let map: [UInt8]?
  /// The warnings and notes.
  public let warnings: [Diagnostic]

  /// The value for a `Content-Type` header.
  public var mediaType: String { format.mediaType }

  init(_ name: String, in sink: MemorySink, format: FileFormat, frameCount: Int, warnings: [Diagnostic]) {
    (bytes, self.format, self.frameCount, self.warnings) = (sink.files[name] ?? [], format, frameCount, warnings)
    map = format.output.hasMap ? sink.files[OutputWriter.mapName(forSheet: name)] : nil
  }
}

/// What writing or checking a template's rows came to. A bad row costs only its own output.
public struct RenderSummary: Sendable {
  /// One file, or one folder of frames.
  public struct Output: Sendable, Hashable {
    /// Where it is.
    public let path: String
    /// The data row that it shows, from 1, if it shows just one.
    public let row: Int?
    /// Its size.
    public let byteCount: Int
    /// The frames or pages in it.
    public let frameCount: Int
  }

  /// The folder that holds the outputs.
  public let folder: String
  /// The format of the outputs.
  public let format: FileFormat
  /// Whether each output is an animation.
  public let isAnimated: Bool
  /// How many outputs were asked for, whether or not they were made.
  public let plannedCount: Int
  /// The only output, or the folder of several. Nil if there is none.
  public internal(set) var path: String?
  /// How many outputs were left alone, with `changed`. They are not among ``outputs``.
  public internal(set) var unchangedCount = 0
  /// How many stale outputs were removed, with `clean`.
  public internal(set) var removedCount = 0
  package let report: RenderReport

  init(_ report: RenderReport, of plan: RenderPlan) {
    (folder, format, isAnimated) = (plan.folder, FileFormat(plan.format), plan.isAnimated)
    (plannedCount, self.report) = (plan.outputCount, report)
  }

  /// The outputs that were made, in the order of their rows.
  public var outputs: [Output] {
    report.outputs.map {
      Output(path: Path.join(folder, $0.name), row: $0.row, byteCount: $0.bytes, frameCount: $0.frames)
    }
  }
  /// The warnings and notes.
  public var warnings: [Diagnostic] { report.warnings }
  /// The errors of the rows that made no output.
  public var failures: [Diagnostic] { report.failures }
  /// How many outputs were not made.
  public var failedCount: Int { report.failedCount }
}

/// How far a render has come.
public struct RenderProgress: Sendable, Hashable {
  /// The outputs that are finished or, if there is only one, its frames or pages.
  public let done: Int
  /// How many there are. The count starts again if frames are encoded again to meet `maxBytes`.
  public let total: Int
  /// Whether it counts outputs, and not frames or pages.
  public let countsOutputs: Bool
}
