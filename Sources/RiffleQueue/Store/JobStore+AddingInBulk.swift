import RiffleSystem

// SQLite has one writer at a time. So many jobs are first written to temporary tables, which holds up nobody, and are
// then copied into the queue by a few statements.
extension JobStore {
  static let mostAddedOneByOne = 100

  func addInBulk(_ jobs: [NewJob], asset: (_ hash: String) throws -> [UInt8]) throws -> [Receipt] {
    let needed = Set(jobs.flatMap(\.assets))
    while true {
      for hash in try pool.read({ try missing(needed, in: $0) }) { try store(asset(hash), as: hash) }
      let receipts: [Receipt]? = try pool.read { connection in
        defer {
          for name in ["jobs", "chunks", "assets"] {
            try? connection.run(SQL(stringLiteral: "DROP TABLE temp.new_\(name)"))
          }
        }
        try connection.transaction(startedBy: "BEGIN") { try stage(jobs, in: connection) }
        // The indexes are written all over, and the default cache would hold a small part of them.
        try connection.run("PRAGMA cache_size = -65536")
        defer { try? connection.run("PRAGMA cache_size = -2000") }
        return try connection.transaction {
          let start = MonotonicClock.now
          // A prune may have taken some away again.
          let receipts = try missing(needed, in: connection).isEmpty ? copyStagedJobs(in: connection) : nil
          // No worker could renew its lease meanwhile.
          try connection.run(
            """
            UPDATE riffle_chunks SET due_at = due_at + \(seconds: MonotonicClock.now - start)
            WHERE due_at IS NOT NULL AND state = 'running'
            """)
          return receipts
        }
      }
      if let receipts { return receipts }
    }
  }

  private func stage(_ jobs: [NewJob], in connection: any Connection) throws {
    try connection.run(
      """
      CREATE TEMP TABLE new_jobs (nonce, key, scene, place, recipe, priority, size, max_attempts, time_limit)
      """)
    try connection.run("CREATE TEMP TABLE new_chunks (nonce, start, size)")
    try connection.run("CREATE TEMP TABLE new_assets (nonce, hash)")
    for job in jobs {
      let options = job.options
      try connection.run(
        """
        INSERT INTO new_jobs VALUES (\(job.nonce), \(options.key), \(job.scene), \(job.place), \(job.payload),
          \(options.priority), \(job.size), \(options.maxAttempts), \(seconds: options.timeLimit))
        """)
      for chunk in job.chunks {
        try connection.run("INSERT INTO new_chunks VALUES (\(job.nonce), \(chunk.start), \(chunk.size))")
      }
      for hash in job.assets { try connection.run("INSERT INTO new_assets VALUES (\(job.nonce), \(hash))") }
    }
  }

  private func copyStagedJobs(in connection: any Connection) throws -> [Receipt] {
    let lastID = try connection.integer("SELECT max(id) FROM riffle_jobs") ?? 0
    // SQLite needs the WHERE to tell ON CONFLICT from a join's ON, and CROSS JOIN keeps its tables in this order.
    try connection.run(
      """
      INSERT INTO riffle_jobs (nonce, key, scene, place, recipe, priority, size, max_attempts, time_limit, added_at)
      SELECT *, \(.now) FROM new_jobs WHERE true ORDER BY rowid ON CONFLICT DO NOTHING
      """)
    try connection.run(
      """
      INSERT INTO riffle_chunks (job, start, size, priority)
      SELECT id, start, new_chunks.size, priority FROM new_chunks CROSS JOIN riffle_jobs USING (nonce)
      WHERE id > \(lastID)
      """)
    try connection.run(
      """
      INSERT INTO riffle_job_assets
      SELECT id, hash FROM new_assets CROSS JOIN riffle_jobs USING (nonce) WHERE id > \(lastID)
      """)
    return try connection.all(
      """
      SELECT coalesce(own.id, (SELECT id FROM riffle_jobs WHERE key = new_jobs.key)), own.id IS NOT NULL
      FROM new_jobs LEFT JOIN riffle_jobs AS own USING (nonce) ORDER BY new_jobs.rowid
      """
    ) { Receipt(id: try $0.integer(), isNew: try $0.integer() != 0) }
  }
}
