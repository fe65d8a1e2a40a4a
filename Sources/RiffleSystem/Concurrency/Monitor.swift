import Glibc

/// State behind a lock, which threads can also wait on.
///
/// Every cache is behind one, so it is inlinable: unspecialised generic code takes several times as long.
@usableFromInline
package final class Monitor<State>: @unchecked Sendable {
  @usableFromInline var state: State
  @usableFromInline let condition = Condition()

  @inlinable
  package init(_ state: State) { self.state = state }

  /// A copy of the state.
  @inlinable
  package var value: State {
    condition.lock()
    defer { condition.unlock() }
    return state
  }

  /// Runs `body` under the lock, then wakes every waiter.
  @inlinable @discardableResult
  package func update<Result>(_ body: (inout State) throws -> Result) rethrows -> Result {
    try wait(until: { _ in true }, then: body)
  }

  /// Waits until `isReady` or for `timeout` seconds, runs `body` under the lock, then wakes every waiter.
  @inlinable @discardableResult
  package func wait<Result>(
    timeout: Double? = nil, until isReady: (State) -> Bool, then body: (inout State) throws -> Result
  ) rethrows -> Result {
    condition.lock()
    defer { condition.unlock(wakingAll: true) }
    if !isReady(state) { condition.wait(timeout: timeout) { isReady(state) } }
    return try body(&state)
  }
}

extension Monitor {
  /// Waits until `isReady` and runs `body` under the lock, unless the work is cancelled first.
  @inlinable
  package func wait<Result>(
    cancellation: Cancellation, until isReady: (State) -> Bool, then body: (inout State) -> Result
  ) throws -> Result {
    while true {
      if let result = wait(timeout: 0.05, until: isReady, then: { isReady($0) ? Optional(body(&$0)) : nil }) {
        return result
      }
      try cancellation.check()
    }
  }
}

/// A mutex and its condition variable.
@usableFromInline
final class Condition {
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private let variable = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)

  @usableFromInline
  init() {
    pthread_mutex_init(mutex, nil)
    var attributes = pthread_condattr_t()
    pthread_condattr_init(&attributes)
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC)
    pthread_cond_init(variable, &attributes)
  }

  deinit {
    pthread_cond_destroy(variable)
    pthread_mutex_destroy(mutex)
    variable.deallocate()
    mutex.deallocate()
  }

  @usableFromInline
  func lock() { pthread_mutex_lock(mutex) }

  @usableFromInline
  func unlock(wakingAll: Bool = false) {
    if wakingAll { pthread_cond_broadcast(variable) }
    pthread_mutex_unlock(mutex)
  }

  /// The caller has the lock.
  @usableFromInline
  func wait(timeout: Double?, until isReady: () -> Bool) {
    if let timeout {
      var deadline = timespec(seconds: MonotonicClock.now + timeout)
      while pthread_cond_timedwait(variable, mutex, &deadline) == 0, !isReady() {}
    } else {
      repeat { pthread_cond_wait(variable, mutex) } while !isReady()
    }
  }
}
