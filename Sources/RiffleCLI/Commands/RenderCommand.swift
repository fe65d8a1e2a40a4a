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
    return arguments.has(.watch) ? try run.watch(files) : try run.once(files)
  }
}

/// One `riffle render`.
private struct RenderRun {
  private var request: RenderRequest
  private let renderer: Renderer
  private let printsJSON: Bool
  private var options: RenderOptions
  private let writesToStandardOutput: Bool

  init(_ arguments: Arguments) throws {
    request = try arguments.request(scene: arguments.operands[0])
    renderer = try arguments.renderer()
    try arguments.applyMemoryBudget(threads: renderer.threads, livesOn: false)
    (printsJSON, options) = (arguments.has(.json), RenderOptions(request))
    (options.changed, options.clean) = (arguments.has(.changed), arguments.has(.clean))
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

  func once(_ files: any FileSource) throws -> ExitStatus {
    let start = MonotonicClock.now
    let template = try SceneTemplate(request, files: files)
    if writesToStandardOutput { return try stream(template) }
    let summary = try ProgressBar.show {
      try await renderer.write(template, to: request.output, options: options, progress: $0)
    }
    Console.report(summary.warnings + summary.failures)
    if printsJSON {
      let json = summary.report.json(folder: summary.folder)
      let counts = json.appending(["unchanged": summary.unchangedCount, "removed": summary.removedCount])
      try Console.print(options.changed || options.clean ? counts : json)
    } else if let path = summary.path {
      tell(summary, seconds: MonotonicClock.now - start)
      try Console.print(path)
    }
    guard summary.failedCount > 0 else { return .success }
    let rows = Console.list(rows: summary.failures.compactMap(\.row))
    Console.tell("\(summary.failedCount.grouped) of \(summary.plannedCount.grouped) outputs failed: \(rows)")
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

  private func tell(_ summary: RenderSummary, seconds: Double) {
    let outputs = summary.outputs
    let made =
      summary.plannedCount > 1 || outputs.isEmpty
      ? outputs.count.counting(summary.isAnimated ? "animation" : "picture")
      : outputs[0].frameCount.counting(summary.format == .pdf ? "page" : summary.isAnimated ? "frame" : "picture")
    let size = Console.size(bytes: outputs.map(\.byteCount).reduce(0, +))
    Console.tell("Drew \(made) (\(size)) in \(((seconds * 100).rounded(.up) / 100).plain) s")
    if summary.unchangedCount > 0 { Console.tell("Left \(summary.unchangedCount.counting("output")) unchanged") }
    if summary.removedCount > 0 { Console.tell("Removed \(summary.removedCount.counting("stale output"))") }
  }

  private func stream(_ template: SceneTemplate) throws -> ExitStatus {
    let file = try ProgressBar.show { try await renderer.encode(template, options: options, progress: $0) }
    Console.report(file.warnings + (file.map != nil ? [Diagnostic(.note, "the sheet's map is not written")] : []))
    try FileDescriptor.standardOutput.write(file.bytes)
    return .success
  }
}
