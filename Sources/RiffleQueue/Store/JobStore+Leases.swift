import RiffleCore

extension JobStore {
  /// Takes the first chunk in line and counts the attempt. A suspect is only given to a worker that `isIdle`, so that
  /// it cannot take other jobs down with it; a busy worker gets nothing until then.
  func claim(worker: String, for duration: Double, isIdle: Bool = true) throws -> Lease? {
    try pool.write { connection in
      let claimed = try connection.rows(
        """
        UPDATE riffle_chunks SET state = 'running', attempts = attempts + 1, token = token + 1, permille = 0,
          worker = \(worker), due_at = \(.now) + \(seconds: duration)
        WHERE (job, start) = (
          SELECT job, start FROM riffle_chunks WHERE state = 'queued'
          ORDER BY priority DESC, job, start LIMIT 1 \(.skipLocked)) AND is_suspect <= \(isIdle ? 1 : 0)
        RETURNING \(sql: Self.leaseColumns)
        """)
      guard let chunk = claimed.first else { return nil }
      return try lease(on: chunk, in: connection) { job, attempt in
        """
        UPDATE riffle_jobs SET state = 'running', started_at = coalesce(started_at, \(.now)),
          attempts = CASE WHEN attempts < \(attempt) THEN \(attempt) ELSE attempts END
        WHERE id = \(job) RETURNING \(sql: Self.jobColumns)
        """
      }
    }
  }

  /// Extends a lease and records progress from 0 to 1. False if the chunk was cancelled or given to another.
  func renew(_ lease: Lease, for duration: Double, progress: Double) throws -> Bool {
    try pool.write { connection in
      try connection.finds(
        """
        UPDATE riffle_chunks SET due_at = \(.now) + \(seconds: duration), permille = \(Int(saturating: progress * 1000))
        WHERE \(sql: lease.isHeld) RETURNING 1
        """)
    }
  }

  func holds(_ lease: Lease) throws -> Bool {
    try pool.read { try $0.finds("SELECT 1 FROM riffle_chunks WHERE \(sql: lease.isHeld)") }
  }

  /// Ends an attempt and returns the job's state, or nil if the lease was lost and nothing changed.
  @discardableResult
  func finish(_ lease: Lease, _ outcome: Outcome) throws -> JobState? {
    try pool.write { try end(lease, outcome, isSuspect: lease.isSuspect, in: $0) }
  }

  /// Puts back in line the chunks whose back-off is over, and ends the attempts whose lease has run out.
  /// Returns those leases.
  @discardableResult
  func sweep() throws -> [Lease] {
    let due: SQL = "FROM riffle_chunks WHERE due_at <= \(.now)"
    guard try pool.read({ try $0.finds("SELECT 1 \(sql: due) LIMIT 1") }) else { return [] }
    return try pool.write { connection in
      var expired: [Lease] = []
      let chunks = try connection.rows(
        "SELECT state, \(sql: Self.leaseColumns) \(sql: due) ORDER BY due_at LIMIT 500 \(.skipLocked)")
      for var chunk in chunks {
        let state: ChunkState = try chunk.word()
        let lease = try lease(on: chunk, in: connection)
        if state == .running {
          _ = try end(lease, .faulted(lease.expiry, delay: 0), isSuspect: true, in: connection)
          expired.append(lease)
        } else {
          try connection.run(
            """
            UPDATE riffle_chunks SET state = 'queued', due_at = NULL
            WHERE job = \(lease.job) AND start = \(lease.outputs.lowerBound)
            """)
        }
      }
      try connection.announceWork()
      return expired
    }
  }

  /// The last lease of each chunk of a job whose worker may have left files behind.
  func unfinishedLeases(of job: Int, in connection: any Connection) throws -> [Lease] {
    try connection.rows(
      "SELECT \(sql: Self.leaseColumns) FROM riffle_chunks WHERE job = \(job) AND state <> 'done' AND token > 0"
    ).map { try lease(on: $0, in: connection) }
  }

  private func end(_ lease: Lease, _ outcome: Outcome, isSuspect: Bool, in connection: any Connection) throws
    -> JobState?
  {
    var (state, report, due, refund): (ChunkState, ChunkReport?, SQL, Int) = (.queued, nil, "NULL", 0)
    switch outcome {
    case .done(let result): (state, report) = (.done, result)
    case .failed(let result): (state, report) = (.failed, result)
    case .handedBack: refund = 1
    case .faulted(let error, let delay):
      report = ChunkReport(errors: error.diagnostics)
      state = lease.isLastAttempt ? .failed : delay > 0 ? .delayed : .queued
      if state == .delayed { due = "\(.now) + \(seconds: delay)" }
    }
    let isComplete = state == .done || report?.outputs.isEmpty == false
    let isHeld = try connection.finds(
      """
      UPDATE riffle_chunks SET state = \(state.rawValue), due_at = \(sql: due), attempts = attempts - \(refund),
        report = coalesce(\(try report?.stored()), report), permille = \(isComplete ? 1000 : 0),
        is_suspect = \(isSuspect ? 1 : 0)
      WHERE \(sql: lease.isHeld) RETURNING 1
      """)
    guard isHeld else { return nil }
    if state == .queued { try connection.announceWork() }
    return try summarize(job: lease.job, in: connection)
  }

  private static let leaseColumns: SQL = "job, start, size, token, attempts, is_suspect, worker"
  private static let jobColumns: SQL = "max_attempts, time_limit, nonce, scene, place, recipe"

  /// Joins a row of `leaseColumns` to the row of `jobColumns` that `query` gives.
  private func lease(
    on chunk: SQLRow, in connection: any Connection,
    query: (_ job: Int, _ attempt: Int) -> SQL = { job, _ in
      "SELECT \(sql: jobColumns) FROM riffle_jobs WHERE id = \(job)"
    }
  )
    throws -> Lease
  {
    var chunk = chunk
    let (job, start, size) = (try chunk.integer(), try chunk.integer(), try chunk.integer())
    let (token, attempt, isSuspect) = (try chunk.integer(), try chunk.integer(), try chunk.integer() != 0)
    guard var row = try connection.rows(query(job, attempt)).first else { throw noSuchJob(job) }
    return Lease(
      job: job, outputs: start..<start + size, token: token, attempt: attempt, isSuspect: isSuspect,
      worker: try chunk.text(), maxAttempts: try row.integer(), timeLimit: Double(try row.integer()) / 1000,
      nonce: try row.text(), scene: try row.text(), place: try row.text(),
      payload: try row.text())
  }
}

extension Lease {
  fileprivate var isHeld: SQL {
    "job = \(job) AND start = \(outputs.lowerBound) AND token = \(token) AND worker = \(worker) AND state = 'running'"
  }
}
