import RiffleCore

/// Jobs, their chunks and their assets, in either database. It knows nothing of what a job draws.
///
/// Every transaction locks chunks before it locks their job, so only those that span several jobs can deadlock. The
/// pool runs such a transaction again.
struct JobStore: Sendable {
  let pool: ConnectionPool
  var name: String { pool.database.name }

  /// Opens a file's path or a PostgreSQL connection string, and creates or migrates the tables.
  init(at location: String, schema: Schema = .current) throws {
    if PostgresDatabase.isConnectionString(location) {
      pool = ConnectionPool(try PostgresDatabase(url: location))
    } else if !Self.isPath(location) {
      // This may hold a password, so it is neither repeated nor made into a file's name.
      throw RiffleError.input("the queue is neither a file's path nor a postgres:// URL")
    } else {
      pool = ConnectionPool(try SQLiteDatabase(path: location))
    }
    try schema.migrate(pool)
  }

  static func isPath(_ location: String) -> Bool {
    !location.contains(":/") && !location.contains("password=") && !PostgresDatabase.isConnectionString(location)
  }

  /// Always in the same order, so that two transactions on one job cannot deadlock.
  func lockChunks(of id: Int, in connection: any Connection) throws {
    try connection.run("SELECT 1 FROM riffle_chunks WHERE job = \(id) ORDER BY start \(.forUpdate)")
  }

  /// Locks a job's chunks and then the job, and returns its state.
  func lock(job id: Int, in connection: any Connection) throws -> JobState {
    try lockChunks(of: id, in: connection)
    let state: JobState? = try connection.first("SELECT state FROM riffle_jobs WHERE id = \(id) \(.forUpdate)") {
      try $0.word()
    }
    guard let state else { throw noSuchJob(id) }
    return state
  }

  /// Brings a job's row into line with its chunks, and returns its state.
  @discardableResult
  func summarize(job id: Int, in connection: any Connection) throws -> JobState {
    // With the lock taken first, the last of several transactions sees what all the others did to their chunks.
    try connection.run("SELECT 1 FROM riffle_jobs WHERE id = \(id) \(.forUpdate)")
    let groups: [(state: ChunkState, attempts: Int)] = try connection.all(
      "SELECT state, max(attempts) FROM riffle_chunks WHERE job = \(id) GROUP BY state"
    ) { (try $0.word(), try $0.integer()) }
    let state = ChunkState.allCases.first { state in groups.contains { $0.state == state } }?.jobState ?? .done
    try connection.run(
      """
      UPDATE riffle_jobs SET state = \(state.rawValue), attempts = \(groups.map(\.attempts).max() ?? 0),
        ended_at = \(sql: state.hasEnded ? "\(.now)" : "NULL") WHERE id = \(id)
      """)
    return state
  }

  func noSuchJob(_ id: Int) -> RiffleError {
    .input("there is no job \(id) in the queue \(name.quoted)", remedy: "see `riffle queue list`")
  }
}

/// A job takes its state from the first of these that any of its chunks is in.
enum ChunkState: String, CaseIterable {
  case running, queued
  /// Waiting out its back-off.
  case delayed
  case cancelled, failed, done

  var jobState: JobState { JobState(rawValue: rawValue) ?? .queued }
}
