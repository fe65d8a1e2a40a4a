import Glibc
import Riffle

/// Results in a folder, published by renaming.
struct FolderPlace: ResultPlace {
  let folder: String

  func write(_ bytes: [UInt8], named name: String, in staging: String) throws {
    let path = Path.join(Path.join(folder, staging), name)
    try makeDurably(folder)
    try Disk.makeFolder(Path.parent(of: path))
    let file = try FileDescriptor(writing: path, shownAs: Path.join(folder, name))
    try file.write(bytes)
    try file.synchronize()
  }

  func publish(files: [String], frameFolders: [String: [String]], from staging: String) throws {
    let staging = Path.join(folder, staging)
    var changed: Set = [folder]
    func destination(of name: String) throws -> String {
      let path = Path.join(folder, name)
      if changed.insert(Path.parent(of: path)).inserted { try makeDurably(Path.parent(of: path)) }
      return path
    }
    for name in files {
      let path = try destination(of: name)
      guard Disk.status(of: path)?.isRegularFile ?? true else {
        throw RiffleError.input("cannot write \(path.quoted): it is not a file", remedy: "move it away, and retry")
      }
      try Disk.move(Path.join(staging, name), to: path)
    }
    for name in frameFolders.keys {
      try DiskSink.publishFrames(from: Path.join(staging, name), to: destination(of: name), durably: true)
    }
    for path in changed { try Disk.synchronize(path) }
  }

  func discard(_ staging: String) throws {
    let (path, discarded) = (Path.join(folder, staging), Path.join(folder, staging + ".old"))
    guard rmdir(path) != 0 else { return }
    // Renaming takes it away in one step. Removing it where it is would let its owner publish half a folder of frames.
    try? Disk.remove(discarded)
    if rename(path, discarded) != 0, case let code = errno, Disk.exists(path) {
      throw RiffleError.posix("remove \(path.quoted)", code: code)
    }
    try? Disk.remove(discarded)
  }

  func removal(ofFolder name: String) throws -> FolderRemoval? {
    let path = Path.join(folder, name)
    for place in [folder, path] where access(place, W_OK | X_OK) != 0 {
      if errno == ENOENT { return nil }
      var error = RiffleError.posix("remove \(path.quoted)")
      error.diagnostics[0].remedy = "run as the server's user, or add \(option: "keep-results")"
      throw error
    }
    return { try Disk.remove(path) }
  }

  func read(_ file: ResultFile) throws -> [UInt8] { try Disk.read(Path.join(folder, file.name)) }

  /// Makes a folder whose own name will outlast a power cut.
  private func makeDurably(_ path: String) throws {
    guard !Disk.isFolder(path), case let parent = Path.parent(of: path), parent != path else { return }
    try makeDurably(parent)
    try Disk.makeFolder(path)
    try Disk.synchronize(parent)
  }
}
