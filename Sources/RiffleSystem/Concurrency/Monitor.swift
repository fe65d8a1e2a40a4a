import Glibc

/// State behind a lock, which threads can also wait on.
package final class Monitor<State>: @unchecked Sendable {
  private var state: State
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private let condition = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)

  package init(_ state: State) {
    self.state = state
    pthread_mutex_init(mutex, nil)
    var attributes = pthread_condattr_t()
    pthread_condattr_init(&attributes)
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC)
    pthread_cond_init(condition, &attributes)
  }

  deinit {
    pthread_cond_destroy(condition)
    pthread_mutex_destroy(mutex)
    condition.deallocate()
    mutex.deallocate()
  }

  /// A copy of the state.
  package var value: State {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    return state
  }

  /// Runs `body` under the lock, then wakes every waiter.
  @discardableResult
  package func update<Result>(_ body: (inout State) throws -> Result) rethrows -> Result {
    try wait(until: { _ in true }, then: body)
  }

  /// Waits until `isReady` or for `timeout` seconds, runs `body` under the lock, then wakes every waiter.
  @discardableResult
  package func wait<Result>(
    timeout: Double? = nil, until isReady: (State) -> Bool, then body: (inout State) throws -> Result
  ) rethrows -> Result {
    pthread_mutex_lock(mutex)
    defer {
      pthread_cond_broadcast(condition)
      pthread_mutex_unlock(mutex)
    }
    if let timeout {
      var deadline = timespec(seconds: MonotonicClock.now + timeout)
      while !isReady(state), pthread_cond_timedwait(condition, mutex, &deadline) == 0 {}
    } else {
      while !isReady(state) { pthread_cond_wait(condition, mutex) }
    }
    return try body(&state)
  }
}

extension Monitor {
  /// Waits until `isReady` and runs `body` under the lock, unless the work is cancelled first.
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
