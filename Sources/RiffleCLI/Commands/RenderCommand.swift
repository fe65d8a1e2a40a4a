import Riffle

extension Option {
  fileprivate static let watch = Option("watch", help: "Draw again whenever the scene or one of its files changes")
  fileprivate static let changed = Option(
    "changed", help: "Leave alone each output whose scene, row and files are as they were")
  fileprivate static let clean = Option(
    "clean", help: "Remove what an earlier run of the scene wrote here and this one did not")
}

extension Command {
  static let render = Command(
    name: "render", summary: "Draw a scene to pictures, frames or an animation", operands: ["SCENE"],
    options: .rendering + [.jobs, .memory, .watch, .changed, .clean, .json],
    examples: [
      "riffle render card.yaml", "riffle render card.yaml --data people.csv -o cards --scale 2",
      "riffle render flip.yaml -o flip.gif", "riffle render - --set title=Hello -o - < card.yaml > card.png",
    ]
  ) { arguments in
    let run = try RenderRun(arguments)
    let files = try arguments.files()
    Interruption.listen()
    return arguments.has(.watch) ? try run.watch(files) : try run.once(WatchedFiles(files))
  }
}

/// One `riffle render`.
private struct RenderRun {
  private var request: RenderRequest
  private let renderer: Renderer
  private let printsJSON: Bool
  private let skipsUnchanged: Bool
  private let cleans: Bool
  private let writesToStandardOutput: Bool

  init(_ arguments: Arguments) throws {
    request = try arguments.request(scene: arguments.operands[0])
    renderer = try arguments.renderer()
    try arguments.applyMemoryBudget(threads: renderer.threads, livesOn: false)
    (printsJSON, skipsUnchanged, cleans) = (arguments.has(.json), arguments.has(.changed), arguments.has(.clean))
    writesToStandardOutput = try arguments.streamsPicture(to: .output)
    if let output = request.output, output.contains("://") {
      throw RiffleError.input(
        "`riffle render` writes only to the disk, and -o is a URL", remedy: "`riffle queue add` takes an s3:// URL")
    }
    guard writesToStandardOutput else { return }
    request.output = nil
    if let option = [Option.watch, .changed, .clean].first(where: arguments.has) {
      throw RiffleError.input("-o - cannot go with --\(option.name)", remedy: "write the picture to a file")
    }
  }

  func once(_ files: WatchedFiles) throws -> ExitStatus {
    let start = MonotonicClock.now
    let plan = try RenderPlan(request, files: files, renderer: renderer)
    if writesToStandardOutput { return try stream(plan) }
    let sink = OverwriteGuard(for: plan, inputs: files, cancellation: Interruption.cancellation).sink
    let history = try OutputHistory(of: plan, skipsUnchanged: skipsUnchanged, cleans: cleans)
    var report: RenderReport
    do {
      report = try run(plan, into: sink, history: history)
    } catch {
      try? history?.save()
      throw error
    }
    let onlyName = report.outputs.first?.name
    let (unchanged, removed) = try history?.finish(&report, isInput: files.hasRead) ?? (0, 0)
    try history?.save()
    Console.report(report.warnings + report.failures)
    if printsJSON {
      let json = report.json(folder: plan.folder)
      try Console.print(skipsUnchanged || cleans ? json.appending(["unchanged": unchanged, "removed": removed]) : json)
    } else if let onlyName {
      let (count, size) = (report.outputs.count, Console.size(bytes: report.outputs.map(\.bytes).reduce(0, +)))
      let made =
        plan.outputCount > 1 || count == 0
        ? count.counting(plan.isAnimated ? "animation" : "picture")
        : report.outputs[0].frames.counting(plan.format.holdsEveryRow ? "page" : plan.isAnimated ? "frame" : "picture")
      let seconds = ((MonotonicClock.now - start) * 100).rounded(.up) / 100
      Console.tell("Drew \(made) (\(size)) in \(seconds.plain) s")
      if unchanged > 0 { Console.tell("Left \(unchanged.counting("output")) unchanged") }
      if removed > 0 { Console.tell("Removed \(removed.counting("stale output"))") }
      try Console.print(plan.outputCount > 1 ? plan.folder : Path.join(plan.folder, onlyName))
    }
    guard report.failedCount > 0 else { return .success }
    let rows = Console.list(rows: report.failures.compactMap(\.row))
    Console.tell("\(report.failedCount.grouped) of \(plan.outputCount.grouped) outputs failed: \(rows)")
    return .failure
  }

  /// Errors do not end a watch: the next save is likely to mend them.
  func watch(_ files: any FileSource) throws -> ExitStatus {
    while !Interruption.cancellation.isCancelled {
      let watched = WatchedFiles(files)
      do {
        _ = try once(watched)
      } catch {
        if !Interruption.cancellation.isCancelled { Console.report(RiffleError(error).diagnostics) }
      }
      Console.tell("Watching for changes. Ctrl-C stops.")
      repeat {
        MonotonicClock.sleep(0.1)
      } while watched.record.isCurrent(in: files) && !Interruption.cancellation.isCancelled
    }
    return .success
  }

  private func run(_ plan: RenderPlan, into sink: any OutputSink, history: OutputHistory? = nil) throws -> RenderReport
  {
    let bar = ProgressBar(counting: plan.outputCount > 1 ? "rows" : "frames")
    defer { bar.clear() }
    return try plan.run(into: sink, history: history, cancellation: Interruption.cancellation, progress: bar.update)
  }

  private func stream(_ plan: RenderPlan) throws -> ExitStatus {
    guard plan.outputCount == 1 else {
      throw RiffleError.input(
        "\(plan.outputCount.grouped) outputs cannot all go to standard output",
        remedy: "pick one with --row, or name a folder")
    }
    guard !plan.format.isFolder else {
      throw RiffleError.input(
        "a folder of frames cannot go to standard output",
        remedy: "pick one file with --format, or one moment with --at")
    }
    let sink = MemorySink()
    let report = try run(plan, into: sink)
    Console.report(
      report.warnings + (plan.format.hasMap ? [Diagnostic(.note, "the sheet's map is not written")] : []))
    for output in report.outputs { try FileDescriptor.standardOutput.write(sink.files[output.name] ?? []) }
    return .success
  }
}
