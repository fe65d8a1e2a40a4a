extension JobStore {
  /// Up to `limit` jobs, newest first, whose ids are below `before`.
  func list(state: JobState? = nil, before: Int? = nil, limit: Int) throws -> [Job] {
    let filter: SQL = if let state { "AND state = \(state.rawValue)" } else { "" }
    return try pool.read { connection in
      try jobs(where: "id < \(before ?? .max) \(sql: filter) ORDER BY id DESC LIMIT \(max(0, limit))", in: connection)
    }
  }

  func job(_ id: Int) throws -> Job? { try pool.read { try jobs(where: "id = \(id)", in: $0).first } }

  func job(key: String) throws -> Job? { try pool.read { try jobs(where: "key = \(key)", in: $0).first } }

  func details(_ id: Int) throws -> JobDetails? {
    try pool.read { connection in
      // The job is read first, so one that has ended is never shown with a report missing.
      guard let job = try jobs(where: "id = \(id)", in: connection).first else { return nil }
      let chunks: [(state: ChunkState, worker: String?, report: String?)] = try connection.all(
        "SELECT state, worker, report FROM riffle_chunks WHERE job = \(id) ORDER BY start"
      ) { (try $0.word(), try $0.optionalText(), try $0.optionalText()) }
      return JobDetails(
        job: job, chunkCount: chunks.count,
        workers: Set(chunks.compactMap { $0.state == .running ? $0.worker : nil }).sorted(),
        reports: try chunks.compactMap(\.report).map { try ChunkReport(stored: $0.utf8) })
    }
  }

  func counts() throws -> [JobState: Int] {
    let found: [(JobState, Int)] = try pool.read { connection in
      try connection.all("SELECT state, count(*) FROM riffle_jobs GROUP BY state") { (try $0.word(), try $0.integer()) }
    }
    return Dictionary(found + JobState.allCases.map { ($0, 0) }, uniquingKeysWith: +)
  }

  /// Whether any job is queued or running.
  func hasWork() throws -> Bool {
    try pool.read { try $0.finds("SELECT 1 FROM riffle_jobs WHERE state IN ('queued', 'running') LIMIT 1") }
  }

  private func jobs(where condition: SQL, in connection: any Connection) throws -> [Job] {
    try connection.all(
      """
      SELECT id, state, attempts, max_attempts, priority, key, scene, place, size,
        (SELECT CAST(sum(permille * size) AS BIGINT) FROM riffle_chunks WHERE job = riffle_jobs.id),
        added_at, started_at, ended_at
      FROM riffle_jobs WHERE \(sql: condition)
      """
    ) { row in
      Job(
        id: try row.integer(), state: try row.word(), attempts: try row.integer(), maxAttempts: try row.integer(),
        priority: try row.integer(), key: try row.optionalText(), scene: try row.text(), place: try row.text(),
        outputCount: try row.integer(), thousandthsDone: try row.integer(),
        added: Timestamp(milliseconds: try row.integer()), started: try row.optionalInteger().map(Timestamp.init),
        ended: try row.optionalInteger().map(Timestamp.init))
    }
  }
}
