import FoundationEssentials

/// Writes outputs into a folder, each under a hidden name first.
package struct DiskSink: OutputSink {
  private final class StagedFrames: FrameFolder {
    let destination: String
    let staging: String

    init(destination: String) throws {
      self.destination = destination
      // A folder that is there already may be a mount of its own, and files cannot be renamed across mounts.
      staging = Disk.stagingPath(in: Disk.isFolder(destination) ? destination : Path.parent(of: destination))
      try Disk.makeFolder(staging)
    }

    deinit { try? Disk.remove(staging) }

    func write(_ bytes: [UInt8], named name: String) throws {
      try FileDescriptor(writing: Path.join(staging, name), shownAs: Path.join(destination, name)).write(bytes)
    }

    func commit() throws { try DiskSink.publishFrames(from: staging, to: destination, durably: false) }
  }

  private let folder: String
  private let isInput: @Sendable (_ path: String) throws -> Bool

  /// A file that `isInput` is never replaced.
  package init(folder: String, isInput: @escaping @Sendable (_ path: String) throws -> Bool = { _ in false }) {
    self.folder = folder
    self.isInput = isInput
  }

  package func write(_ bytes: [UInt8], named name: String) throws {
    let path = Path.join(folder, name)
    try refuseInput(at: path)
    switch Disk.status(of: path) {
    case let status? where status.isFolder:
      throw RiffleError.input(
        "cannot write \(path.quoted): a folder is there", remedy: "choose another place with \(option: "output")")
    case let status? where !status.isRegularFile:
      // A device or a pipe, such as /dev/null, is written to and never replaced.
      try FileDescriptor(writing: path).write(bytes)
    default:
      try Disk.write(bytes, to: path)
    }
  }

  package func stagedFile(named name: String) throws -> StagedFile? {
    let path = Path.join(folder, name)
    guard Disk.status(of: path)?.isRegularFile != false else { return nil }
    return try StagedFile(destination: path) { try refuseInput(at: path) }
  }

  package func frameFolder(named name: String) throws -> any FrameFolder {
    let path = Path.join(folder, name)
    guard Disk.isFolder(path) || !Disk.exists(path) else {
      throw RiffleError.input(
        "cannot write frames to \(path.quoted): a file is there", remedy: "name a folder with \(option: "output")")
    }
    return try StagedFrames(destination: path)
  }

  /// Nobody named the map of a sheet, so nobody expects `card.png` to replace `card.json`. Only a map that Riffle wrote
  /// is replaced.
  package func checkPlace(ofMap name: String) throws {
    struct Map: Decodable { var version, columns, rows, frameWidth, frameHeight: Int }
    let path = Path.join(folder, name)
    guard Disk.status(of: path)?.isRegularFile == true, let bytes = try? Disk.read(path),
      (try? JSONDecoder().decode(Map.self, from: Data(bytes))) == nil
    else { return }
    throw RiffleError.input(
      "the sheet's map would replace \(path.quoted), which is not a map",
      remedy: "give the sheet another name with \(option: "output")")
  }

  func refuseInput(at path: String) throws {
    guard try isInput(path) else { return }
    throw RiffleError.input(
      "\(path.quoted) is one of the scene's own files", remedy: "choose another place with \(option: "output")")
  }
}
