import Glibc
import Riffle
import RiffleQueue

extension Option {
  fileprivate static let drain = Option("drain", help: "Stop once no job is queued or running")
  fileprivate static let workerLease = Option(
    "lease", value: "SECONDS", help: "How long a silent worker keeps its work (default: 15)")
  fileprivate static let workerGrace = Option(
    "grace", value: "SECONDS", help: "How long work may go on after SIGTERM before it is handed back (default: 5)")
  fileprivate static let workerBackOff = Option(
    "back-off", value: "SECONDS", help: "The wait after a first system fault; it grows fourfold (default: 1)",
    isRare: true)
  fileprivate static let quietWorker = Option("quiet", letter: "q", help: "Log only what goes wrong")
}

extension Command {
  static let work = Command(
    name: "work", summary: "Run the queue's jobs",
    options: [.drain, .jobs, .memory, .workerLease, .workerGrace, .workerBackOff, .quietWorker, .jobQueue, .json],
    examples: ["riffle work --drain", "riffle work --queue postgres://riffle@db.internal/riffle"]
  ) { arguments in
    var options = WorkerOptions()
    options.drains = arguments.has(.drain)
    options.slots = try arguments.integer(.jobs, in: 1...256) ?? options.slots
    options.lease = try arguments.duration(.workerLease, in: WorkerOptions.leases) ?? options.lease
    options.grace = try arguments.duration(.workerGrace) ?? options.grace
    options.backOff = try arguments.duration(.workerBackOff) ?? options.backOff
    try arguments.applyMemoryBudget(threads: options.slots, livesOn: true)
    let queue = try arguments.jobQueueOnceItAnswers()
    let log = WorkLog(asJSON: arguments.has(.json), isQuiet: arguments.has(.quietWorker))
    // A closed log or a dropped connection must not end the work in hand.
    signal(SIGPIPE, SIG_IGN)
    Interruption.listen()
    if !options.drains, !log.isQuiet { Console.tell("Waiting for jobs from \(queue.name). Ctrl-C stops.") }
    let worker = try queue.startWorker(options) { log.record($0) }
    while !worker.wait(timeout: 0.05) {
      if Interruption.cancellation.isCancelled { worker.stop() }
      MemoryBudget.process.returnFreedMemory()
    }
    return options.drains && log.hasSeenFailure.value ? .failure : .success
  }
}

extension Arguments {
  /// A worker may well start while its database is restarting, but a wrong URL must still end in an error.
  fileprivate func jobQueueOnceItAnswers() throws -> JobQueue {
    let (start, timeLimit) = (MonotonicClock.now, 15.0)
    var hasWarned = false
    while true {
      do {
        return try jobQueue()
      } catch let error as RiffleError where error.kind == .system {
        guard !JobQueue.isPath(jobQueueLocation), MonotonicClock.now - start < timeLimit else { throw error }
        let warning = Diagnostic(.warning, error.diagnostics[0].message, remedy: "trying for \(timeLimit.plain) s")
        if !hasWarned { Console.report([warning]) }
        hasWarned = true
        MonotonicClock.sleep(0.25)
      }
    }
  }
}

/// A line for each thing that happens to a worker.
private struct WorkLog: Sendable {
  let asJSON: Bool
  let isQuiet: Bool
  let hasSeenFailure = Monitor(false)

  func record(_ event: WorkerEvent) {
    switch event {
    case .lostQueue(let error):
      Console.report([Diagnostic(.warning, error.diagnostics[0].message, remedy: "the worker keeps trying")])
    case .regainedQueue: Console.tell("The queue is back.")
    case .ended(let ending):
      if ending.kind == .failed { hasSeenFailure.update { $0 = true } }
      guard ending.kind != .done || !isQuiet || !ending.warnings.isEmpty else { return }
      if asJSON { try? Console.print(json(for: ending).compact) } else { tell(ending) }
    }
  }

  private func json(for ending: WorkerEvent.Ending) -> JSON {
    .object([
      "id": ending.job, "outcome": ending.kind.rawValue, "attempt": ending.attempt, "seconds": ending.seconds,
      "firstOutput": ending.outputs.lowerBound + 1, "lastOutput": ending.outputs.upperBound, "errors": ending.errors,
      "warnings": ending.warnings,
    ])
  }

  private func tell(_ ending: WorkerEvent.Ending) {
    let outputs = ending.outputs
    let part = outputs == 0..<1 ? "" : ", outputs \(outputs.lowerBound + 1)–\(outputs.upperBound)"
    let outcome =
      switch ending.kind {
      case .done: "done in \(((ending.seconds * 1000).rounded(.up) / 1000).plain) s"
      case .failed: "failed"
      case .willRetry: "will be tried again"
      case .handedBack: "was handed back"
      case .dropped: "was dropped: it is cancelled, or its lease ran out"
      }
    Console.report(ending.warnings + ending.errors)
    Console.tell("Job \(ending.job) (\(ending.scene.printable)\(part)) \(outcome)")
  }
}
