import Glibc
import RiffleCore
import RiffleSystem

/// How a worker goes about its work.
package struct WorkerOptions: Sendable {
  /// The seconds that a lease may last.
  package static let leases = 0.1...86_400

  /// How many chunks it runs at once.
  package var slots = WorkerThread.coreCount
  /// The seconds after its last heartbeat at which its work is given to another.
  package var lease = 15.0
  /// Whether it stops once no job is queued or running.
  package var drains = false
  /// The seconds that work in hand gets to finish once the worker is told to stop. After that it is handed back.
  package var grace = 5.0
  /// The seconds before a second attempt after a system fault. Each later wait is four times as long, up to 5 minutes.
  package var backOff = 1.0
  /// The seconds between looks at the queue when nothing announces work.
  var idlePoll = 10.0
  /// The seconds that work gets to notice that it should stop, before its thread is given up.
  var cancellationGrace = 2.0
  /// The worker's name in `show`.
  package var name = Self.processName

  package init() {}

  var heartbeat: Double { min(lease / 4, 0.5) }

  func delay(after attempt: Int) -> Double { min(300, backOff * pow(4, Double(attempt - 1))) }

  func validate() throws {
    guard (1...1024).contains(slots) else { throw RiffleError.input("a worker runs from 1 to 1,024 jobs at once") }
    guard Self.leases.contains(lease) else { throw RiffleError.input("a lease must last from 0.1 to 86,400 s") }
  }

  private static var processName: String {
    var host = [UInt8](repeating: 0, count: 256)
    gethostname(&host, host.count - 1)
    return "\(String(decoding: host.prefix { $0 != 0 }, as: UTF8.self)):\(getpid())"
  }
}
