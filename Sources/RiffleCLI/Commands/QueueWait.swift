import Riffle
import RiffleQueue

extension Option {
  fileprivate static let waitTimeout = Option(
    "timeout", value: "TIME", help: "Give up after this long, such as 90 or 5m")
}

extension Command {
  static let queueWait = Command(
    name: "wait", summary: "Wait for jobs to end; with no id, for all that are queued or running",
    operands: ["[ID...]"],
    options: [.waitTimeout, .jobQueue, .json],
    examples: ["riffle queue wait $(riffle queue add flip.yaml) --timeout 5m"]
  ) { arguments in
    let (timeout, queue) = (try arguments.duration(.waitTimeout), try arguments.existingJobQueue())
    var jobs = try arguments.jobs(in: queue)
    if jobs.isEmpty {
      // A job that changes state between two of these lists is in at least one.
      let found = try [.queued, .running, .queued].flatMap { try queue.newest(in: $0) }
      jobs = Dictionary(found.map { ($0.id, $0) }) { $1 }.values.sorted { $0.id < $1.id }
    }
    var watch = JobWatch(queue: queue, jobs: jobs)
    try watch.wait(timeout: timeout ?? .infinity)

    for job in watch.jobs where job.state == .failed || job.state == .cancelled {
      Console.report(try queue.details(job.id)?.errors ?? [])
      Console.tell("Job \(job.id) \(job.state == .failed ? "failed" : "was cancelled").")
    }
    if case let left = watch.jobs.filter({ !$0.state.hasEnded }), !left.isEmpty {
      let remedy = left.allSatisfy { $0.started == nil } ? "start a worker with `riffle work`" : nil
      let message = "timed out after \((timeout ?? 0).plain) s, with \(left.count.counting("job")) still to end"
      Console.report([Diagnostic(.error, message, remedy: remedy)])
    }
    if arguments.has(.json) { try Console.print(watch.jobs.json) }
    return watch.jobs.allSatisfy { $0.state == .done } ? .success : .failure
  }
}

/// Follows jobs until they end, through any outage of the queue.
private struct JobWatch {
  let queue: JobQueue
  var jobs: [Job]

  mutating func wait(timeout: Double) throws {
    let start = MonotonicClock.now
    let outputCount = jobs.map(\.outputCount).reduce(0, +)
    let (total, bar) =
      outputCount > 1 ? (outputCount, ProgressBar(counting: "outputs")) : (100, ProgressBar(counting: "%"))
    defer { bar.clear() }
    var outage: RiffleError?
    while jobs.contains(where: { !$0.state.hasEnded }) {
      let waited = MonotonicClock.now - start
      guard waited < timeout else {
        if let outage { throw outage }
        return try refresh(stoppingAfter: .max)
      }
      MonotonicClock.sleep(min((waited / 10).clamped(to: 0.01...0.25), timeout - waited))
      do {
        try refresh(stoppingAfter: 32)
        outage = nil
      } catch let error as RiffleError where error.kind == .system {
        if outage == nil {
          Console.report([Diagnostic(.warning, error.diagnostics[0].message, remedy: "still waiting")])
        }
        outage = error
      }
      let done = jobs.map { ($0.state.hasEnded ? 1 : $0.progress) * Double($0.outputCount) }.reduce(0, +)
      bar.update(done: Int(saturating: done / Double(max(1, outputCount)) * Double(total)), total: total)
    }
  }

  /// Looks at jobs in the order in which they run, until `limit` of them have turned out to be still in line.
  private mutating func refresh(stoppingAfter limit: Int) throws {
    var inLine = 0
    let open = jobs.indices.filter { !jobs[$0].state.hasEnded }
    for index in open.sorted(by: { (jobs[$1].priority, jobs[$0].id) < (jobs[$0].priority, jobs[$1].id) })
    where inLine < limit {
      guard let job = try queue.job(jobs[index].id) else { throw queue.noSuchJob(jobs[index].id) }
      jobs[index] = job
      if job.state == .queued { inLine += 1 }
    }
  }
}
