import RiffleCore

/// A job's payload as Riffle 0.1 stored it. These fields never change.
struct JobPayloadVersion1: StoredJSON {
  private struct Input: Codable {
    var path: String
    var dataPath: String?
    var overrides: [String: String]
  }

  private struct Encoding: Codable {
    var quality, loop, maxBytes: Int?
    var bounce: Bool
    var dither: String?
    var compression: String
    var matteRGBA: SIMD4<UInt8>?
  }

  private struct Request: Codable {
    var input: Input
    var project, output, format: String?
    var row: Int?
    var time, fps: Double?
    var scale: Double
    var isStrict: Bool
    var encoding: Encoding
    var limits: [String: Int]
  }

  /// It put the name of the only output in a folder that exists on no machine.
  private static let outputPrefix = "/dev/null/"

  private var request: Request
  private var fileList: String
  private var framesFillPlace: Bool

  var migrated: JobPayload {
    let encoding = request.encoding
    let options: [String: (any CustomStringConvertible)?] = [
      "format": request.format, "row": request.row, "at": request.time, "fps": request.fps, "scale": request.scale,
      "strict": request.isStrict, "quality": encoding.quality, "loop": encoding.loop, "max-bytes": encoding.maxBytes,
      "bounce": encoding.bounce, "dither": encoding.dither, "compression": encoding.compression,
      "matte": encoding.matteRGBA.map { "rgb(\($0.x), \($0.y), \($0.z))" },
    ]
    let limits = request.limits.map { name, value in
      (name.map { $0.isUppercase ? "-\($0.lowercased())" : "\($0)" }.joined(), value)
    }
    let name = String((request.output ?? "").trimmingPrefix(Self.outputPrefix))
    return JobPayload(
      scene: request.input.path, project: request.project, data: request.input.dataPath,
      values: request.input.overrides,
      options: options.compactMapValues { $0?.description }, limits: Dictionary(limits) { first, _ in first },
      outputName: name.isEmpty ? nil : name, fileList: fileList, framesFillPlace: framesFillPlace)
  }
}
