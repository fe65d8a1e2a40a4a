import RiffleSystem

/// The files of one attempt, on their way to a place.
final class StagingArea: Sendable {
  private struct Contents {
    var files: [ResultFile] = []
    var frameFolders: [String: [ResultFile]] = [:]
  }

  private let place: any ResultPlace
  private let name: String
  private let contents = Monitor(Contents())

  /// Fences off every earlier attempt at the same chunk.
  init(for lease: Lease, in place: any ResultPlace) throws {
    self.place = place
    name = lease.staging
    for staging in lease.earlierStagingAreas { try place.discard(staging) }
  }

  func write(_ bytes: [UInt8], named file: String) throws {
    let written = try writeFrame(bytes, named: file)
    contents.update { $0.files.append(written) }
  }

  /// Writes a file that is only published if it is then given to `keep`.
  func writeFrame(_ bytes: [UInt8], named file: String) throws -> ResultFile {
    try place.write(bytes, named: file, in: name)
    return ResultFile(name: file, bytes: bytes.count, sha256: Digest.sha256(bytes))
  }

  func keep(_ frames: [ResultFile], asFolder folder: String) { contents.update { $0.frameFolders[folder] = frames } }

  /// Call this only after seeing that the lease is still held.
  func publish() throws -> [ResultFile] {
    let contents = contents.value
    let all = (contents.files + contents.frameFolders.values.joined()).sorted { $0.name < $1.name }
    guard !all.isEmpty else { return [] }
    try place.publish(
      files: contents.files.map(\.name),
      frameFolders: contents.frameFolders.mapValues { $0.map { Path.name(of: $0.name) } }, from: name)
    return all
  }

  func discard() { try? place.discard(name) }
}
