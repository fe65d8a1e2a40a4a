import Riffle
import RiffleDocuments
import RiffleQueue

extension Option {
  fileprivate static let jobPriority = Option("priority", value: "N", help: "Higher runs first (default: 0)")
  fileprivate static let jobKey = Option("key", value: "TEXT", help: "Adding again with this key makes no second job")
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
  fileprivate static let job: Self =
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
  fileprivate func draft(files: any FileSource) throws -> JobDraft {
    var options = JobOptions(priority: try integer(.jobPriority, in: -1_000_000...1_000_000) ?? 0, key: string(.jobKey))
    options.maxAttempts = try integer(.jobAttempts, in: 1...100) ?? options.maxAttempts
    options.timeLimit = try duration(.jobTimeLimit) ?? options.timeLimit
    options.chunkSize = try integer(.jobChunk, in: 1...Int.max)
    options.allowsBadRows = has(.keepGoing)
    return JobDraft(try request(scene: operands[0]), files: files, options: options)
  }
}

/// A JSON Lines file with a job on each line, whose keys are `scene` and the names of the options.
private struct JobList {
  let path: String
  /// The command line, which fills in what a line leaves out.
  let defaults: Arguments
  let files: any FileSource

  /// What a scene may read is for the command line alone to say.
  private static let options = [Option].job.filter { ![Option].fileAccess.contains($0) }
  private static let mostErrors = 20

  /// Checks every line, and throws the errors of all that are bad.
  func include(in batch: JobBatch) throws {
    guard !defaults.has(.jobKey) else {
      throw RiffleError.input("--key would make one job of the whole list", remedy: "give each line its own \"key\"")
    }
    let stream = path == CommandLineFiles.standardInput ? .standardInput : try FileDescriptor(reading: path)
    let lines = try SettingsLines(stream, path: path, limits: defaults.limits())
    var (warnings, errors) = ([Diagnostic](), [Diagnostic]())
    while errors.count < Self.mostErrors, let line = try lines.next() {
      do {
        let draft = try arguments(for: line.settings.get()).draft(files: files)
        warnings += try batch.include(draft, cancellation: Interruption.cancellation)
      } catch let error as RiffleError where error.kind == .input {
        errors += error.placed(at: line.location).diagnostics
        if errors.last?.location?.file != path { errors.append(Diagnostic(.note, "in this job", at: line.location)) }
      }
    }
    guard errors.isEmpty else { throw RiffleError(.input, errors + [Diagnostic(.note, "no job was added")]) }
    Console.report(warnings)
  }

  /// The command line that would add one line's job.
  private func arguments(for settings: [SettingsLines.Setting]) throws -> Arguments {
    var scene = defaults.operands.first
    var words = Self.options.filter(defaults.has).flatMap { option in
      option.value == nil ? ["--\(option.name)"] : defaults.strings(option).map { "--\(option.name)=\($0)" }
    }
    for setting in settings {
      func refuse(_ message: String, remedy: String? = nil) -> RiffleError {
        .input(message, remedy: remedy, at: setting.location)
      }
      let (name, flag) = (setting.name, "--\(setting.name)")
      let option = Self.options.first { $0.name == name }
      guard option != nil || name == "scene" else {
        throw refuse("unknown key \(name.quoted)", remedy: name.suggestion(from: ["scene"] + Self.options.map(\.name)))
      }
      guard setting.values.count == 1 || option == .set else { throw refuse("\(name.quoted) takes one value") }
      let values = ["scene", "data", "output"].contains(name) ? setting.values.map(resolved) : setting.values
      if option == nil {
        scene = values[0]
      } else if option?.value != nil {
        words += values.map { "\(flag)=\($0)" }
      } else {
        guard let isOn = Bool(values[0]) else { throw refuse("\(name.quoted) must be true or false") }
        words = words.filter { $0 != flag } + (isOn ? [flag] : [])
      }
    }
    guard let scene else { throw RiffleError.input("the job has no \"scene\"", remedy: "name one here, or as SCENE") }
    return try Arguments(words + ["--", scene], for: .queueAdd, path: "riffle queue add")
  }

  /// Paths are relative to the file that names them.
  private func resolved(_ word: String) -> String {
    word.isEmpty || word.contains("://") ? word : Path.join(Path.parent(of: path), word)
  }
}
