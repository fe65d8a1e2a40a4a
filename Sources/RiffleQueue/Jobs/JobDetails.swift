import RiffleCodecs
import RiffleCore
import RiffleSystem

/// One file that a job published.
package struct ResultFile: Sendable, Hashable, Codable {
  /// Its path inside the job's place.
  package var name: String
  package var bytes: Int
  package var sha256: String

  /// The media type that a file's name stands for.
  package static func mediaType(of name: String) -> String {
    let suffix = Path.fileExtension(of: name)
    return OutputFormat(fileExtension: suffix)?.mediaType
      ?? (suffix == "json" ? "application/json" : "application/octet-stream")
  }
}

/// One output of a job: a file, a folder of frames, or a sheet with its map.
package struct JobOutput: Sendable, Hashable, Codable {
  package var name: String
  /// The data row, from 1.
  package var row: Int?
  package var frames: Int?
}

/// What the last attempt at a chunk left.
struct ChunkReport: Sendable, Hashable, StoredJSON {
  var outputs: [JobOutput] = []
  var files: [ResultFile] = []
  var warnings: [Diagnostic] = []
  var errors: [Diagnostic] = []
}

/// A job with all that it has made and said so far.
package struct JobDetails: Sendable, JSONConvertible {
  package var job: Job
  package var chunkCount: Int
  /// The workers that are running it now.
  package var workers: [String]
  package var outputs: [JobOutput]
  package var files: [ResultFile]
  package var warnings: [Diagnostic]
  /// Why it failed, or why it is waiting for another attempt.
  package var errors: [Diagnostic]

  init(job: Job, chunkCount: Int, workers: [String], reports: [ChunkReport]) {
    // Every chunk repeats what is wrong with the scene as a whole.
    var seen = Set<Diagnostic>()
    self.job = job
    self.chunkCount = chunkCount
    self.workers = workers
    outputs = reports.flatMap(\.outputs)
    files = reports.flatMap(\.files)
    warnings = reports.flatMap(\.warnings).filter { seen.insert($0).inserted }
    errors = reports.flatMap(\.errors).filter { seen.insert($0).inserted }
  }

  package func path(of output: JobOutput) -> String {
    output.name == "." ? job.place : Path.join(job.place, output.name)
  }

  package var json: JSON {
    job.json.appending([
      "chunks": chunkCount, "workers": workers,
      "outputs": outputs.map {
        JSON.object(omittingNil: [
          "name": $0.name, "path": path(of: $0), "row": $0.row, "frames": $0.frames,
        ])
      },
      "files": files.map { JSON.object(["name": $0.name, "bytes": $0.bytes, "sha256": $0.sha256]) },
      "warnings": warnings, "errors": errors,
    ])
  }
}
