internal import CGLib
import Glibc
import RiffleCore

/// An installed program that is fed on its standard input, and whose output is read once it has ended.
///
/// Its standard output is a temporary file with no name, so it can seek there and leaves nothing behind. Dropping this
/// object ends the program.
package final class FilterProgram {
  /// The path by which the program can open its own standard output.
  package static let outputPath = "/proc/self/fd/1"

  private final class Descriptor {
    let number: Int32

    init(_ number: Int32) { self.number = number }

    deinit { close(number) }

    static func temporaryFile() throws -> Descriptor {
      var path = Array((String(cString: g_get_tmp_dir()) + "/riffle-XXXXXX").utf8CString)
      let number = g_mkstemp_full(&path, O_RDWR | O_CLOEXEC, 0o600)
      guard number >= 0 else { throw RiffleError.posix("make a temporary file") }
      unlink(path)
      return Descriptor(number)
    }

    func read(upTo count: Int, at offset: Int) throws -> [UInt8] {
      try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
        let done = pread(number, buffer.baseAddress, count, offset)
        guard done >= 0 else { throw RiffleError.posix("read a temporary file") }
        filled = done
      }
    }
  }

  private let name: String
  private let cancellation: Cancellation
  private let input: Descriptor
  private let output: Descriptor
  private let messages: Descriptor
  /// Nil once it has been waited for, when the number may be someone else's.
  private var id: pid_t?

  /// Starts the program that `PATH` has under `name`. Nil if there is none.
  package init?(_ name: String, arguments: [String], cancellation: Cancellation) throws {
    (self.name, self.cancellation) = (name, cancellation)
    (output, messages) = (try .temporaryFile(), try .temporaryFile())
    // Unlike a pipe, a socket can be written to with no risk of SIGPIPE.
    var ends: [Int32] = [0, 0]
    guard socketpair(AF_UNIX, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0, &ends) == 0 else {
      throw RiffleError.posix("start \(name)")
    }
    input = Descriptor(ends[0])
    defer { close(ends[1]) }
    guard let id = try Self.spawn([name] + arguments, files: [ends[1], output.number, messages.number]) else {
      return nil
    }
    self.id = id
  }

  deinit {
    guard let id else { return }
    kill(id, SIGKILL)
    while waitpid(id, nil, 0) < 0, errno == EINTR {}
  }

  /// Waits until the program has taken all of `values`.
  package func write(_ values: [some BitwiseCopyable]) throws {
    try values.withUnsafeBytes { bytes in
      var done = 0
      while let start = bytes.baseAddress, done < bytes.count {
        try wait(for: POLLOUT)
        let count = send(input.number, start + done, bytes.count - done, Int32(MSG_NOSIGNAL) | Int32(MSG_DONTWAIT))
        if count < 0, errno != EINTR, errno != EAGAIN {
          try finish()
          throw RiffleError.system("\(name) ended before it had read all of its input")
        }
        done += max(0, count)
      }
    }
  }

  /// Ends the input and waits for the program to end. If it failed, the error quotes it.
  package func finish() throws {
    guard let running = id else { return }
    shutdown(input.number, Int32(SHUT_WR))
    try wait(for: 0)
    var status = Int32()
    while waitpid(running, &status, 0) < 0, errno == EINTR {}
    id = nil
    guard status != 0 else { return }
    let said = String(decoding: try messages.read(upTo: 400, at: 0), as: UTF8.self).split(separator: "\n").first
    let ending = status & 0x7F == 0 ? "exit status \(status >> 8)" : "signal \(status & 0x7F)"
    throw RiffleError.system("\(name) failed with \(ending)" + (said.map { ": \(String($0))" } ?? ""))
  }

  /// A piece of what the program wrote. Empty past the end.
  package func readOutput(at offset: Int) throws -> [UInt8] { try output.read(upTo: 1 << 20, at: offset) }

  /// The program's end of the socket closes when it ends, and that ends any wait.
  private func wait(for events: Int32) throws {
    var request = pollfd(fd: input.number, events: Int16(events), revents: 0)
    repeat { try cancellation.check() } while poll(&request, 1, 20) <= 0
  }

  /// `files` become the standard input, output and error, and no other file stays open. Nil if there is no such program.
  private static func spawn(_ command: [String], files: [Int32]) throws -> pid_t? {
    var arguments = command.map { strdup($0) } + [nil]
    defer { for argument in arguments { free(argument) } }
    let flags = GSpawnFlags(rawValue: G_SPAWN_SEARCH_PATH.rawValue | G_SPAWN_DO_NOT_REAP_CHILD.rawValue)
    // A terminal or a service manager signals the whole group, while a worker may yet want to finish its job.
    let ignoreStops: GSpawnChildSetupFunc = { _ in
      var stops = sigset_t()
      sigaddset(&stops, SIGHUP)
      sigaddset(&stops, SIGINT)
      sigaddset(&stops, SIGTERM)
      sigprocmask(SIG_SETMASK, &stops, nil)
    }
    var id = pid_t()
    var error: UnsafeMutablePointer<GError>?
    g_spawn_async_with_fds(nil, &arguments, nil, flags, ignoreStops, nil, &id, files[0], files[1], files[2], &error)
    guard let error else { return id }
    defer { g_error_free(error) }
    if error.pointee.code == G_SPAWN_ERROR_NOENT.rawValue { return nil }
    throw RiffleError.system("cannot start \(command[0]): \(String(cString: error.pointee.message))")
  }
}
