import Riffle

/// Draws chunks from their stored files. It remembers recent assets and plans, within fixed budgets.
final class ChunkRenderer: Sendable {
  private let store: JobStore
  private let renderer: Renderer
  private let assets = SharedCache<String, [UInt8]>(budget: 16 << 20)
  private let plans = Monitor(LRUCache<String, RenderPlan>(budget: 4))

  init(store: JobStore, renderer: Renderer) {
    self.store = store
    self.renderer = renderer
    MemoryBudget.process.add(assets)
  }

  func draw(_ attempt: Attempt, into staging: StagingArea) throws -> ChunkReport {
    let lease = attempt.lease
    let payload = try JobPayload(anyVersion: lease.payload)
    let sink = StagingSink(staging: staging, framesFillPlace: payload.framesFillPlace)
    let report = try plan(for: payload, of: lease).run(
      outputs: lease.outputs, into: sink, threads: attempt.threads, cancellation: attempt.cancellation
    ) { attempt.progress = Double($0) / Double(max(1, $1)) }
    return ChunkReport(
      outputs: report.outputs.map { JobOutput(name: sink.name(for: $0.name), row: $0.row, frames: $0.frames) },
      warnings: report.warnings, errors: report.failures)
  }

  private func plan(for payload: JobPayload, of lease: Lease) throws -> RenderPlan {
    if let plan = plans.update({ $0.value(for: lease.nonce) }) { return plan }
    let asset: @Sendable (String) throws -> [UInt8] = { [store, assets] hash in
      try assets.value(for: hash, cost: { $0.count + 4096 }, make: { try store.asset(hash) })
    }
    let files = StoredFiles(list: try FileList(stored: asset(payload.fileList)), asset: asset)
    let plan = try RenderPlan(payload.request(place: lease.place), files: files, renderer: renderer, place: .settled)
    if plan.outputCount > lease.outputs.count { plans.update { $0.insert(plan, for: lease.nonce) } }
    return plan
  }
}

/// A staging area as the renderer writes to it.
private struct StagingSink: OutputSink {
  private final class Frames: FrameFolder {
    let staging: StagingArea
    let folder: String
    let written = Monitor<[ResultFile]>([])

    init(staging: StagingArea, folder: String) {
      self.staging = staging
      self.folder = folder
    }

    func write(_ bytes: [UInt8], named name: String) throws {
      let file = try staging.writeFrame(bytes, named: Path.join(folder, name))
      written.update { $0.append(file) }
    }

    func commit() { staging.keep(written.value, asFolder: folder) }
  }

  let staging: StagingArea
  let framesFillPlace: Bool

  func name(for output: String) -> String { framesFillPlace ? "." : output }
  func write(_ bytes: [UInt8], named name: String) throws { try staging.write(bytes, named: name) }
  func frameFolder(named name: String) -> any FrameFolder { Frames(staging: staging, folder: self.name(for: name)) }
}
