import Riffle
import RiffleQueue

extension Option {
  fileprivate static let allJobs = Option("all", help: "Every job that is queued or running")
  fileprivate static let failedJobs = Option("failed", help: "Every job that has failed")
  fileprivate static let olderThan = Option(
    "older-than", value: "TIME", help: "How long ago a job must have ended, such as 0, 12h or 30d (default: 7d)")
  fileprivate static let keepResults = Option(
    "keep-results", help: "Keep the folders that the server made for its jobs")
  fileprivate static let prunedState = Option(
    "state", value: "NAME", help: "Only jobs that ended this way",
    choices: JobState.allCases.filter(\.hasEnded).map(\.rawValue))
}

extension Command {
  static let queueCancel = Command(
    name: "cancel", summary: "Cancel jobs that are queued or running", operands: ["[ID...]"],
    options: [.allJobs, .jobQueue, .json]
  ) { arguments in
    try arguments.changeJobs(or: .allJobs, in: [.queued, .running], verb: "cancelled") { queue, id in
      try queue.cancel(id).state == .cancelled
    }
  }

  static let queueRetry = Command(
    name: "retry", summary: "Queue again what is left of failed or cancelled jobs", operands: ["[ID...]"],
    options: [.failedJobs, .jobQueue, .json]
  ) { arguments in
    try arguments.changeJobs(or: .failedJobs, in: [.failed], verb: "retried") { queue, id in try queue.retry(id) }
  }

  static let queuePrune = Command(
    name: "prune", summary: "Remove old jobs, their stored files, and the results of those added over HTTP",
    options: [.olderThan, .prunedState, .keepResults, .jobQueue, .json],
    examples: ["riffle queue prune --older-than 1d --state done"]
  ) { arguments in
    let age = try arguments.duration(.olderThan) ?? 7 * 86_400
    let state = try arguments.value(.prunedState, expecting: "one of: done, failed, cancelled") { word in
      JobState(rawValue: word).flatMap { $0.hasEnded ? $0 : nil }
    }
    let pruning = try arguments.existingJobQueue().prune(
      olderThan: age, states: state.map { [$0] } ?? JobState.allCases, keepingResults: arguments.has(.keepResults))
    if arguments.has(.json) {
      try Console.print(pruning.json)
    } else {
      let files = "\(pruning.assets.counting("stored file")) (\(Console.size(bytes: pruning.bytes)))"
      let when = arguments.has(.olderThan) ? "" : " that ended over 7 days ago (see --older-than)"
      let folders = pruning.folders == 0 ? "" : ", \(pruning.folders.counting("folder")) of results"
      try Console.print("Removed \(pruning.jobs.counting("job"))\(when)\(folders) and \(files).")
    }
    return .success
  }
}

extension Arguments {
  /// Applies `change` to the jobs that are named or, given the option `every`, to all that are in `states`.
  /// `change` says whether the job was in a state for it.
  fileprivate func changeJobs(
    or every: Option, in states: [JobState], verb: String, _ change: (JobQueue, Int) throws -> Bool
  ) throws -> ExitStatus {
    guard operands.isEmpty == has(every) else {
      throw RiffleError.input("give either the ids of jobs or --\(every.name)")
    }
    let queue = try existingJobQueue()
    let chosen = has(every) ? try states.flatMap { try queue.newest(in: $0) } : try jobs(in: queue)
    var (results, changed) = ([Job](), 0)
    for id in Set(chosen.map(\.id)).sorted() {
      let isChanged = try change(queue, id)
      guard let job = try queue.job(id) else { continue }
      results.append(job)
      changed += isChanged ? 1 : 0
      if !isChanged, !has(every) {
        Console.report([Diagnostic(.error, "job \(id) cannot be \(verb): it is \(job.state.rawValue)")])
      }
    }
    if has(.json) {
      try Console.print(results.json)
    } else if changed > 0 || has(every) {
      try Console.print("\(changed.counting("job")) \(verb).")
    }
    return changed == results.count || has(every) ? .success : .failure
  }
}
