import FoundationEssentials

/// The `manifest.json` of a folder of frames.
package enum FrameManifest {
  private struct Stored: Decodable {
    struct Frame: Decodable {
      var file: String
      var time: Double
    }

    var version: Int
    var fps: Double
    var frames: [Frame]
  }

  static let name = "manifest.json"

  static func frameName(_ index: Int) -> String { "frame-\(index.padded(to: 4)).png" }

  package static func isFrameName(_ name: String) -> Bool { Int(name.dropFirst(6).dropLast(4)).map(frameName) == name }

  static func bytes(describing sequence: FrameSequence) -> [UInt8] {
    let frames = (0..<sequence.count).map { JSON.object(["file": frameName($0), "time": sequence.time(of: $0)]) }
    let manifest = JSON.object([
      "version": 1, "width": sequence.width, "height": sequence.height, "fps": sequence.fps,
      "duration": sequence.duration,
      "frames": frames,
    ])
    return Array(manifest.pretty.utf8)
  }

  /// The files that a manifest vouches for, itself included. Nil if it is some other program's.
  static func files(listedIn bytes: [UInt8]) -> [String]? {
    (try? JSONDecoder().decode(Stored.self, from: Data(bytes))).map { $0.frames.map(\.file) + [name] }
  }
}
