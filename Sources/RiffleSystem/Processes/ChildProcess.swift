internal import CPlatform
import Glibc
import RiffleCore

/// Another process of this program, joined to this one by a channel. It ends when it is dropped, or when this one does.
package final class ChildProcess {
  private static let crashSignals = [SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP]

  package let channel: Channel
  /// Nil once it has been waited for, when the number may be someone else's.
  private var id: pid_t?

  /// Starts the running program again, with one argument. Its output is thrown away.
  package init(selfWith argument: String) throws {
    var (id, socket) = (pid_t(), Int32())
    let code = riffle_spawn_self(argument, &id, &socket)
    guard code != ENOENT else {
      throw RiffleError.system("cannot start a process to draw SVG in: /proc is not mounted", remedy: "mount it")
    }
    guard code == 0 else { throw RiffleError.posix("start a process", code: code) }
    self.id = id
    channel = Channel(owning: socket)
  }

  deinit {
    if let id { kill(id, SIGKILL) }
    _ = waitForCrash()
  }

  /// Waits for the process to end, and tells whether a fault of its own ended it.
  package func waitForCrash() -> Bool {
    guard let id = id.take() else { return false }
    var status = Int32()
    while waitpid(id, &status, 0) < 0, errno == EINTR {}
    return Self.crashSignals.contains(status & 0x7F)
  }

  /// The child's end of the channel. From here on the child never outlives its parent. `name` is what `ps` shows.
  package static func channelToParent(showingAs name: String) -> Channel {
    try? FileDescriptor(writing: "/proc/self/comm").write(Array(name.utf8))
    // Swift's own crash handler would spend long on a report that nobody reads.
    for number in crashSignals { signal(number, SIG_DFL) }
    let channel = Channel(owning: STDIN_FILENO)
    _ = try? WorkerThread {
      channel.waitUntilClosed()
      _exit(0)
    }
    return channel
  }

  /// Makes allocations fail beyond `bytes` in all. A crash then leaves no core file.
  package static func limitOwnMemory(to bytes: Int) { riffle_limit_memory(bytes) }

  /// Hands freed memory back to the system, before a wait that may be long.
  package static func returnFreedMemory() { riffle_return_freed_memory() }
}
