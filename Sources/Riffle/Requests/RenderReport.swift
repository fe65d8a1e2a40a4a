/// What a run made, and what went wrong on the way.
package struct RenderReport: Sendable, Hashable, Codable {
  /// One file, or one folder of frames.
  package struct Output: Sendable, Hashable, Codable {
    /// Relative to the plan's folder.
    package var name: String
    package var row: Int?
    package var bytes: Int
    package var frames: Int
  }

  package var outputs: [Output] = []
  /// Warnings and notes.
  package var warnings: [Diagnostic] = []
  /// The errors of the rows that made no output.
  package var failures: [Diagnostic] = []
  /// How many outputs were not made.
  package var failedCount = 0

  package init() {}

  package func json(folder: String) -> JSON {
    let outputs = outputs.map {
      JSON.object(omittingNil: [
        "path": Path.join(folder, $0.name), "row": $0.row, "bytes": $0.bytes, "frames": $0.frames,
      ])
    }
    return .object(["outputs": outputs, "failed": failedCount, "errors": failures, "warnings": warnings])
  }
}
