internal import CPlatform
import Glibc

/// Another process of this program, joined to this one by a channel. It ends when it is dropped, or when this one does.
package final class ChildProcess {
  package let channel: Channel
  /// Nil once it has been waited for, when the number may be someone else's.
  private var id: pid_t?

  /// Starts the running program again, with one argument. Its output is thrown away.
  package init(selfWith argument: String) throws {
    var (id, socket) = (pid_t(), Int32())
    let code = riffle_spawn_self(argument, &id, &socket)
    guard code == 0 else { throw RiffleError.posix("start a process", code: code) }
    self.id = id
    channel = Channel(owning: socket)
  }

  deinit {
    if let id { kill(id, SIGKILL) }
    waitForEnd()
  }

  /// Waits for the process to end, and returns the signal that ended it, or else 0.
  @discardableResult
  package func waitForEnd() -> Int32 {
    guard let id = id.take() else { return 0 }
    var status = Int32()
    while waitpid(id, &status, 0) < 0, errno == EINTR {}
    return status & 0x7F
  }

  /// The child's end of the channel. From here on the child leaves stopping to its parent, and never outlives it.
  package static func channelToParent() -> Channel {
    // A terminal or a service manager signals the whole group, while the parent may yet want its answer.
    for number in [SIGINT, SIGTERM, SIGHUP] { signal(number, SIG_IGN) }
    // Swift's own crash handler would spend long on a report that nobody reads.
    for number in [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP] { signal(number, SIG_DFL) }
    let channel = Channel(owning: STDIN_FILENO)
    _ = try? WorkerThread {
      channel.waitUntilClosed()
      _exit(0)
    }
    return channel
  }

  /// Makes allocations fail beyond `bytes` in all. A crash then leaves no core file.
  package static func limitOwnMemory(to bytes: Int) { riffle_limit_memory(bytes) }
}
