import Riffle
import RiffleQueue

extension Option {
  fileprivate static let listedState = Option(
    "state", value: "NAME", help: "Only jobs in this state", choices: JobState.allCases.map(\.rawValue))
  fileprivate static let listLimit = Option(
    "limit", value: "N", help: "Only the newest N (default: 50 on a terminal, else all)")
}

extension Command {
  static let queueList = Command(
    name: "list", summary: "List jobs, oldest first", options: [.listedState, .listLimit, .jobQueue, .json],
    examples: ["riffle queue list --state failed"]
  ) { arguments in
    let isForPerson = FileDescriptor.standardOutput.isTerminal && !arguments.has(.json)
    let limit = try arguments.integer(.listLimit, in: 1...Int.max) ?? (isForPerson ? 50 : .max)
    let state: JobState? = try arguments.choice(.listedState)
    if JobQueue.isMissing(at: arguments.jobQueueLocation) {
      Console.tell("There is no queue at \(arguments.jobQueueLocation.quoted) yet.")
      if arguments.has(.json) { try Console.print(JSON.array([])) }
      return .success
    }
    let queue = try arguments.jobQueue()
    let jobs = try queue.newest(limit, in: state)
    if arguments.has(.json) {
      try Console.print(jobs.json)
      return .success
    }
    let rows = jobs.map {
      [
        String($0.id), $0.state.rawValue, $0.percentage, "\($0.attempts)/\($0.maxAttempts)", String($0.priority),
        $0.added.toTheSecond, $0.scene.printable,
      ]
    }
    if !rows.isEmpty {
      try Console.printTable([["ID", "STATE", "DONE", "TRIES", "PRIORITY", "ADDED", "SCENE"]] + rows)
    }
    let counts = try queue.counts()
    let totals = JobState.allCases.filter { counts[$0] != 0 }.map { "\((counts[$0] ?? 0).grouped) \($0.rawValue)" }
    let shown = jobs.count == limit ? "The newest \(limit.grouped) are listed. " : ""
    Console.tell("\(shown)\(queue.name) has \(totals.isEmpty ? "no jobs" : totals.joined(separator: ", ")).")
    return .success
  }

  static let queueShow = Command(
    name: "show", summary: "Show a job's progress, outputs, warnings and errors", operands: ["ID"],
    options: [.jobQueue, .json]
  ) { arguments in
    let queue = try arguments.existingJobQueue()
    let details = try queue.existingDetails(arguments.jobs(in: queue)[0].id)
    if arguments.has(.json) {
      try Console.print(details.json)
      return .success
    }
    let job = details.job
    let chunks = details.chunkCount > 1 ? " in \(details.chunkCount.counting("chunk"))" : ""
    let facts: KeyValuePairs<String, String?> = [
      "job": String(job.id), "state": job.state.rawValue, "scene": job.scene, "key": job.key,
      "priority": String(job.priority), "attempts": "\(job.attempts) of \(job.maxAttempts)",
      "progress": "\(job.percentage) of \(job.outputCount.counting("output"))\(chunks)",
      "workers": details.workers.isEmpty ? nil : details.workers.joined(separator: ", "),
      "added": job.added.toTheSecond, "started": job.started?.toTheSecond, "ended": job.ended?.toTheSecond,
      "place": job.place,
    ]
    var rows = facts.compactMap { name, value in value.map { [name, $0.printable] } }
    rows += details.outputs.prefix(20).map { ["output", details.path(of: $0).printable] }
    if details.outputs.count > 20 { rows.append(["", "and \((details.outputs.count - 20).grouped) more: see --json"]) }
    try Console.printTable(rows)
    for diagnostic in details.warnings + details.errors { try Console.print(diagnostic.description.withFlags) }
    return .success
  }
}

extension Job {
  fileprivate var percentage: String { "\(Int(saturating: progress * 100))%" }
}
