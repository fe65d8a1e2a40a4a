import Riffle
import RiffleQueue

extension Option {
  fileprivate static let jobPriority = Option("priority", value: "N", help: "Higher runs first (default: 0)")
  static let jobKey = Option("key", value: "TEXT", help: "Adding again with this key makes no second job")
  fileprivate static let jobList = Option("from", value: "FILE", help: "Add a job for each line of a JSON Lines file")
  fileprivate static let jobAttempts = Option("attempts", value: "N", help: "Tries before the job fails (default: 3)")
  fileprivate static let jobTimeLimit = Option(
    "time-limit", value: "TIME", help: "The longest that one try at one chunk may take (default: 10m)")
  fileprivate static let jobChunk = Option(
    "chunk", value: "N", help: "Rows that a worker takes at a time (default: 200, or 8 if animated)")
  fileprivate static let keepGoing = Option("keep-going", help: "Add a batch even if some of its rows are bad")
}

extension [Option] {
  /// What may differ from one job to the next.
  static let job: Self =
    .rendering + [.jobPriority, .jobKey, .jobAttempts, .jobTimeLimit, .jobChunk, .keepGoing]
}

extension Command {
  static let queueAdd = Command(
    name: "add", summary: "Check a scene, store it with its files, and print the job's id", operands: ["[SCENE]"],
    options: .job + [.jobList, .jobs, .jobQueue, .json],
    examples: [
      "riffle queue add flip.yaml -o flip.gif --priority 5",
      "riffle queue add card.yaml --data people.csv -o s3://cards/june --key june",
      "riffle queue add card.yaml --from jobs.jsonl",
    ]
  ) { arguments in
    let list = arguments.string(.jobList)
    guard list != nil || !arguments.operands.isEmpty else {
      throw RiffleError.input("`riffle queue add` needs SCENE", remedy: "name a scene, or a list of jobs with --from")
    }
    let (files, batch) = (try arguments.files(), try arguments.jobQueue().makeBatch())
    Interruption.listen()
    if let list {
      try JobList(path: CommandLineFiles.path(for: list), defaults: arguments, files: files).include(in: batch)
    } else {
      let (draft, bar) = (try arguments.draft(files: files), ProgressBar(counting: "rows checked"))
      let diagnostics = try batch.include(draft, cancellation: Interruption.cancellation, progress: bar.update)
      bar.clear()
      Console.report(diagnostics)
    }
    let receipts = try batch.commit()
    if case let known = receipts.count(where: { !$0.isNew }), known > 0 {
      Console.tell(list == nil ? "A job with this key was there already." : "\(known.counting("job")) had a known key.")
    }
    if arguments.has(.json) {
      let objects = receipts.map { JSON.object(["id": $0.id, "isNew": $0.isNew]) }
      try Console.print(list == nil ? objects[0] : objects.json)
    } else if !receipts.isEmpty {
      try Console.print(receipts.map { String($0.id) }.joined(separator: "\n"))
    }
    return .success
  }
}

extension Arguments {
  func draft(files: any FileSource) throws -> JobDraft {
    var options = JobOptions(priority: try integer(.jobPriority, in: JobOptions.priorities) ?? 0, key: string(.jobKey))
    options.maxAttempts = try integer(.jobAttempts, in: JobOptions.attemptCounts) ?? options.maxAttempts
    options.timeLimit = try duration(.jobTimeLimit, in: JobOptions.timeLimits) ?? options.timeLimit
    options.chunkSize = try integer(.jobChunk, in: 1...Int.max)
    options.allowsBadRows = has(.keepGoing)
    return JobDraft(try request(scene: operands[0]), files: files, options: options)
  }
}
