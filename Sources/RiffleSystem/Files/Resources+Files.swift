import RiffleCore
import Synchronization

extension Resources {
  /// What one render reads through.
  package func source(cancellation: Cancellation = Cancellation()) -> any FileSource {
    guard let imageLoader else { return ResourceFiles(resources: self) }
    let images = RemoteImages { url in
      do {
        return (try cancellation.wait { try await imageLoader(url) }, life: .infinity)
      } catch {
        try cancellation.check()
        throw RiffleError.input("cannot fetch \(url.quoted): \(error)")
      }
    }
    return images.over(ResourceFiles(resources: self))
  }
}

private struct ResourceFiles: FileSource {
  let resources: Resources
  private var disk: DiskFiles? { resources.readsDisk ? DiskFiles() : nil }

  func open(_ path: String) throws -> any ByteStream {
    if let file = resources.files[name(of: path)] { return MemoryStream(file.bytes) }
    if let disk, !Path.isRemote(path) { return try disk.open(path) }
    throw RiffleError.input(
      "\(name(of: path).quoted) is not among the scene's resources",
      remedy: Path.isRemote(path) ? "set their `imageLoader`" : "add it, or set `readsDisk`")
  }

  func files(under path: String) throws -> [String]? {
    try MemoryFiles(pairs: resources.files.keys.map { ($0, []) }).files(under: name(of: path))
      ?? disk?.files(under: path)
  }

  func version(of path: String) -> String? {
    guard let file = resources.files[name(of: path)] else { return disk?.version(of: path) }
    return file.digest.withLock { digest in
      digest = digest ?? Digest.sha256(file.bytes)
      return digest
    }
  }

  /// The path as the scene spells it, before its folder was put in front.
  private func name(of path: String) -> String {
    let prefix = Path.join(resources.folder, "").utf8
    return path.utf8.starts(with: prefix) ? String(decoding: path.utf8.dropFirst(prefix.count), as: UTF8.self) : path
  }
}
