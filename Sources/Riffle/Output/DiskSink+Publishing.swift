extension DiskSink {
  /// Lists the frames that a folder may hold while they are being replaced one by one, in case that is cut short.
  private static let journalName = ".riffle-frames"

  /// Puts a finished folder of frames in place, only by renaming. It fails if `staged` is gone.
  ///
  /// Earlier frames go. Files that Riffle did not write stay, and one that is in the way is an error.
  package static func publishFrames(from staged: String, to folder: String, durably: Bool) throws {
    let fresh = try Disk.entries(of: staged)
    if durably { try Disk.synchronize(staged) }
    if Disk.exists(folder) {
      try replaceFrames(in: folder, with: fresh, from: staged)
      if durably { try Disk.synchronize(folder) }
    } else {
      try Disk.makeFolder(Path.parent(of: folder))
      try Disk.move(staged, to: folder)
    }
    if durably { try Disk.synchronize(Path.parent(of: folder)) }
  }

  private static func replaceFrames(in folder: String, with fresh: [String], from staged: String) throws {
    let own = ownFiles(in: folder)
    let foreign = Set(try Disk.entries(of: folder)).subtracting(own).subtracting([Path.name(of: staged), journalName])
    if let name = fresh.first(where: foreign.contains) {
      throw RiffleError.input(
        "\(Path.join(folder, name).quoted) is in the way, and no frame manifest says that Riffle wrote it",
        remedy: "move it, or choose another folder with \(option: "output")")
    }
    var staged = staged
    defer { try? Disk.remove(staged) }
    if foreign.isEmpty, !own.isEmpty, canSwap(folder) {
      let beside = Disk.temporaryPath(in: Path.parent(of: folder))
      if Path.parent(of: staged) == folder, (try? Disk.move(staged, to: beside)) != nil { staged = beside }
      if Disk.exchange(staged, folder) { return }
    }
    let journal = Path.join(folder, journalName)
    try Disk.write(Array(own.union(fresh).sorted().joined(separator: "\n").utf8), to: journal)
    // The manifest sorts last, so it never names a frame that is not there yet.
    for name in fresh { try Disk.move(Path.join(staged, name), to: Path.join(folder, name)) }
    for name in own.subtracting(fresh) where !Disk.isFolder(Path.join(folder, name)) {
      try Disk.remove(Path.join(folder, name))
    }
    try Disk.remove(journal)
  }

  /// Swapping would replace a link with a folder, or take the current folder from under the shell.
  private static func canSwap(_ folder: String) -> Bool {
    Disk.status(of: folder, followingLinks: false)?.isLink == false && Path.resolved(folder) != Path.current
  }

  private static func ownFiles(in folder: String) -> Set<String> {
    let journal = (try? Disk.read(Path.join(folder, journalName))) ?? []
    let unfinished = String(decoding: journal, as: UTF8.self).split(separator: "\n").map(String.init)
    let listed = (try? Disk.read(Path.join(folder, FrameManifest.name))).flatMap(FrameManifest.files) ?? []
    return Set((unfinished + listed).filter { $0 == FrameManifest.name || FrameManifest.isFrameName($0) })
  }
}
