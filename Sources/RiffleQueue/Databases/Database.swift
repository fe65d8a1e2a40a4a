import RiffleCore

/// What a store must offer the queue. All the rules of jobs and leases are written once, on top of this.
protocol Database: Sendable {
  /// The queue's place, for messages. It never holds a password.
  var name: String { get }
  /// Whether transactions that write can overlap.
  var hasConcurrentWriters: Bool { get }
  func connect() throws -> any Connection
}

/// One connection, used by one thread at a time.
protocol Connection: AnyObject {
  func rows(_ sql: SQL) throws -> [SQLRow]
  /// Starts a transaction that will write.
  func begin() throws
  /// Takes one of the queue's locks until the transaction ends.
  func lock(_ lock: QueueLock, shared: Bool) throws
  func hasTable(_ name: String) throws -> Bool
  /// Wakes those in `waitForWork` once the transaction commits.
  func announceWork() throws
  /// Whether work may have been announced since the last call, waiting up to `timeout` for it. The first call says yes.
  func waitForWork(timeout: Double) throws -> Bool
  /// Gives the room of deleted rows back to the disk, if the database does not do so by itself.
  func reclaimSpace() throws
}

enum QueueLock: Int {
  case schema = 1
  case assets
}

/// A failure after which the same transaction may well succeed: a lost connection, a deadlock.
struct TransientFailure: Error {
  var error: RiffleError
}

extension Connection {
  func run(_ sql: SQL) throws { _ = try rows(sql) }

  /// Runs `body` in a transaction, by default one that will write.
  func transaction<Value>(startedBy start: SQL? = nil, _ body: () throws -> Value) throws -> Value {
    if let start { try run(start) } else { try begin() }
    do {
      let value = try body()
      try run("COMMIT")
      return value
    } catch {
      try? run("ROLLBACK")
      throw error
    }
  }

  func all<Value>(_ sql: SQL, _ read: (inout SQLRow) throws -> Value) throws -> [Value] {
    try rows(sql).map { row in
      var row = row
      return try read(&row)
    }
  }

  func first<Value>(_ sql: SQL, _ read: (inout SQLRow) throws -> Value) throws -> Value? { try all(sql, read).first }
  func integer(_ sql: SQL) throws -> Int? { try first(sql) { try $0.optionalInteger() } ?? nil }
  func finds(_ sql: SQL) throws -> Bool { try !rows(sql).isEmpty }
}
