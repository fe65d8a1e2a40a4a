import RiffleCore
import RiffleSystem

extension Worker {
  /// Keeps leases alive, takes over those that others have lost, and returns once the worker has stopped.
  func runUpkeep() {
    var (lastHeartbeat, lastPoll) = (-Double.infinity, MonotonicClock.now)
    while true {
      let (now, current) = (MonotonicClock.now, state.value)
      if current.deadline != nil, current.isIdle { return }
      for attempt in current.attempts { watch(attempt, deadline: current.deadline) }
      if now - lastHeartbeat >= options.heartbeat {
        lastHeartbeat = now
        sendHeartbeat(current)
      }
      if now - lastPoll >= options.idlePoll {
        lastPoll = now
        wakeSlots()
      }
      if options.drains, current.isIdle, !current.isQueueLost, tryingStore(store.hasWork) == false { stop() }
      MonotonicClock.sleep(min(0.025, options.heartbeat))
    }
  }

  /// Wakes the slots whenever work is announced, and listens anew after a lost connection.
  func listen() {
    while state.value.deadline == nil {
      _ = tryingStore {
        let connection = try store.pool.database.connect()
        while state.value.deadline == nil { if try connection.waitForWork(timeout: 0.5) { wakeSlots() } }
      }
      MonotonicClock.sleep(0.2)
    }
  }

  private func wakeSlots() { state.update { $0.mayHaveWork = true } }

  private func sendHeartbeat(_ current: State) {
    _ = tryingStore {
      for attempt in current.attempts where attempt.seconds >= options.heartbeat / 2 {
        if try !store.renew(attempt.lease, for: options.lease, progress: attempt.progress) {
          attempt.cancellation.cancel()
        }
      }
      // After an outage every lease looks lost, so the other workers get a moment to renew theirs.
      guard MonotonicClock.now - state.value.lastQueueLoss > 1 else {
        _ = try store.hasWork()
        return wakeSlots()
      }
      for lease in try store.sweep() {
        announce(lease.isLastAttempt ? .failed : .willRetry, of: lease, seconds: 0, errors: lease.expiry.diagnostics)
        // Otherwise the next attempt does this. It can be slow, and heartbeats must not wait for it.
        if lease.isLastAttempt { cleanUpInBackground(after: lease) }
      }
      if current.isQueueLost {
        state.update { $0.isQueueLost = false }
        onEvent(.regainedQueue)
      }
    }
  }

  /// Cleans up after a lease, waiting for no longer than a heartbeat.
  private func cleanUpInBackground(after lease: Lease) {
    let isClean = Monitor(false)
    _ = try? WorkerThread { [places] in
      places.cleanUp(after: lease)
      isClean.update { $0 = true }
    }
    isClean.wait(timeout: options.heartbeat, until: { $0 }, then: { _ in })
  }

  /// Stops an attempt that must be handed back, and gives up on one that does not stop when it should.
  private func watch(_ attempt: Attempt, deadline: Double?) {
    let overdue = MonotonicClock.now - (deadline ?? .infinity)
    if overdue >= 0 { attempt.cancellation.cancel() }
    let isHung = attempt.seconds > attempt.lease.timeLimit + options.cancellationGrace
    guard isHung || overdue > options.cancellationGrace, attempt.end() else { return }
    attempt.cancellation.cancel()
    let error = RiffleError.system("the work hung, and ran past its time limit of \(attempt.lease.timeLimit.plain) s")
    record(isHung ? .faulted(error, delay: options.delay(after: attempt.lease.attempt)) : .handedBack, of: attempt)
    cleanUpInBackground(after: attempt.lease)
    if (try? startSlot()) == nil { stop() }
  }
}
