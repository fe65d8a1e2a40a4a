import RiffleCore
import Synchronization

/// Stops long work between its steps, on request or at a deadline.
@usableFromInline
package final class Cancellation: Sendable {
  private let isRequested = Atomic(false)
  private let timeLimit: Double?
  private let start = MonotonicClock.now

  /// `timeLimit` is in seconds from now.
  @usableFromInline
  package init(timeLimit: Double? = nil) { self.timeLimit = timeLimit }

  /// Safe to call from a signal handler.
  package func cancel() { isRequested.store(true, ordering: .relaxed) }

  package var isCancelled: Bool { isRequested.load(ordering: .relaxed) }

  /// Throws an `interrupted` error once the work should stop.
  @usableFromInline
  package func check() throws {
    if isCancelled { throw RiffleError(.interrupted, [Diagnostic(.error, "the work was cancelled")]) }
    if let timeLimit, MonotonicClock.now - start > timeLimit {
      throw RiffleError(.interrupted, [Diagnostic(.error, "the work ran past its time limit of \(timeLimit.plain) s")])
    }
  }
}
