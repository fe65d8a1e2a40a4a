/// Writes outputs into a folder, each under a hidden name first.
package struct DiskSink: OutputSink {
  private final class StagedFrames: FrameFolder {
    let destination: String
    let staging: String
    let durably: Bool

    init(destination: String, durably: Bool) throws {
      self.destination = destination
      self.durably = durably
      // A folder that is there already may be a mount of its own, and files cannot be renamed across mounts.
      staging = Disk.temporaryPath(in: Disk.isFolder(destination) ? destination : Path.parent(of: destination))
      try Disk.makeFolder(staging)
    }

    deinit { try? Disk.remove(staging) }

    func write(_ bytes: [UInt8], named name: String) throws {
      let file = try FileDescriptor(writing: Path.join(staging, name), shownAs: Path.join(destination, name))
      try file.write(bytes)
      if durably { try file.synchronize() }
    }

    func commit() throws { try DiskSink.publishFrames(from: staging, to: destination, durably: durably) }
  }

  private let folder: String
  private let durably: Bool

  /// `durably` waits for the disk before an output counts as written.
  package init(folder: String, durably: Bool = false) {
    self.folder = folder
    self.durably = durably
  }

  package func write(_ bytes: [UInt8], named name: String) throws {
    let path = Path.join(folder, name)
    switch Disk.status(of: path) {
    case let status? where status.isFolder:
      throw RiffleError.input("cannot write \(path.quoted): a folder is there", remedy: "choose another place with -o")
    case let status? where !status.isRegularFile:
      // A device or a pipe, such as /dev/null, is written to and never replaced.
      try FileDescriptor(writing: path).write(bytes)
    default:
      try Disk.write(bytes, to: path, durably: durably)
    }
  }

  package func stagedFile(named name: String) throws -> StagedFile? {
    let path = Path.join(folder, name)
    return Disk.status(of: path)?.isRegularFile == false ? nil : try StagedFile(destination: path, durably: durably)
  }

  package func frameFolder(named name: String) throws -> any FrameFolder {
    let path = Path.join(folder, name)
    guard Disk.isFolder(path) || !Disk.exists(path) else {
      throw RiffleError.input("cannot write frames to \(path.quoted): a file is there", remedy: "name a folder with -o")
    }
    return try StagedFrames(destination: path, durably: durably)
  }
}
