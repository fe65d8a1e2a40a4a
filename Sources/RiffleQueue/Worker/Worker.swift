import RiffleCore
import RiffleSystem

/// Runs a queue's jobs on background threads: one for each slot, one that listens for new work, and one for upkeep.
package final class Worker: Sendable {
  /// Draws a chunk into a staging area.
  typealias Perform = @Sendable (Attempt, StagingArea) throws -> ChunkReport

  struct State {
    var attempts: [Attempt] = []
    /// Slots claim one at a time, so each knows for certain whether the worker is idle.
    var isClaiming = false
    var mayHaveWork = true
    /// When work in hand must be handed back, once the worker is stopping.
    var deadline: Double?
    var isQueueLost = false
    var lastQueueLoss = -Double.infinity

    var isIdle: Bool { attempts.isEmpty && !isClaiming }
  }

  let store: JobStore
  let places: ResultPlaces
  let options: WorkerOptions
  let state = Monitor(State())
  let onEvent: @Sendable (WorkerEvent) -> Void
  private let perform: Perform
  private let hasStopped = Monitor(false)

  /// Starts at once.
  init(
    store: JobStore, places: ResultPlaces = ResultPlaces(), options: WorkerOptions,
    onEvent: @escaping @Sendable (WorkerEvent) -> Void = { _ in }, perform: @escaping Perform
  ) throws {
    try options.validate()
    self.store = store
    self.places = places
    self.options = options
    self.onEvent = onEvent
    self.perform = perform
    do {
      try WorkerThread { [self] in
        runUpkeep()
        hasStopped.update { $0 = true }
      }
      try WorkerThread { [self] in listen() }
      for _ in 0..<options.slots { try startSlot() }
    } catch {
      stop(grace: 0)
      throw error
    }
  }

  /// Takes no more work. What is in hand gets `grace` seconds to finish and is then handed back. Returns at once.
  package func stop(grace: Double? = nil) {
    let deadline = MonotonicClock.now + (grace ?? options.grace)
    state.update { $0.deadline = min($0.deadline ?? deadline, deadline) }
  }

  /// Waits until it has stopped or drained the queue. False if `timeout` seconds passed first.
  @discardableResult
  package func wait(timeout: Double? = nil) -> Bool { hasStopped.wait(timeout: timeout, until: { $0 }, then: { $0 }) }

  func startSlot() throws {
    try WorkerThread { [self] in
      while let attempt = nextAttempt() {
        let outcome = run(attempt)
        // If the attempt was given up for hung, another thread has this slot now.
        guard attempt.end() else { return }
        record(outcome, of: attempt)
      }
    }
  }

  /// Waits for a chunk. Nil once the worker is stopping.
  private func nextAttempt() -> Attempt? {
    func mayGoOn(_ state: State) -> Bool {
      state.deadline != nil || state.mayHaveWork && !state.isClaiming && !state.attempts.contains { $0.lease.isSuspect }
    }
    while true {
      let busySlots: Int? = state.wait(until: mayGoOn) { state in
        guard state.deadline == nil else { return nil }
        (state.isClaiming, state.mayHaveWork) = (true, false)
        return state.attempts.count
      }
      guard let busySlots else { return nil }
      let lease = tryingStore { try store.claim(worker: options.name, for: options.lease, isIdle: busySlots == 0) }
      let attempt = lease?.map { Attempt($0, threads: max(1, options.slots / (busySlots + 1))) }
      state.update { state in
        state.isClaiming = false
        guard let attempt else { return }
        state.attempts.append(attempt)
        state.mayHaveWork = true
      }
      if let attempt { return attempt }
    }
  }

  private func run(_ attempt: Attempt) -> Outcome {
    do {
      let staging = try StagingArea(for: attempt.lease, in: places.open(attempt.lease.place))
      defer { staging.discard() }
      var report = try perform(attempt, staging)
      guard retryingStore({ try store.holds(attempt.lease) }) == true else { return .handedBack }
      report.files = try staging.publish()
      return report.errors.isEmpty ? .done(report) : .failed(report)
    } catch {
      let error = RiffleError(error)
      if error.kind == .input { return .failed(ChunkReport(errors: error.diagnostics)) }
      if attempt.cancellation.isCancelled { return .handedBack }
      return .faulted(error, delay: options.delay(after: attempt.lease.attempt))
    }
  }

  func record(_ outcome: Outcome, of attempt: Attempt) {
    let lease = attempt.lease
    let isRecorded = retryingStore { try store.finish(lease, outcome) != nil } == true
    let (kind, errors): (WorkerEvent.Ending.Kind, [Diagnostic]) =
      switch outcome {
      case _ where !isRecorded: (.dropped, [])
      case .done: (.done, [])
      case .failed(let report): (.failed, report.errors)
      case .faulted(let error, _): (lease.isLastAttempt ? .failed : .willRetry, error.diagnostics)
      case .handedBack: (.handedBack, [])
      }
    let remarks: [Diagnostic] =
      switch outcome {
      case .done(let report), .failed(let report): report.warnings
      case .faulted, .handedBack: []
      }
    let warnings = remarks.filter { $0.severity == .warning }
    announce(kind, of: lease, seconds: attempt.seconds, errors: errors, warnings: warnings)
    state.update { state in
      state.attempts.removeAll { $0 === attempt }
      state.mayHaveWork = true
    }
  }

  func announce(
    _ kind: WorkerEvent.Ending.Kind, of lease: Lease, seconds: Double, errors: [Diagnostic], warnings: [Diagnostic] = []
  ) {
    onEvent(
      .ended(
        WorkerEvent.Ending(
          kind: kind, job: lease.job, scene: lease.scene, outputs: lease.outputs, attempt: lease.attempt,
          seconds: seconds, errors: errors, warnings: warnings)))
  }

  /// Calls the store until it answers, so that finished work outlasts an outage. Nil if the worker must stop first.
  func retryingStore<Value>(_ call: () throws -> Value) -> Value? {
    while true {
      if let value = tryingStore(call) { return value }
      if let deadline = state.value.deadline, MonotonicClock.now > deadline { return nil }
      MonotonicClock.sleep(0.2)
    }
  }

  /// Calls the store once. Nil if that failed, which is reported once for each outage.
  func tryingStore<Value>(_ call: () throws -> Value) -> Value? {
    do {
      return try call()
    } catch {
      let isNews = state.update { state in
        defer { (state.isQueueLost, state.lastQueueLoss) = (true, MonotonicClock.now) }
        return !state.isQueueLost
      }
      if isNews { onEvent(.lostQueue((error as? TransientFailure)?.error ?? RiffleError(error))) }
      return nil
    }
  }
}
