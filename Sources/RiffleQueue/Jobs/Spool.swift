import Glibc
import RiffleCore
import RiffleSystem

/// Holds files by hash between reading them and storing them: in memory, and past a budget in a temporary folder.
final class Spool: Sendable {
  private struct State {
    var inMemory: [String: [UInt8]] = [:]
    var bytesInMemory = 0
    var hashesByVersion: [String: String] = [:]
  }

  private let state = Monitor(State())
  private let budget: Int
  private let folder = Disk.temporaryPath(in: Environment["TMPDIR"] ?? "/tmp")

  init(budget: Int = 64 << 20) { self.budget = budget }

  deinit { try? Disk.remove(folder) }

  /// Keeps what `read` gives and returns its hash. A `version` that was seen before is not read again.
  func keep(version: String? = nil, _ read: () throws -> [UInt8]) throws -> String {
    if let version, let hash = state.update({ $0.hashesByVersion[version] }) { return hash }
    let bytes = try read()
    let hash = Digest.sha256(bytes)
    try state.update { state in
      if state.inMemory[hash] == nil, state.bytesInMemory + bytes.count > budget {
        if mkdir(folder, 0o700) == 0 { Disk.removeAbandonedWork(in: Path.parent(of: folder)) }
        try Disk.write(bytes, to: Path.join(folder, hash))
      } else if state.inMemory.updateValue(bytes, forKey: hash) == nil {
        state.bytesInMemory += bytes.count
      }
      if let version { state.hashesByVersion[version] = hash }
    }
    return hash
  }

  func bytes(of hash: String) throws -> [UInt8] {
    try state.update { $0.inMemory[hash] } ?? Disk.read(Path.join(folder, hash))
  }
}
