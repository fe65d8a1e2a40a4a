import FoundationEssentials

/// What was written into a folder, and from what.
struct OutputLedger: Sendable {
  /// A file as it once was.
  struct Stamp: Decodable, JSONConvertible, Hashable, Sendable {
    /// It ends in a slash if it stands for the names in a folder.
    var path: String
    /// Nil if there was no such file.
    var version: String?
    /// Of its bytes, which outlasts a copy or a fresh checkout.
    var digest: String?

    var json: JSON { .object(omittingNil: ["path": path, "version": version, "digest": digest]) }
  }

  struct Output: Decodable, Sendable {
    /// The scene file, from the folder.
    var scene: String
    /// A digest of the scene, the row and the options. Nil if the output must always be drawn.
    var identity: String?
    /// The position of its pictures and fonts in `inputs`. Most rows have the same ones.
    var inputs = 0
    /// From the folder.
    var files: [Stamp]
  }

  private struct Stored: Decodable {
    struct Pair: Decodable {
      var key: String
      var value: Output
    }

    var version: Int
    var folder: String?
    var inputs: [[Stamp]]
    var outputs: [Pair]
  }

  static let name = ".riffle-outputs"

  /// By name.
  var outputs = ExactDictionary<Output>()
  private(set) var inputs: [[Stamp]] = []
  private var positions: [[Stamp]: Int] = [:]
  private let folder: String

  /// A ledger that cannot be read is an empty one, so everything is drawn and nothing is removed.
  init(of folder: String) {
    self.folder = folder
    // With the folder, all that the cache may still say of it is gone.
    guard Disk.isFolder(folder) else { return }
    let (own, real) = (Path.join(folder, Self.name), Path.normalized(folder))
    guard let path = Disk.exists(own) ? own : Self.cachePath(for: real), Disk.status(of: path)?.isRegularFile == true,
      let bytes = try? Disk.read(path), let stored = try? JSONDecoder().decode(Stored.self, from: Data(bytes)),
      stored.version == 1, stored.folder ?? real == real,
      stored.outputs.allSatisfy({ stored.inputs.indices.contains($0.value.inputs) })
    else { return }
    (inputs, outputs) = (stored.inputs, ExactDictionary(stored.outputs.map { ($0.key, $0.value) }))
  }

  mutating func position(of stamps: [Stamp]) -> Int {
    if let position = positions[stamps] { return position }
    positions[stamps] = inputs.count
    inputs.append(stamps)
    return inputs.count - 1
  }

  /// Scripts count on a folder that holds only outputs, so the ledger goes into it only once it is asked for.
  func save(inFolder: Bool) throws {
    let own = Path.join(folder, Self.name)
    var compact = self
    (compact.inputs, compact.positions) = ([], [:])
    var moved: [Int: Int] = [:]
    let pairs = outputs.pairs.map { name, output in
      let position = moved[output.inputs] ?? compact.position(of: inputs[output.inputs])
      moved[output.inputs] = position
      let value = JSON.object(
        omittingNil: ["scene": output.scene, "identity": output.identity, "inputs": position, "files": output.files])
      return JSON.object(["key": name, "value": value])
    }
    let real = inFolder || Disk.exists(own) ? nil : Path.normalized(folder)
    let stored = JSON.object(omittingNil: ["version": 1, "folder": real, "inputs": compact.inputs, "outputs": pairs])
    let bytes = Array(stored.compact.utf8)
    guard let real else { return try Disk.write(bytes, to: own) }
    // A run that did not ask for a ledger does not fail for want of one.
    if let path = Self.cachePath(for: real) { try? Disk.write(bytes, to: path) }
  }

  /// Folders share 4,096 names, which bounds the cache with no sweeping.
  private static func cachePath(for folder: String) -> String? {
    (Environment["XDG_CACHE_HOME"] ?? Environment["HOME"].map { Path.join($0, ".cache") }).map {
      Path.join($0, "riffle/outputs/\(Digest.sha256(Array(folder.utf8)).prefix(3)).json")
    }
  }
}
