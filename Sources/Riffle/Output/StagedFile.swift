import Glibc
import RiffleCodecs

/// A file that is being written under a hidden name. Dropped before ``commit()``, it leaves nothing behind.
package final class StagedFile: OutputFile {
  private(set) var size = 0
  private let destination: String
  private let staging: String
  private let checkBeforeCommit: () throws -> Void
  private let file: FileDescriptor

  init(destination: String, checkBeforeCommit: @escaping () throws -> Void) throws {
    self.destination = destination
    self.checkBeforeCommit = checkBeforeCommit
    try Disk.makeFolder(Path.parent(of: destination))
    staging = Disk.stagingPath(in: Path.parent(of: destination))
    file = try FileDescriptor(writing: staging, shownAs: destination)
  }

  deinit { unlink(staging) }

  package func write(_ bytes: [UInt8], at offset: Int) throws {
    try file.seek(to: offset)
    try file.write(bytes)
  }

  package func finish(size: Int) throws {
    try file.truncate(to: size)
    self.size = size
  }

  func commit() throws {
    try checkBeforeCommit()
    try Disk.move(staging, to: destination)
  }
}
