import RiffleCore
import RiffleSystem

/// What a prune removed.
package struct Pruning: Sendable, Hashable, JSONConvertible {
  package var jobs = 0
  package var assets = 0
  package var bytes = 0
  /// The folders of results that went with their jobs.
  package var folders = 0

  package var json: JSON { .object(["jobs": jobs, "assets": assets, "bytes": bytes, "folders": folders]) }
}

extension JobStore {
  /// Ends a job's leases and takes its chunks out of line. A job that has ended is left as it is.
  func cancel(_ id: Int) throws {
    try pool.write { connection in
      guard try !lock(job: id, in: connection).hasEnded else { return }
      try connection.run(
        """
        UPDATE riffle_chunks SET state = 'cancelled', due_at = NULL, permille = 0
        WHERE job = \(id) AND state IN ('queued', 'delayed', 'running')
        """)
      try summarize(job: id, in: connection)
    }
  }

  /// Gives the chunks of a failed or cancelled job that are not done a fresh set of attempts. False for any other job.
  func retry(_ id: Int) throws -> Bool {
    try pool.write { connection in
      guard [.failed, .cancelled].contains(try lock(job: id, in: connection)) else { return false }
      try connection.run(
        """
        UPDATE riffle_chunks SET state = 'queued', attempts = 0, permille = 0, report = NULL
        WHERE job = \(id) AND state <> 'done'
        """)
      try summarize(job: id, in: connection)
      try connection.announceWork()
      return true
    }
  }

  /// Removes the jobs that ended in one of `states` at least `age` seconds ago, then the assets that nothing uses.
  ///
  /// `findFolder` is given each place that is a job's own. `cleanUp` is given the leases that were never finished.
  func prune(
    olderThan age: Double, states: [JobState],
    findFolder: (_ home: String, _ name: String) throws -> FolderRemoval? = { _, _ in nil },
    cleanUp: (Lease) -> Void = { _ in }
  ) throws -> Pruning {
    var pruning = Pruning()
    // The transactions are small, so that workers get their turns in between.
    for state in states where state.hasEnded {
      let isOld: SQL = "state = \(state.rawValue) AND ended_at <= \(.now) - \(seconds: age)"
      func remove(_ ids: [Int]) throws -> Bool {
        let removed = try pool.write { connection in
          try ids.compactMap { try self.remove($0, if: isOld, in: connection) }
        }
        pruning.jobs += removed.count
        removed.joined().forEach(cleanUp)
        return !removed.isEmpty
      }
      while case let jobs = try oldJobs(where: isOld), !jobs.isEmpty {
        var withNoFolder: [Int] = []
        for job in jobs {
          let isOwn = Path.name(of: job.place) == job.nonce
          guard isOwn, let removeFolder = try findFolder(String(job.place.dropLast(job.nonce.count)), job.nonce) else {
            withNoFolder.append(job.id)
            continue
          }
          // The job goes first, so that one that is being retried never loses the files of its finished chunks.
          guard try remove([job.id]) else { continue }
          try removeFolder()
          pruning.folders += 1
        }
        _ = try remove(withNoFolder)
      }
    }
    var lastHash = ""
    while case let removed = try pool.write({ try removeUnusedAssets(after: lastHash, in: $0) }), !removed.isEmpty {
      lastHash = removed.map(\.hash).max() ?? lastHash
      pruning.assets += removed.count
      pruning.bytes += removed.map(\.size).reduce(0, +)
    }
    try pool.read { try $0.reclaimSpace() }
    return pruning
  }

  private func oldJobs(where condition: SQL) throws -> [(id: Int, nonce: String, place: String)] {
    try pool.read { connection in
      try connection.all("SELECT id, nonce, place FROM riffle_jobs WHERE \(sql: condition) LIMIT 200") {
        (try $0.integer(), try $0.text(), try $0.text())
      }
    }
  }

  /// The job's unfinished leases, or nil if it no longer meets the condition.
  private func remove(_ id: Int, if condition: SQL, in connection: any Connection) throws -> [Lease]? {
    try lockChunks(of: id, in: connection)
    let leases = try unfinishedLeases(of: id, in: connection)
    return try connection.finds("DELETE FROM riffle_jobs WHERE id = \(id) AND \(sql: condition) RETURNING 1")
      ? leases : nil
  }

  private func removeUnusedAssets(after hash: String, in connection: any Connection) throws
    -> [(hash: String, size: Int)]
  {
    try connection.lock(.assets, shared: false)
    return try connection.all(
      """
      DELETE FROM riffle_assets WHERE hash IN (
        SELECT hash FROM riffle_assets AS asset
        WHERE hash > \(hash) AND NOT EXISTS (SELECT 1 FROM riffle_job_assets WHERE hash = asset.hash)
        ORDER BY hash LIMIT 50)
      RETURNING hash, length(bytes)
      """
    ) { (try $0.text(), try $0.integer()) }
  }
}
