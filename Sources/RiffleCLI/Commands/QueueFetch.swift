import Riffle
import RiffleQueue

extension Option {
  fileprivate static let fetchTarget = Option(
    "output", letter: "o", value: "PATH", help: "A folder (default: Output/job-ID); for one file, also its name or -")
}

extension Command {
  static let queueFetch = Command(
    name: "fetch", summary: "Copy a job's results here, from a folder or from S3", operands: ["ID"],
    options: [.fetchTarget, .jobQueue, .json], examples: ["riffle queue fetch 12 -o cards"]
  ) { arguments in
    let queue = try arguments.existingJobQueue()
    let details = try queue.existingDetails(arguments.jobs(in: queue)[0].id)
    let (job, target) = (details.job, arguments.string(.fetchTarget) ?? "Output/job-\(details.job.id)")
    guard job.state.hasEnded else {
      throw RiffleError.input(
        "job \(job.id) is still \(job.state.rawValue)", remedy: "run `riffle queue wait \(job.id)`")
    }
    guard !target.isEmpty, !target.contains("://"), target != "-" || details.files.count <= 1 && !arguments.has(.json)
    else {
      throw RiffleError.input("-o must name a folder here, or be - for a job with one file and no --json")
    }
    Interruption.listen()
    let paths = try ResultFetch(queue: queue, details: details).copy(to: target)
    if arguments.has(.json) {
      try Console.print(JSON.object(["id": job.id, "state": job.state.rawValue, "files": paths]))
    } else if let first = paths.first {
      try Console.print(paths.count == 1 ? first : target)
    }
    guard job.state != .done else { return .success }
    Console.report(details.errors)
    let made = "\(details.outputs.count.grouped) of \(job.outputCount.counting("output"))"
    Console.tell("Job \(job.id) \(job.state == .failed ? "failed" : "was cancelled"), and made \(made).")
    return .failure
  }
}

private struct ResultFetch {
  let queue: JobQueue
  let details: JobDetails

  /// Writes each output whole or not at all, as `riffle render -o target` would, and returns the files' paths.
  func copy(to target: String) throws -> [String] {
    if details.files.count == 1, let file = details.files.first {
      if target == "-" {
        try FileDescriptor.standardOutput.write(read(file))
        return []
      }
      let suffix = Path.fileExtension(of: target)
      if details.job.outputCount == 1, !suffix.isEmpty, suffix == Path.fileExtension(of: file.name),
        !Disk.isFolder(target)
      {
        try DiskSink(folder: Path.parent(of: target)).write(read(file), named: Path.name(of: target))
        return [target]
      }
    }
    let (sink, bar) = (DiskSink(folder: target), ProgressBar(counting: "files"))
    defer { bar.clear() }
    let outputNames = Set(details.outputs.map(\.name))
    var paths: [String] = []
    for (folder, files) in Dictionary(grouping: details.files, by: { Path.parent(of: $0.name) }) {
      let isOnlyOutput = details.job.outputCount == 1
      let destination = isOnlyOutput || folder == "." ? target : Path.join(target, folder)
      let frames = outputNames.contains(folder) ? try DiskSink(folder: ".").frameFolder(named: destination) : nil
      let reader = self
      var rest = files[...]
      try OrderedPipeline.run(threads: min(8, files.count)) { () -> ResultFile? in
        try Interruption.cancellation.check()
        return rest.popFirst()
      } transform: { file, _ -> String in
        let bytes = try reader.read(file)
        try frames?.write(bytes, named: Path.name(of: file.name)) ?? sink.write(bytes, named: file.name)
        return Path.join(destination, Path.name(of: file.name))
      } deliver: { path in
        paths.append(path)
        bar.update(done: paths.count, total: details.files.count)
      }
      try frames?.commit()
    }
    return paths.sorted()
  }

  private func read(_ file: ResultFile) throws -> [UInt8] {
    // The name comes from a database that other machines write to.
    guard !Path.isAbsolute(file.name), !Path.components(of: file.name).contains("..") else {
      throw RiffleError.input("the job's file \(file.name.quoted) would leave the folder")
    }
    return try queue.read(file, of: details.job)
  }
}
