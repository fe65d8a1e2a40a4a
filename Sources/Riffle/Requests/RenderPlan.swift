import RiffleCodecs
import RiffleDocuments

/// A request with its scene read, its outputs counted and named, and its format chosen. Nothing is drawn yet.
package final class RenderPlan: Sendable {
  package let batch: SceneBatch
  /// The chosen rows, after `copies`. A stack or a grid makes one.
  package let outputCount: Int
  let destination: Destination
  let writer: OutputWriter
  /// Nil unless the outputs are pages, or a file of them.
  let pages: PagePlan?
  /// The only output, if there is only one.
  let onlyEntry: SceneEntry?

  package convenience init(
    _ request: RenderRequest, files: any FileSource, renderer: Renderer, place: OutputPlace = .disk
  ) throws {
    try self.init(SceneBatch(request, files: files, renderer: renderer), place: place)
  }

  init(_ batch: SceneBatch, place: OutputPlace = .disk) throws {
    self.batch = batch
    let request = batch.request
    pages = try PagePlan(batch)
    outputCount = try pages?.outputCount ?? batch.rowCount() * request.print.outputsPerRow
    onlyEntry = outputCount > 1 || pages != nil ? nil : try batch.entries()()
    destination = try Destination(request, document: batch.document, count: outputCount, place: place, pages: pages)
    writer = try OutputWriter(
      request, format: destination.format, hasTimeline: batch.document.hasTimeline && pages == nil)
  }

  package var document: SceneDocument { batch.document }
  package var format: OutputFormat { destination.format }
  /// Where outputs belong. The names that a sink gets are relative to it.
  package var folder: String { destination.folder }
  package var isAnimated: Bool { writer.isAnimated }

  /// The state of the first output at the request's moment, as `riffle inspect` prints it.
  ///
  /// Only the cards on the canvas are laid out, unless `checkingEveryCard`.
  package func inspect(checkingEveryCard: Bool = false, cancellation: Cancellation = Cancellation()) throws
    -> (state: SceneState, prepared: PreparedScene, entry: SceneEntry)
  {
    let first = try onlyEntry ?? batch.entries()() ?? document.entry(row: nil)
    let cards: SceneBatch.CardSelection = checkingEveryCard ? .all : .shown(at: batch.request.time ?? 0)
    let entry = try batch.fetchingAhead({ first }, count: 1, cards: cards, cancellation: cancellation)() ?? first
    // Its remote images are held for as long as it is.
    defer { withExtendedLifetime(entry) {} }
    let prepared = try batch.prepare(entry, cancellation: cancellation)
    if checkingEveryCard { try prepared.withMemoryToCheck(prepared.check) }
    var inspection = try prepared.inspect(at: batch.request.time ?? 0)
    inspection.warnings = try writer.tolerated(document.warnings + entry.warnings + inspection.warnings)
    return (SceneState(inspection, frames: try FrameSequence(prepared, fps: writer.fps).count), prepared, entry)
  }
}
