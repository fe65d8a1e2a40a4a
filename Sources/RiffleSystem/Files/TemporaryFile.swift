import Glibc
import RiffleCore

/// A file with no name in the temporary folder, for libraries that want a path. It goes when this does, or the process.
package final class TemporaryFile {
  private let descriptor: Int32

  /// What it can be opened by, from this process.
  package var path: String { "/proc/self/fd/\(descriptor)" }

  package init() throws {
    let name = Disk.temporaryPath(in: Environment["TMPDIR"] ?? "/tmp")
    descriptor = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
    guard descriptor >= 0 else { throw RiffleError.posix("make a temporary file in \(Path.parent(of: name).quoted)") }
    unlink(name)
  }

  deinit { close(descriptor) }

  /// Hands all that is in it to `body`, a piece at a time.
  package func read(_ body: ([UInt8]) throws -> Void) throws {
    let file = try FileDescriptor(reading: path)
    while case let piece = try file.read(upTo: 1 << 20), !piece.isEmpty { try body(piece) }
  }
}
