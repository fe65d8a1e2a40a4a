import RiffleCodecs
import RiffleDocuments

/// A request with its scene read and its outputs counted. Threads may run different ranges of it at once.
package final class RenderPlan: Sendable {
  package let document: SceneDocument
  /// Rows, after `copies` and `--row`. A stack or a grid makes one.
  package let outputCount: Int
  private let request: RenderRequest
  private let files: any FileSource
  private let renderer: Renderer
  private let destination: Destination
  private let writer: OutputWriter
  /// The only output, if there is only one.
  private let onlyEntry: SceneEntry?

  /// With `outputIsExact`, the request's output is known to be the only output's own path, unless it ends in a slash.
  package init(_ request: RenderRequest, files: any FileSource, renderer: Renderer, outputIsExact: Bool = false) throws
  {
    try RenderRequest.check(scale: request.scale)
    let document = try SceneDocument(request.input, files: files, limits: request.limits)
    var count = 1
    if document.isOnePerRow, request.row == nil {
      let entries = try document.entries()
      count = 0
      while try entries.next() != nil { count += 1 }
    }
    self.request = request
    self.files = files
    self.renderer = renderer
    self.document = document
    outputCount = count
    onlyEntry = count > 1 ? nil : try document.entry(row: request.row)
    destination = try Destination(request, document: document, count: count, outputIsExact: outputIsExact)
    writer = try OutputWriter(
      format: destination.format, time: request.time, fps: request.fps, hasTimeline: document.hasTimeline,
      encoding: request.encoding, isStrict: request.isStrict, renderer: renderer)
  }

  package var format: OutputFormat { destination.format }
  /// Where outputs belong. The names that a sink gets are relative to it.
  package var folder: String { destination.folder }
  package var isAnimated: Bool { writer.isAnimated }

  /// The state of the first output at the request's moment, as `riffle inspect` prints it.
  ///
  /// Only the cards on the canvas are laid out, unless `checkingEveryCard`.
  package func inspect(checkingEveryCard: Bool = false, cancellation: Cancellation = Cancellation()) throws
    -> (json: JSON, warnings: [Diagnostic], prepared: PreparedScene)
  {
    let entry = try onlyEntry ?? document.entry(row: nil)
    let prepared = try prepare(entry, cancellation: cancellation)
    if checkingEveryCard { try prepared.check() }
    var inspection = try prepared.inspect(at: request.time ?? 0)
    inspection.warnings = try writer.tolerated(document.warnings + entry.warnings + inspection.warnings)
    return (inspection.json(frames: try FrameSequence(prepared, fps: writer.fps).count), inspection.warnings, prepared)
  }

  /// Lays out every row and reads every file that a run would, and draws nothing.
  package func check(
    cancellation: Cancellation = Cancellation(), progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) throws -> RenderReport {
    try each(of: nil, threads: renderer.threads, cancellation: cancellation, progress: progress) { entry, _ in
      try writer.check(prepare(entry, cancellation: cancellation), warnings: entry.warnings)
    }
  }

  /// Throws if writing `outputs` to the disk later would replace one of `inputs`, or a file that nobody named.
  package func checkPlaces(of outputs: [RenderReport.Output], inputs: WatchedFiles) throws {
    let sink = DiskSink(folder: folder, isInput: inputs.hasRead)
    for output in outputs {
      try checkPlaceOfMap(beside: output.name)
      try sink.refuseInput(at: Path.join(folder, output.name))
    }
  }

  /// A sink for the plan's folder that replaces no file of the scene's, not even a picture of a row that is yet to come.
  ///
  /// `inputs` is the source that the plan reads through.
  package func diskSink(guarding inputs: WatchedFiles, cancellation: Cancellation) -> DiskSink {
    // Looking ahead costs a pass over the rows, so it waits until there is a file to replace.
    let hasLookedAhead = Monitor(!document.isOnePerRow)
    return DiskSink(folder: folder) { path in
      guard Disk.exists(path) else { return false }
      try hasLookedAhead.update { isDone in
        if !isDone { try self.lookUpPicturesOfEveryRow(in: inputs, cancellation: cancellation) }
        isDone = true
      }
      return inputs.hasRead(path)
    }
  }

  /// Makes a range of the outputs, by default all. Progress counts the frames of one output, or else outputs.
  ///
  /// A bad row is among the report's failures. What is thrown is an error of the only output, a fault of the
  /// system, or cancellation.
  package func run(
    outputs: Range<Int>? = nil, into sink: any OutputSink, threads: Int? = nil,
    cancellation: Cancellation = Cancellation(),
    progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) throws -> RenderReport {
    let threads = threads ?? renderer.threads
    let countsFrames = isAnimated && (outputs?.count ?? outputCount) == 1
    let countOutputs = { countsFrames ? () : progress($0, $1) } as (Int, Int) -> Void
    return try each(of: outputs, threads: threads, cancellation: cancellation, progress: countOutputs) {
      entry, threads in
      let name = destination.name(ofRow: entry.name)
      if sink is DiskSink { try checkPlaceOfMap(beside: name) }
      return try writer.make(
        prepare(entry, cancellation: cancellation), named: name, into: sink, threads: threads, warnings: entry.warnings
      ) { if countsFrames { progress($0, $1) } }
    }
  }

  private func lookUpPicturesOfEveryRow(in files: WatchedFiles, cancellation: Cancellation) throws {
    let entries = try document.entries()
    // A fault in the data is for the run to report, if it gets that far.
    while let entry = try? entries.next() {
      try cancellation.check()
      guard let scene = try? entry.scene(), let card = try? scene.card(source: 0) else { continue }
      for view in [scene.canvas] + ([card] + scene.addedCards).flatMap(\.slots) {
        view.forEachImage { image, _ in
          for case let path? in [image.source, image.fallback] where !Path.isDataURI(path) && !Path.isRemote(path) {
            _ = files.version(of: path)
          }
        }
      }
    }
  }

  private func prepare(_ entry: SceneEntry, cancellation: Cancellation) throws -> PreparedScene {
    try renderer.prepare(
      entry.scene(), scale: request.scale, files: files, limits: request.limits, cancellation: cancellation)
  }

  /// Shares the threads out between outputs first, and gives each output those that are left over.
  private func each(
    of outputs: Range<Int>?, threads: Int, cancellation: Cancellation, progress: (Int, Int) -> Void,
    work: (SceneEntry, _ threads: Int) throws -> OutputWriter.Outcome
  ) throws -> RenderReport {
    let range = outputs?.clamped(to: 0..<outputCount) ?? 0..<outputCount
    var report = RenderReport()
    let general = try writer.tolerated(document.warnings + destination.warnings + writer.notes)
    if range.lowerBound == 0 { report.warnings = general }
    let entries = onlyEntry == nil ? try document.entries() : nil
    for _ in 0..<range.lowerBound { _ = try entries?.next() }
    var left = range.count
    let together = max(1, min(threads, range.count))

    try OrderedPipeline.run(threads: together) { () -> SceneEntry? in
      try cancellation.check()
      left -= 1
      return left < 0 ? nil : try onlyEntry ?? entries?.next()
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

  /// Nobody named the map of a sheet, so nobody expects `card.png` to replace `card.json`.
  private func checkPlaceOfMap(beside name: String) throws {
    guard format == .sheet, case let map = Path.join(folder, OutputWriter.mapName(forSheet: name)),
      Disk.status(of: map)?.isRegularFile == true, let bytes = try? Disk.read(map),
      bytes.firstRange(of: Array("\"fps\"".utf8)) == nil
    else { return }
    throw RiffleError.input(
      "the sheet's map would replace \(map.quoted), which is not a map", remedy: "give the sheet another name with -o")
  }
}
