import RiffleCodecs
import RiffleCore
import RiffleRaster
import RiffleSystem

/// What the pixels depend on besides the scene.
enum Provenance {
  static let libraries = RasterLibraries.versions.merging(CodecLibraries.versions) { first, _ in first }
    .merging(["Riffle": riffleVersion]) { first, _ in first }

  private static let known = Monitor(LRUCache<[String], Manifest.Font>(budget: 256))

  /// `used` has the family for each font file.
  static func fonts(_ used: [String: String], files: any FileSource) throws -> [Manifest.Font] {
    try used.map { try font(at: $0.key, family: $0.value, files: files) }.sorted {
      ($0.file, $0.hash) < ($1.file, $1.hash)
    }
  }

  private static func font(at path: String, family: String, files: any FileSource) throws -> Manifest.Font {
    // A fenced source does not reach the installed fonts.
    let source = files.version(of: path) == nil ? DiskFiles() : files
    let key = source.version(of: path).map { [path, family, $0] }
    if let key, let font = known.update({ $0.value(for: key) }) { return font }
    let bytes = try source.open(path).readAll()
    let font = Manifest.Font(
      family: family, file: Path.name(of: path), version: revision(of: bytes), hash: checksum(of: bytes))
    if let key { known.update { $0.insert(font, for: key) } }
    return font
  }

  /// The `fontRevision` in the `head` table of a TrueType or OpenType file, or of the first font in a collection.
  private static func revision(of font: [UInt8]) -> String? {
    guard !font.starts(with: "wOF".utf8) else { return nil }
    let start = font.starts(with: "ttcf".utf8) ? font.number(at: 12, size: 4) : 0
    let records = (0..<font.number(at: start + 4, size: 2)).lazy.map { start + 12 + 16 * $0 }
    guard let head = records.first(where: { font.dropFirst($0).starts(with: "head".utf8) }) else { return nil }
    return (Double(font.number(at: font.number(at: head + 8, size: 4) + 4, size: 4)) / 65_536).stored.plain
  }
}
