import RiffleCore

/// The queue's tables. Times are milliseconds since 1970, by the database's clock.
struct Schema {
  /// The statements that lead from each version to the next. Once released, one is never changed: add another.
  var migrations: [[SQL]]

  static let current = Schema(migrations: [
    [
      // `state` and `attempts` sum up the job's chunks, so that lists and counts need not read them.
      """
      CREATE TABLE riffle_jobs (
        id \(.serialKey), nonce TEXT NOT NULL UNIQUE, key TEXT UNIQUE, scene TEXT NOT NULL, place TEXT NOT NULL,
        recipe TEXT NOT NULL, priority BIGINT NOT NULL, size BIGINT NOT NULL, max_attempts BIGINT NOT NULL,
        time_limit BIGINT NOT NULL, state TEXT NOT NULL DEFAULT 'queued', attempts BIGINT NOT NULL DEFAULT 0,
        added_at BIGINT NOT NULL, started_at BIGINT, ended_at BIGINT)
      """,
      "CREATE INDEX riffle_jobs_by_state ON riffle_jobs (state, id)",
      // `due_at` is the end of a running chunk's lease, or of a delayed chunk's back-off.
      """
      CREATE TABLE riffle_chunks (
        job BIGINT NOT NULL REFERENCES riffle_jobs ON DELETE CASCADE, start BIGINT NOT NULL, size BIGINT NOT NULL,
        priority BIGINT NOT NULL, state TEXT NOT NULL DEFAULT 'queued', attempts BIGINT NOT NULL DEFAULT 0,
        token BIGINT NOT NULL DEFAULT 0, is_suspect BIGINT NOT NULL DEFAULT 0, permille BIGINT NOT NULL DEFAULT 0,
        due_at BIGINT, worker TEXT, report TEXT, PRIMARY KEY (job, start))
      """,
      "CREATE INDEX riffle_chunks_in_line ON riffle_chunks (priority DESC, job, start) WHERE state = 'queued'",
      "CREATE INDEX riffle_chunks_due ON riffle_chunks (due_at) WHERE due_at IS NOT NULL",
      "CREATE TABLE riffle_assets (hash TEXT PRIMARY KEY, bytes \(.bytesType) NOT NULL)",
      """
      CREATE TABLE riffle_job_assets (
        job BIGINT NOT NULL REFERENCES riffle_jobs ON DELETE CASCADE, hash TEXT NOT NULL REFERENCES riffle_assets,
        PRIMARY KEY (job, hash))
      """,
      "CREATE INDEX riffle_job_assets_by_hash ON riffle_job_assets (hash)",
    ]
  ])

  /// Creates the tables or brings them up to date, in one transaction.
  func migrate(_ pool: ConnectionPool) throws {
    let name = pool.database.name
    guard try pool.read({ try version(in: $0, named: name) }) < migrations.count else { return }
    try pool.write { connection in
      try connection.lock(.schema, shared: false)
      let pending = migrations.dropFirst(try version(in: connection, named: name))
      try connection.run("CREATE TABLE IF NOT EXISTS riffle_schema (version BIGINT NOT NULL)")
      for statement in pending.joined() { try connection.run(statement) }
      try connection.run("DELETE FROM riffle_schema")
      try connection.run("INSERT INTO riffle_schema VALUES (\(migrations.count))")
    }
  }

  private func version(in connection: any Connection, named name: String) throws -> Int {
    guard try connection.hasTable("riffle_schema") else { return 0 }
    let version = try connection.integer("SELECT version FROM riffle_schema") ?? 0
    guard version <= migrations.count else {
      throw RiffleError.input(
        "the queue \(name.quoted) was made by a newer Riffle: its schema is version \(version), "
          + "and Riffle \(riffleVersion) knows up to \(migrations.count)",
        remedy: "upgrade Riffle, or use another queue")
    }
    return max(0, version)
  }
}
