import Riffle

/// What a worker needs to draw a job, besides the assets that it names.
struct JobPayload: Sendable, StoredJSON {
  /// A folder that exists on no machine. A request's output is put inside it, so that the names of its outputs do not
  /// depend on what is on a worker's disk.
  static let nowhere = "/dev/null/"

  var request: RenderRequest
  /// The hash of the job's ``FileList``.
  var fileList: String
  /// Whether the job's one folder of frames is its place itself, and not a folder inside it.
  var framesFillPlace = false
}
