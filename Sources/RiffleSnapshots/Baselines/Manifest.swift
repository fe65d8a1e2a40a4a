internal import FoundationEssentials
import RiffleCore
import RiffleSystem

/// All that a baseline knows besides its pictures: the contents of its `baseline.json`.
struct Manifest: Sendable, Equatable, Decodable {
  static let currentVersion = 1

  struct Frame: Sendable, Equatable, Decodable {
    var time: Double
    /// The checksum of the premultiplied pixels, as the bytes blue, green, red and alpha.
    var hash: String
    /// The name of the frame's PNG, if it is a key frame.
    var picture: String?
    /// Each card that is not as in the frame before: its number, then its ``Placement``, or nothing if it has left.
    var cards: [[Double]]?
    /// Each of the ``AnimatedValues`` that is not as in the frame before.
    var values: [String: String]?
  }

  /// A view as it was laid out.
  struct View: Sendable, Equatable, Decodable {
    /// Nil on the canvas.
    var card: Int?
    var path: String
    var id: String?
    var frame: [Double]
    var text: String?
    var lines: Int?
    var fontSize: Double?
    /// What is set on it.
    var style: [String: String]?
  }

  struct Font: Sendable, Equatable, Decodable {
    var family: String
    /// The file's name without its folder, which differs between machines.
    var file: String
    var version: String?
    var hash: String
  }

  var version = currentVersion
  /// The scene file, from the folder that holds the baselines. Nil for a baseline that a Swift test made.
  var scene: String?
  /// Whether it is one of the outputs of a scene that makes one for each row.
  var isRow: Bool?
  var width: Int
  var height: Int
  var scale = 1.0
  /// Nil for a still.
  var fps: Double?
  /// The moment of a still, if one was chosen.
  var at: Double?
  /// The most pictures to keep, if a number was chosen.
  var keyFrames: Int?
  var frames: [Frame] = []
  var views: [View] = []
  /// Nil in a baseline from 0.1, and for a bitmap.
  var settings: Settings?
  var fonts: [Font] = []
  var libraries: [String: String] = [:]

  var size: PixelRect { PixelRect(width: width, height: height) }
  var keyIndices: [Int] { frames.indices.filter { frames[$0].picture != nil } }
}

extension Manifest {
  private struct Header: Decodable { var version: Int }

  /// The format version in a manifest's bytes, if they have one.
  static func version(of bytes: [UInt8]) -> Int? { try? JSONDecoder().decode(Header.self, from: Data(bytes)).version }

  init(_ bytes: [UInt8], path: String) throws {
    let place = FileLocation(file: path)
    let decoded = try? JSONDecoder().decode(Self.self, from: Data(bytes))
    if let version = decoded?.version ?? Self.version(of: bytes), version > Self.currentVersion {
      throw RiffleError.input(
        "this baseline has format version \(version), and this Riffle reads up to \(Self.currentVersion)",
        remedy: "use a newer Riffle, or delete the baseline and record it again", at: place)
    }
    guard let decoded, decoded.isSound else {
      let hasConflict = bytes.firstRange(of: Array("\n<<<<<<< ".utf8)) != nil
      throw RiffleError.input(
        hasConflict ? "this baseline holds a merge conflict" : "this baseline is damaged",
        remedy: "restore it, or record it again", at: place)
    }
    self = decoded
  }

  private var isSound: Bool {
    version >= 1 && frames.first?.picture != nil && views.allSatisfy { $0.frame.count == 4 }
      && frames.allSatisfy { frame in
        (frame.picture.map { Path.name(of: $0) == $0 } ?? true)
          && (frame.cards ?? []).allSatisfy { $0.count == 1 || $0.count > Placement.leastCount }
      }
  }

  var bytes: [UInt8] {
    let frames = frames.map { frame in
      let values = frame.values?.sortedJSON
      return JSON.object(omittingNil: [
        "time": frame.time, "hash": frame.hash, "picture": frame.picture, "cards": frame.cards, "values": values,
      ])
    }
    let views = views.map {
      JSON.object(omittingNil: [
        "card": $0.card, "path": $0.path, "id": $0.id, "frame": $0.frame, "text": $0.text, "lines": $0.lines,
        "fontSize": $0.fontSize, "style": $0.style?.sortedJSON,
      ])
    }
    let fonts = fonts.map {
      JSON.object(omittingNil: ["family": $0.family, "file": $0.file, "version": $0.version, "hash": $0.hash])
    }
    let json = JSON.object(omittingNil: [
      "version": version, "scene": scene, "isRow": isRow, "width": width, "height": height, "scale": scale, "fps": fps,
      "at": at, "keyFrames": keyFrames, "frames": frames, "views": views, "settings": settings?.json, "fonts": fonts,
      "libraries": libraries.sortedJSON,
    ])
    return Array(json.pretty.utf8)
  }
}
