import Riffle

/// Jobs that are checked one by one and then added all at once, or not at all. One thread uses it at a time.
package final class JobBatch {
  private enum Entry {
    case known(Receipt)
    case new(NewJob)
  }

  private let store: JobStore
  private let renderer: Renderer
  private let spool = Spool()
  private var entries: [Entry] = []

  init(store: JobStore, renderer: Renderer) {
    self.store = store
    self.renderer = renderer
  }

  /// Checks a job and reads its files. Returns its warnings, and the errors of any bad rows that it allows.
  @discardableResult
  package func include(
    _ draft: JobDraft, cancellation: Cancellation = Cancellation(),
    progress: (_ done: Int, _ total: Int) -> Void = { _, _ in }
  ) throws -> [Diagnostic] {
    try draft.options.validate()
    // A script that is run again gets its job back, even if the files have gone since.
    if let job = try draft.options.key.flatMap(store.job(key:)) {
      entries.append(.known(Receipt(id: job.id, isNew: false)))
      return []
    }
    let (job, report) = try draft.check(
      renderer: renderer, spool: spool, cancellation: cancellation, progress: progress)
    entries.append(.new(job))
    return report.warnings + report.failures
  }

  /// A receipt for each job, in the order in which they were included.
  package func commit() throws -> [Receipt] {
    let jobs = entries.compactMap { if case .new(let job) = $0 { job } else { nil } }
    var added = try store.add(jobs, asset: spool.bytes)[...]
    return entries.compactMap { if case .known(let receipt) = $0 { receipt } else { added.popFirst() } }
  }
}
