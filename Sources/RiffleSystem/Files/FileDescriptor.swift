import Glibc
import RiffleCore

/// Bytes that are read from the start, a piece at a time.
package protocol ByteStream: AnyObject {
  /// Up to `count` more bytes. Empty at the end.
  func read(upTo count: Int) throws -> [UInt8]
}

extension ByteStream {
  /// All that is left. `checkSize` is told the size as it grows, and throws to stop the reading.
  package func readAll(checkSize: (Int) throws -> Void = { _ in }) throws -> [UInt8] {
    var bytes: [UInt8] = []
    while case let piece = try read(upTo: max(1 << 16, min(bytes.count, 1 << 22))), !piece.isEmpty {
      try checkSize(bytes.count + piece.count)
      bytes += piece
    }
    return bytes
  }
}

/// A stream over bytes in memory.
package final class MemoryStream: ByteStream {
  private var rest: ArraySlice<UInt8>

  package init(_ bytes: [UInt8]) { rest = bytes[...] }

  package func read(upTo count: Int) -> [UInt8] {
    defer { rest = rest.dropFirst(count) }
    return Array(rest.prefix(count))
  }
}

/// An open file, closed when the last reference goes.
package final class FileDescriptor: ByteStream, Sendable {
  private let number: Int32
  private let name: String

  package static let standardInput = FileDescriptor(number: 0, name: "standard input")
  package static let standardOutput = FileDescriptor(number: 1, name: "standard output")
  package static let standardError = FileDescriptor(number: 2, name: "standard error")

  private init(number: Int32, name: String) {
    self.number = number
    self.name = name
  }

  /// Opens a file that the user named, so a failure counts as bad input.
  package convenience init(reading path: String) throws {
    let number = path.utf8.contains(0) ? -1 : open(path, O_RDONLY | O_CLOEXEC)
    guard number >= 0 else {
      let code = path.utf8.contains(0) ? ENOENT : errno
      throw RiffleError.posix("read \(path.quoted)", code: code, kind: Self.blame(code))
    }
    self.init(number: number, name: path.quoted)
  }

  /// Creates or empties a file. `name` is the path that errors show, if not `path`.
  package convenience init(writing path: String, shownAs name: String? = nil) throws {
    let name = (name ?? path).quoted
    let number = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o666)
    guard number >= 0 else { throw RiffleError.posix("write \(name)") }
    self.init(number: number, name: name)
  }

  deinit { close(number) }

  package var isTerminal: Bool { isatty(number) == 1 }

  package func read(upTo count: Int) throws -> [UInt8] {
    try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
      filled = try retrying("read") { Glibc.read(number, buffer.baseAddress, count) }
    }
  }

  package func write(_ bytes: [UInt8]) throws {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = try retrying("write") { rest.withUnsafeBytes { Glibc.write(number, $0.baseAddress, $0.count) } }
      rest = rest.dropFirst(count)
    }
  }

  package func seek(to offset: Int) throws { _ = try retrying("write") { lseek(number, offset, SEEK_SET) } }
  package func truncate(to size: Int) throws { _ = try retrying("write") { Int(ftruncate(number, size)) } }

  /// Returns once what was written is on the disk.
  package func synchronize() throws { _ = try retrying("write") { Int(fsync(number)) } }

  private func retrying(_ verb: String, _ call: () -> Int) throws -> Int {
    while true {
      let result = call()
      let code = errno
      if result >= 0 { return result }
      if code != EINTR { throw RiffleError.posix("\(verb) \(name)", code: code, kind: Self.blame(code)) }
    }
  }

  private static func blame(_ code: Int32) -> RiffleError.Kind {
    [ENOENT, ENOTDIR, EISDIR, EACCES, ELOOP, ENAMETOOLONG, ENXIO].contains(code) ? .input : .system
  }
}
