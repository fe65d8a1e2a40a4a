import RiffleCore
import RiffleSystem

/// The files under one folder, by paths relative to it, and nothing else. Hidden files count as outside.
struct FencedFiles: FileSource {
  /// Nil if no file may be read.
  let folder: String?

  func open(_ path: String) throws -> any ByteStream {
    guard let real = resolve(path), Disk.status(of: real)?.isRegularFile == true,
      let file = try? FileDescriptor(reading: real)
    else {
      // One answer for all, so that it tells nothing of what lies outside.
      throw RiffleError.input(
        "cannot read \(path.quoted): no such file in the server's templates folder",
        remedy: folder == nil
          ? "start the server with --templates DIR, or put the image in a data: URI"
          : "use a relative path that stays inside the folder, or put the image in a data: URI")
    }
    return file
  }

  func files(under path: String) throws -> [String]? {
    guard let real = resolve(path), Disk.isFolder(real) else { return nil }
    return (try? Disk.files(under: real))?.filter { resolve(Path.join(path, $0)) != nil }
  }

  func version(of path: String) -> String? { resolve(path).flatMap { Disk.status(of: $0)?.version } }

  /// The real path, if it is inside. The folder is looked up afresh, since a deployment may be a link that is swapped.
  private func resolve(_ path: String) -> String? {
    guard let folder, !Path.isAbsolute(path) else { return nil }
    var depth = 0
    for part in Path.components(of: path) where part != "." {
      depth += part == ".." ? -1 : 1
      if depth < 0 || part != ".." && part.utf8.first == UInt8(ascii: ".") { return nil }
    }
    guard let root = Path.resolved(folder), let real = Path.resolved(Path.join(root, path)) else { return nil }
    return real == root || real.utf8.starts(with: Path.join(root, "").utf8) ? real : nil
  }
}
