import RiffleCodecs
import RiffleDocuments
import RiffleVector

// Running a plan whose outputs are pages, or one file of them.
extension RenderPlan {
  /// With no `sink`, every card is checked and nothing is drawn. Progress counts pages.
  func run(
    _ pages: PagePlan, outputs: Range<Int>?, into sink: (any OutputSink)?, threads: Int, cancellation: Cancellation,
    progress: (Int, Int) -> Void
  ) throws -> RenderReport {
    let range = format.holdsEveryRow ? 0..<Int.max : outputs ?? 0..<outputCount
    var report = RenderReport()
    let general = try writer.tolerated(document.warnings + destination.warnings + writer.notes)
    if range.lowerBound == 0 { report.warnings = general }
    let nextSide = try pages.sides()
    for _ in 0..<range.lowerBound { _ = try nextSide() }
    let deckName = destination.name(ofRow: "")
    let deck = format.holdsEveryRow ? try sink.map { try VectorWriter(format, named: deckName, into: $0) } : nil
    // Each thread holds a few copies of a page.
    let area = pages.layout?.grid.size.pixels(scale: pages.scale).area ?? 1
    var (taken, done) = (0, 0)
    try OrderedPipeline.run(threads: min(threads, max(1, 64_000_000 / area))) { () -> PagePlan.Side? in
      try cancellation.check()
      taken += 1
      return taken > range.count ? nil : try nextSide()
    } transform: { side, _ -> (String, Result<PageOutcome, RiffleError>) in
      let name = destination.name(ofRow: side.name)
      do {
        return (name, .success(try make(side, of: pages, named: name, into: sink, cancellation: cancellation)))
      } catch let error as RiffleError where error.kind == .input {
        return (name, .failure(error))
      }
    } deliver: { name, result in
      switch result {
      case .success(let outcome):
        report.warnings += outcome.warnings
        if !format.holdsEveryRow { report.outputs.append(.init(name: name, row: nil, bytes: outcome.bytes, frames: 1)) }
        if let drawing = outcome.drawing, report.failures.isEmpty { try deck?.add(drawing) }
      case .failure(let error):
        report.failures += error.diagnostics
        report.failedCount += 1
        // One file is lost whichever row is bad, and a hundred errors are enough to act on.
        if outputCount == 1, report.failures.count >= 100 { throw RiffleError(.input, report.failures.withoutRepeats) }
      }
      done += 1
      progress(done, max(done, min(range.count, pages.sideCount)))
    }
    (report.failures, report.warnings) = (report.failures.withoutRepeats, report.warnings.withoutRepeats)
    // No deck goes out a card short.
    guard outputCount > 1 || report.failures.isEmpty else { throw RiffleError(.input, report.failures) }
    if format.holdsEveryRow {
      report.outputs = [.init(name: deckName, row: nil, bytes: try deck?.commit() ?? 0, frames: done)]
    }
    return report
  }

  private struct PageOutcome {
    var bytes = 0
    var warnings: [Diagnostic] = []
    /// For a file of pages, which takes them in order.
    var drawing: VectorPage?
  }

  private func make(
    _ side: PagePlan.Side, of pages: PagePlan, named name: String, into sink: (any OutputSink)?,
    cancellation: Cancellation
  ) throws -> PageOutcome {
    var (cards, errors) = ([PreparedScene](), [Diagnostic]())
    var rest = side.entries[...]
    let nextEntry = batch.fetchingAhead(
      { rest.popFirst() }, count: rest.count, cards: .shown(at: writer.time), cancellation: cancellation)
    while let entry = try nextEntry() {
      do {
        let card = try batch.prepare(entry, scale: pages.scale, cancellation: cancellation)
        if sink == nil { try card.check() } else { _ = try card.inspect(at: writer.time) }
        cards.append(card)
      } catch let error as RiffleError where error.kind == .input {
        errors += error.placed(row: entry.row).diagnostics
      }
    }
    guard errors.isEmpty else { throw RiffleError(.input, errors) }
    let page =
      try pages.layout.map {
        Page(cards, on: $0.grid, isBack: side.isBack, isPaper: $0.settings.paper != nil, at: writer.time)
      } ?? Page(showing: cards[0], at: writer.time)
    let warnings = try writer.tolerated(side.entries.flatMap(\.warnings) + page.warnings)
    guard let sink else { return PageOutcome(warnings: warnings) }
    if format.holdsEveryRow { return PageOutcome(warnings: warnings, drawing: try page.vectorPage()) }
    let outcome = try writer.make(page, named: name, into: sink, warnings: side.entries.flatMap(\.warnings))
    return PageOutcome(bytes: outcome.bytes, warnings: outcome.warnings)
  }
}
