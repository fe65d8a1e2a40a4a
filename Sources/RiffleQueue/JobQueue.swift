import Riffle

/// A queue of rendering jobs, in a SQLite file or a PostgreSQL database. Any number of threads may use one.
package final class JobQueue: Sendable {
  private let store: JobStore
  private let renderer: Renderer
  private let places = ResultPlaces()

  /// `RIFFLE_QUEUE`, or else a file in the default folder for outputs.
  package static var defaultLocation: String { Environment["RIFFLE_QUEUE"] ?? "Output/queue.sqlite" }

  package static func isPath(_ location: String) -> Bool { JobStore.isPath(location) }

  /// Whether `location` is the path of a file that is not there yet.
  package static func isMissing(at location: String) -> Bool { JobStore.isPath(location) && !Disk.exists(location) }

  /// Opens a file's path or a `postgres://` URL, and creates the queue there if need be.
  package init(at location: String, renderer: Renderer = Renderer()) throws {
    store = try JobStore(at: location)
    self.renderer = renderer
  }

  /// Where the queue is, without any password.
  package var name: String { store.name }

  /// Checks a job, and stores it with all of its files. Bad input is thrown, and then nothing is added.
  package func add(_ draft: JobDraft, cancellation: Cancellation = Cancellation()) throws
    -> (receipt: Receipt, diagnostics: [Diagnostic])
  {
    let batch = makeBatch()
    let diagnostics = try batch.include(draft, cancellation: cancellation)
    return (try batch.commit()[0], diagnostics)
  }

  package func makeBatch() -> JobBatch { JobBatch(store: store, renderer: renderer) }

  /// Up to `limit` jobs, newest first. For the next page, pass the last one's id as `before`.
  package func list(state: JobState? = nil, before: Int? = nil, limit: Int) throws -> [Job] {
    try store.list(state: state, before: before, limit: limit)
  }

  package func job(_ id: Int) throws -> Job? { try store.job(id) }

  package func details(_ id: Int) throws -> JobDetails? { try store.details(id) }

  /// The error for an id that `job` and `details` do not know.
  package func noSuchJob(_ id: Int) -> RiffleError { store.noSuchJob(id) }

  /// The number of jobs in every state.
  package func counts() throws -> [JobState: Int] { try store.counts() }

  /// Cancels a queued or running job, and returns it. A job that has ended stays as it is.
  @discardableResult
  package func cancel(_ id: Int) throws -> Job {
    try store.cancel(id)
    guard let job = try store.job(id) else { throw noSuchJob(id) }
    return job
  }

  /// Queues again what is left of a failed or cancelled job. False if the job is in another state.
  package func retry(_ id: Int) throws -> Bool { try store.retry(id) }

  /// Removes the jobs that ended at least `age` seconds ago, and the stored files that nothing uses.
  ///
  /// A folder that a job was given in its ``JobDraft/home`` goes too, unless `keepingResults`. Other results stay.
  package func prune(olderThan age: Double, states: [JobState] = JobState.allCases, keepingResults: Bool = false) throws
    -> Pruning
  {
    try store.prune(
      olderThan: age, states: states, findFolder: { keepingResults ? nil : try places.open($0).removal(ofFolder: $1) },
      cleanUp: places.cleanUp)
  }

  /// A file's bytes, from a folder or from S3. It is an error if they are no longer those that the job wrote.
  package func read(_ file: ResultFile, of job: Job) throws -> [UInt8] {
    let bytes = try places.open(job.place).read(file)
    guard Digest.sha256(bytes) == file.sha256 else {
      throw RiffleError.input(
        "\(Path.join(job.place, file.name).quoted) has been replaced since job \(job.id) wrote it",
        remedy: "give each job a place of its own with \(option: "output")")
    }
    return bytes
  }

  /// Starts to run jobs on background threads, until the worker is stopped. `onEvent` is called on those threads.
  package func startWorker(
    _ options: WorkerOptions = WorkerOptions(), onEvent: @escaping @Sendable (WorkerEvent) -> Void = { _ in }
  ) throws -> Worker {
    let chunks = ChunkRenderer(store: store, renderer: renderer)
    return try Worker(store: store, places: places, options: options, onEvent: onEvent) {
      try chunks.draw($0, into: $1)
    }
  }
}
