import Riffle
import RiffleDocuments

/// What a worker needs to draw a job, besides the assets that it names.
///
/// Options are kept by name and as text, so a new one needs no new version. Riffle refuses a job with one that it lacks.
struct JobPayload: Sendable, StoredJSON {
  private static let currentVersion = 2

  var version = currentVersion
  var scene: String
  var project: String?
  var data: String?
  /// For placeholders.
  var values: [String: String]
  var options: [String: String]
  /// By the name in each one's flag.
  var limits: [String: Int]
  /// The name of the only output. Nil when each is named after its row.
  var outputName: String?
  /// The hash of the job's ``FileList``.
  var fileList: String
  /// Whether the job's one folder of frames is its place itself, and not a folder inside it.
  var framesFillPlace = false
}

extension JobPayload {
  init(_ request: RenderRequest, outputName: String?, fileList: String) {
    let options = RenderOption.all.compactMap { option in option.text(request).map { (option.name, $0) } }
    self.init(
      scene: request.input.path, project: request.project, data: request.input.dataPath,
      values: request.input.overrides,
      options: Dictionary(uniqueKeysWithValues: options),
      limits: Dictionary(uniqueKeysWithValues: Limit.allCases.map { ($0.rawValue, request.limits[$0]) }),
      outputName: outputName, fileList: fileList)
  }

  /// Reads a payload of any version up to this one.
  init(anyVersion text: String) throws {
    struct Header: StoredJSON { var version: Int? }
    switch try Header(stored: text.utf8).version {
    case nil: self = try JobPayloadVersion1(stored: text.utf8).migrated
    case Self.currentVersion: try self.init(stored: text.utf8)
    case let version?: throw Self.tooNew("version \(version) of the queue's payload")
    }
  }

  /// The request for a job whose results go to `place`. Its output is to be taken as `OutputPlace.settled`.
  func request(place: String) throws -> RenderRequest {
    var request = RenderRequest(input: SceneInput(path: scene))
    (request.project, request.input.dataPath, request.input.overrides) = (project, data, values)
    request.output = Path.join(place, outputName ?? "")
    for limit in Limit.allCases { request.limits[limit] = limits[limit.rawValue] ?? request.limits[limit] }
    for (name, text) in options where RenderOption.all.first(where: { $0.name == name })?.read(text, &request) != true {
      throw Self.tooNew("\(text.quoted) for \(option: name)")
    }
    return request
  }

  private static func tooNew(_ feature: String) -> RiffleError {
    .input(
      "the job uses \(feature), which Riffle \(riffleVersion) does not know",
      remedy: "upgrade the workers, and retry it")
  }
}
