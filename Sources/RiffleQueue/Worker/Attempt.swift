import RiffleCore
import RiffleSystem
import Synchronization

/// A chunk in a worker's hands.
final class Attempt: Sendable {
  let lease: Lease
  /// How many threads it may draw with.
  let threads: Int
  let cancellation: Cancellation
  private let start = MonotonicClock.now
  private let fraction = Atomic(0.0)
  private let hasEnded = Atomic(false)

  init(_ lease: Lease, threads: Int) {
    self.lease = lease
    self.threads = threads
    cancellation = Cancellation(timeLimit: lease.timeLimit)
  }

  var seconds: Double { MonotonicClock.now - start }

  /// From 0 to 1.
  var progress: Double {
    get { fraction.load(ordering: .relaxed) }
    set { fraction.store(newValue, ordering: .relaxed) }
  }

  /// True for the first caller only, who must then record the outcome: its own thread, or the one that gives it up.
  func end() -> Bool { !hasEnded.exchange(true, ordering: .acquiringAndReleasing) }
}
