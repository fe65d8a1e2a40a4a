import RiffleCodecs
import RiffleCore
import RiffleSystem

/// A folder that holds, or is to hold, one snapshot's manifest and pictures.
package struct Baseline: Sendable {
  /// The usual name of the folder that holds baselines.
  package static let homeName = "__Snapshots__"
  static let suffix = ".snapshot"
  static let manifestName = "baseline.json"

  package let folder: String

  package init(named name: String, in home: String) { folder = Path.join(home, name + Self.suffix) }

  /// The names of the baselines in `home` and the folders below it.
  static func names(in home: String) throws -> [String] {
    guard Disk.isFolder(home) else { return [] }
    let folders = try Disk.files(under: home).filter { !Path.isHidden($0) }.map(Path.parent)
    return Set(folders.filter { $0.hasSuffix(suffix) }).map { String($0.dropLast(suffix.count)) }.sorted()
  }

  private var manifestPath: String { Path.join(folder, Self.manifestName) }

  /// Nil if there is no baseline.
  func manifest() throws -> Manifest? {
    Disk.exists(folder) ? try Manifest(Disk.read(manifestPath), path: manifestPath) : nil
  }

  /// Whether a later Riffle wrote it, so that this one must not replace it.
  var isFromLaterVersion: Bool {
    ((try? Disk.read(manifestPath)).flatMap(Manifest.version) ?? 0) > Manifest.currentVersion
  }

  /// The picture of a key frame.
  func picture(of frame: Manifest.Frame, limits: Limits) throws -> ImageFile? {
    var limits = limits
    // Riffle drew it, so the limits on the canvas are the ones that apply.
    limits.imagePixels = max(limits.imagePixels, limits[.canvasPixels])
    limits.imageBytes = max(limits.imageBytes, limits[.canvasPixels] * 5)
    return try frame.picture.map { try ImageFile(Path.join(folder, $0), limits: limits) }
  }

  /// Replaces the baseline whole or not at all.
  func write(_ capture: CapturedSnapshot) throws {
    let staging = Disk.temporaryPath(in: Path.parent(of: folder))
    defer { try? Disk.remove(staging) }
    var frames = capture.manifest.frames.enumerated().filter { $1.picture != nil }.makeIterator()
    try OrderedPipeline.run(threads: min(capture.threads, capture.manifest.keyIndices.count)) {
      frames.next()
    } transform: { key, _ in
      (name: key.element.picture ?? "", png: try PNGEncoder(compression: .small).encode(capture.picture(key.offset)))
    } deliver: {
      try Disk.write($0.png, to: Path.join(staging, $0.name))
    }
    try Disk.write(capture.manifest.bytes, to: Path.join(staging, Self.manifestName))
    if Disk.exchange(staging, folder) { return }
    try remove()
    try Disk.move(staging, to: folder)
  }

  func remove() throws { try Disk.remove(folder) }
}
