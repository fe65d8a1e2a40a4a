import RiffleCore

extension JobStore {
  /// Adds all of the jobs or none. `asset` is asked for the bytes of each hash that the store lacks.
  func add(_ jobs: [NewJob], asset: (_ hash: String) throws -> [UInt8]) throws -> [Receipt] {
    if jobs.count > Self.mostAddedOneByOne, !pool.database.hasConcurrentWriters {
      return try addInBulk(jobs, asset: asset)
    }
    // Each asset goes in on its own, so that no heartbeat waits long behind it. If a prune takes some away
    // before the jobs are in, they are found to be missing again.
    while true {
      var missing: [String] = []
      let receipts: [Receipt]? = try pool.write { connection in
        try connection.lock(.assets, shared: true)
        let known = try jobs.map { try receipt(for: $0, in: connection) }
        let needed = Set(zip(jobs, known).flatMap { $1 == nil ? $0.assets : [] })
        missing = try self.missing(needed, in: connection)
        guard missing.isEmpty else { return nil }
        try connection.announceWork()
        return try zip(jobs, known).map { try $1 ?? insert($0, in: connection) }
      }
      if let receipts { return receipts }
      for hash in missing { try store(asset(hash), as: hash) }
    }
  }

  func missing(_ hashes: Set<String>, in connection: any Connection) throws -> [String] {
    try hashes.filter { try !connection.finds("SELECT 1 FROM riffle_assets WHERE hash = \($0)") }
  }

  /// It is in no transaction, since PostgreSQL counts the time that a file is on its way as idling in one.
  func store(_ bytes: [UInt8], as hash: String) throws {
    try pool.asWriter { try $0.run("INSERT INTO riffle_assets VALUES (\(hash), \(bytes)) ON CONFLICT DO NOTHING") }
  }

  func asset(_ hash: String) throws -> [UInt8] {
    let bytes = try pool.read { connection in
      try connection.first("SELECT bytes FROM riffle_assets WHERE hash = \(hash)") { try $0.bytes() }
    }
    guard let bytes else { throw RiffleError.system("the queue \(name.quoted) has lost the file with hash \(hash)") }
    return bytes
  }

  private func receipt(for job: NewJob, in connection: any Connection) throws -> Receipt? {
    let match: SQL = if let key = job.options.key { "key = \(key)" } else { "nonce = \(job.nonce)" }
    return try connection.first("SELECT id, nonce FROM riffle_jobs WHERE \(sql: match)") {
      Receipt(id: try $0.integer(), isNew: try $0.text() == job.nonce)
    }
  }

  private func insert(_ job: NewJob, in connection: any Connection) throws -> Receipt {
    let options = job.options
    let id = try connection.integer(
      """
      INSERT INTO riffle_jobs (nonce, key, scene, place, recipe, priority, size, max_attempts, time_limit, added_at)
      VALUES (\(job.nonce), \(options.key), \(job.scene), \(job.place), \(job.payload), \(options.priority),
        \(job.size), \(options.maxAttempts), \(seconds: options.timeLimit), \(.now))
      ON CONFLICT DO NOTHING RETURNING id
      """)
    guard let id else {
      if let receipt = try receipt(for: job, in: connection) { return receipt }
      throw TransientFailure(error: .system("a job with the same key was pruned while this one was being added"))
    }
    for chunk in job.chunks {
      try connection.run(
        """
        INSERT INTO riffle_chunks (job, start, size, priority)
        VALUES (\(id), \(chunk.start), \(chunk.size), \(options.priority))
        """)
    }
    for hash in job.assets { try connection.run("INSERT INTO riffle_job_assets VALUES (\(id), \(hash))") }
    return Receipt(id: id, isNew: true)
  }
}
