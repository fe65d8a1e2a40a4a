import RiffleCodecs
import RiffleDocuments

// Each call works on threads of its own, waits for room in the memory budget, and stops when its task is cancelled.
extension Renderer {
  /// Is called on a thread of the render, never twice at once.
  public typealias ProgressHandler = @Sendable (RenderProgress) -> Void

  /// The bytes of memory that all renders and caches in this process share. Set it before the first render.
  ///
  /// Setting it also limits the freed memory that `malloc` keeps, for the whole process.
  public static var memoryBudget: Int {
    get { MemoryBudget.process.total }
    set {
      MemoryBudget.process.total = max(1, newValue)
      SystemMemory.boundFreedMemory(budget: max(1, newValue), threads: WorkerThread.coreCount)
    }
  }

  /// Draws a scene into a file in memory. Cancelling the task makes it throw `CancellationError`.
  public func encode(
    _ scene: Scene, as format: FileFormat, options: RenderOptions = RenderOptions(), progress: ProgressHandler? = nil
  ) async throws -> EncodedFile {
    try await WorkerThread.run { [self] cancellation in
      try format.output.requireOneFile()
      let sink = MemorySink()
      let made = try make(scene, as: format.output, options, named: "scene", into: sink, cancellation, progress)
      return EncodedFile("scene", in: sink, format: format, frameCount: made.frames, warnings: made.warnings)
    }
  }

  /// Writes a scene to the disk, whole or not at all, and returns the warnings and notes.
  @discardableResult
  public func write(_ scene: Scene, to path: String, options: RenderOptions, progress: ProgressHandler? = nil)
    async throws -> [Diagnostic]
  {
    try await WorkerThread.run { [self] in try write(scene, to: path, options, cancellation: $0, progress: progress) }
  }

  /// Draws a template that makes one output, such as a PDF of all its rows, into a file in memory.
  ///
  /// With no format, that is `options.format`, and else the default of `riffle render`.
  public func encode(
    _ template: SceneTemplate, as format: FileFormat? = nil, options: RenderOptions = RenderOptions(),
    progress: ProgressHandler? = nil
  ) async throws -> EncodedFile {
    try await WorkerThread.run { [self] cancellation in
      var options = options
      options.format = format ?? options.format
      let plan = try plan(template, options, files: template.files(cancellation: cancellation))
      guard plan.outputCount == 1 else {
        throw RiffleError.input(
          "\(plan.outputCount.grouped) outputs cannot all go into one file",
          remedy: "pick one with \(option: "row"), or write them to a folder")
      }
      try plan.format.requireOneFile()
      let sink = MemorySink()
      let report = try plan.run(into: sink, cancellation: cancellation, progress: plan.counter(for: progress))
      guard let output = report.outputs.first else { throw RiffleError(.input, report.failures) }
      return EncodedFile(
        output.name, in: sink, format: FileFormat(plan.format), frameCount: output.frames, warnings: report.warnings)
    }
  }

  /// Writes every output of a template, as `riffle render` does. `path` is its `-o`.
  ///
  /// A bad row is among the summary's failures, unless there is only one output: then its error is thrown.
  @discardableResult
  public func write(
    _ template: SceneTemplate, to path: String?, options: RenderOptions = RenderOptions(),
    progress: ProgressHandler? = nil
  ) async throws -> RenderSummary {
    try await WorkerThread.run { [self] cancellation in
      let files = WatchedFiles(template.files(cancellation: cancellation))
      // These were read earlier, and looking them up keeps an output from replacing them too.
      for path in template.source.paths { _ = files.version(of: path) }
      let plan = try plan(template, options, files: files, output: path)
      let guarded = OverwriteGuard(for: plan, inputs: files, cancellation: cancellation).sink
      let history = try OutputHistory(of: plan, skipsUnchanged: options.changed, cleans: options.clean)
      let sink = history?.sink(like: guarded, inputs: files) ?? guarded
      var report: RenderReport
      do {
        report = try plan.run(
          into: sink, history: history, cancellation: cancellation, progress: plan.counter(for: progress))
      } catch {
        try? history?.save()
        throw error
      }
      let firstName = report.outputs.first?.name
      let (unchanged, removed) = try history?.finish(&report, isInput: files.hasRead) ?? (0, 0)
      try history?.save()
      var summary = RenderSummary(report, of: plan)
      (summary.unchangedCount, summary.removedCount) = (unchanged, removed)
      summary.path = firstName.map { plan.outputCount > 1 ? plan.folder : Path.join(plan.folder, $0) }
      return summary
    }
  }

  /// Finds every error and warning in every row, with nothing drawn, as `riffle check` does.
  public func check(
    _ template: SceneTemplate, options: RenderOptions = RenderOptions(), progress: ProgressHandler? = nil
  )
    async throws -> RenderSummary
  {
    try await WorkerThread.run { [self] cancellation in
      let plan = try plan(template, options, files: template.files(cancellation: cancellation))
      return RenderSummary(try plan.check(cancellation: cancellation, progress: plan.counter(for: progress)), of: plan)
    }
  }

  /// Where everything in a template's first output is at `options.at`, as `riffle inspect` says.
  public func inspect(_ template: SceneTemplate, options: RenderOptions = RenderOptions()) async throws -> SceneState {
    try await WorkerThread.run { [self] cancellation in
      try plan(template, options, files: template.files(cancellation: cancellation))
        .inspect(cancellation: cancellation).state
    }
  }

  private func plan(_ template: SceneTemplate, _ options: RenderOptions, files: any FileSource, output: String? = nil)
    throws -> RenderPlan
  {
    var request = options.request
    (request.input, request.project, request.output, request.limits) = (
      template.input, template.project, output, limits
    )
    return try RenderPlan(SceneBatch(request, document: template.document(files: files), files: files, renderer: self))
  }
}

extension RenderPlan {
  fileprivate func counter(for handler: Renderer.ProgressHandler?) -> (Int, Int) -> Void {
    { handler?(RenderProgress(done: $0, total: $1, countsOutputs: self.outputCount > 1)) }
  }
}

extension OutputFormat {
  fileprivate func requireOneFile() throws {
    guard isFolder else { return }
    throw RiffleError.input(
      "a folder of frames cannot go into one file",
      remedy: "pick a file's format with \(option: "format"), or one moment with \(option: "at")")
  }
}
