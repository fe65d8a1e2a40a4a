import RiffleDocuments

// Running a plan: its outputs are shared out among threads, and reported in order. Several ranges may run at once.
extension RenderPlan {
  /// Makes a range of the outputs, by default all. Progress counts the frames of one output, or else outputs.
  ///
  /// A bad row is among the report's failures. What is thrown is an error of the only output, a fault of the
  /// system, or cancellation.
  package func run(
    outputs: Range<Int>? = nil, into sink: any OutputSink, threads: Int? = nil, history: OutputHistory? = nil,
    cancellation: Cancellation = Cancellation(), progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) throws -> RenderReport {
    let threads = threads ?? batch.renderer.threads
    if let pages {
      return try run(
        pages, outputs: outputs, into: sink, threads: threads, cancellation: cancellation, progress: progress)
    }
    let countsFrames = isAnimated && (outputs?.count ?? outputCount) == 1
    let countOutputs = { countsFrames ? () : progress($0, $1) } as (Int, Int) -> Void
    let cards: SceneBatch.CardSelection = isAnimated ? .shownAtAnyTime : .shown(at: writer.time)
    return try each(of: outputs, cards: cards, threads: threads, cancellation: cancellation, progress: countOutputs) {
      entry, threads in
      let name = destination.name(ofRow: entry.name)
      func make(with batch: SceneBatch) throws -> (OutputWriter.Outcome, fonts: [String]) {
        let prepared = try batch.prepare(entry, cancellation: cancellation)
        let outcome = try writer.withMemory(for: prepared, threads: threads) { threads in
          try writer.make(prepared, named: name, into: sink, threads: threads, warnings: entry.warnings) {
            if countsFrames { progress($0, $1) }
          }
        }
        return (outcome, prepared.scene.allFonts.map(\.path))
      }
      guard let history else { return try make(with: batch).0 }
      return try history.outcome(of: entry, named: name) { try make(with: $0) }
    }
  }

  /// Lays out every row and reads every file that a run would, and draws nothing.
  package func check(
    cancellation: Cancellation = Cancellation(), progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) throws -> RenderReport {
    if let pages {
      return try run(
        pages, outputs: nil, into: nil, threads: batch.renderer.threads, cancellation: cancellation, progress: progress)
    }
    return try each(
      of: nil, cards: .all, threads: batch.renderer.threads, cancellation: cancellation, progress: progress
    ) {
      entry, _ in
      let prepared = try batch.prepare(entry, cancellation: cancellation)
      return try prepared.withMemoryToCheck { try writer.check(prepared, warnings: entry.warnings) }
    }
  }

  /// Shares the threads out between outputs first, and gives each output those that are left over.
  private func each(
    of outputs: Range<Int>?, cards: SceneBatch.CardSelection, threads: Int, cancellation: Cancellation,
    progress: (Int, Int) -> Void, work: (SceneEntry, _ threads: Int) throws -> OutputWriter.Outcome
  ) throws -> RenderReport {
    let range = outputs?.clamped(to: 0..<outputCount) ?? 0..<outputCount
    var report = RenderReport()
    let general = try writer.tolerated(document.warnings + destination.warnings + writer.notes)
    if range.lowerBound == 0 { report.warnings = general }
    let pass = try onlyEntry.map { entry in { entry } } ?? batch.entries()
    for _ in 0..<range.lowerBound { _ = try pass() }
    let nextEntry = batch.fetchingAhead(pass, count: range.count, cards: cards, cancellation: cancellation)
    let largeLayers = range.count > 1 ? batch.renderer.caches.threads.keepLargeLayers() : nil
    defer { withExtendedLifetime(largeLayers) {} }
    var left = range.count
    let together = max(1, min(threads, range.count))

    try OrderedPipeline.run(threads: together) { () -> SceneEntry? in
      try cancellation.check()
      left -= 1
      return left < 0 ? nil : try nextEntry()
    } transform: { entry, _ -> (SceneEntry, Result<OutputWriter.Outcome, RiffleError>) in
      do {
        return (entry, .success(try work(entry, threads / together)))
      } catch let error as RiffleError where error.kind == .input && outputCount > 1 {
        return (entry, .failure(error.placed(row: entry.row)))
      }
    } deliver: { entry, outcome in
      switch outcome {
      case .success(let made):
        let name = destination.name(ofRow: entry.name)
        report.outputs.append(RenderReport.Output(name: name, row: entry.row, bytes: made.bytes, frames: made.frames))
        report.warnings += made.warnings
      case .failure(let error):
        report.failures += error.diagnostics
        report.failedCount += 1
      }
      progress(report.outputs.count + report.failedCount, range.count)
    }
    return report
  }
}
