internal import CPlatform
import Glibc
import RiffleCore

/// The file system, with errors that name the path and the cause.
package enum Disk {
  /// What is at a path.
  package struct Status: Sendable, Hashable {
    package var isFolder: Bool
    package var isRegularFile: Bool
    package var isLink: Bool
    package var isPipe: Bool
    package var size: Int
    /// Changes whenever the file is written or replaced.
    package var version: String
  }

  /// Nil if nothing is there.
  package static func status(of path: String, followingLinks: Bool = true) -> Status? {
    var info = stat()
    guard !path.utf8.contains(0), (followingLinks ? stat(path, &info) : lstat(path, &info)) == 0 else { return nil }
    let type = info.st_mode & S_IFMT
    return Status(
      isFolder: type == S_IFDIR, isRegularFile: type == S_IFREG, isLink: type == S_IFLNK, isPipe: type == S_IFIFO,
      size: Int(info.st_size),
      version: "\(info.st_dev):\(info.st_ino):\(info.st_size):\(info.st_ctim.tv_sec).\(info.st_ctim.tv_nsec)")
  }

  package static func exists(_ path: String) -> Bool { status(of: path) != nil }
  package static func isFolder(_ path: String) -> Bool { status(of: path)?.isFolder == true }

  package static func read(_ path: String) throws -> [UInt8] { try FileDescriptor(reading: path).readAll() }

  /// The names in a folder, sorted.
  package static func entries(of folder: String) throws -> [String] { try entries(of: folder) { _ in true } }

  static func entries(of folder: String, where isWanted: (String) -> Bool) throws -> [String] {
    guard let directory = opendir(folder) else { throw RiffleError.posix("list \(folder.quoted)") }
    defer { closedir(directory) }
    var names: [String] = []
    while let entry = readdir(directory) {
      let start = UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)
      let name = String(cString: start.assumingMemoryBound(to: CChar.self))
      if name != ".", name != "..", isWanted(name) { names.append(name) }
    }
    return names.sorted()
  }

  /// Every file under a folder, as sorted paths relative to it. Links to folders are not followed.
  package static func files(under folder: String) throws -> [String] {
    try entries(of: folder).flatMap { name -> [String] in
      let path = Path.join(folder, name)
      guard status(of: path, followingLinks: false)?.isFolder == true else { return isFolder(path) ? [] : [name] }
      return try files(under: path).map { "\(name)/\($0)" }
    }
  }

  /// Makes a folder and those above it.
  package static func makeFolder(_ path: String) throws {
    if isFolder(path) { return }
    if case let parent = Path.parent(of: path), parent != path { try makeFolder(parent) }
    guard mkdir(path, 0o777) != 0, case let code = errno, !isFolder(path) else { return }
    throw RiffleError.posix("make the folder \(path.quoted)", code: code)
  }

  /// Replaces a file whole or not at all, making its folder if need be.
  package static func write(_ bytes: [UInt8], to path: String) throws {
    let folder = Path.parent(of: path)
    try makeFolder(folder)
    let temporary = temporaryPath(in: folder)
    do {
      try FileDescriptor(writing: temporary, shownAs: path).write(bytes)
      try move(temporary, to: path)
    } catch {
      unlink(temporary)
      throw error
    }
  }

  /// Returns once a file, or a folder's list of names, is on the disk.
  package static func synchronize(_ path: String) throws { try FileDescriptor(reading: path).synchronize() }

  package static func move(_ path: String, to destination: String) throws {
    guard rename(path, destination) != 0, case let code = errno else { return }
    throw RiffleError.posix("write \(destination.quoted)", code: code)
  }

  /// Swaps two paths in one step. False if the file system cannot.
  package static func exchange(_ first: String, _ second: String) -> Bool { riffle_exchange_paths(first, second) == 0 }

  /// Removes a file, a link, or a folder with all that is in it. Nothing there is no error.
  package static func remove(_ path: String) throws {
    guard let status = status(of: path, followingLinks: false) else { return }
    if status.isFolder { for name in try entries(of: path) { try remove(Path.join(path, name)) } }
    guard Glibc.remove(path) != 0, case let code = errno, code != ENOENT else { return }
    throw RiffleError.posix("remove \(path.quoted)", code: code)
  }
}
