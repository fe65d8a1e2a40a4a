internal import CSQLite
import RiffleCore
import RiffleSystem

/// SQLite's functions. They are only called once a ``SQLiteDatabase`` has seen that they loaded.
private let sqlite: LibSQLite = (try? binding.get()) ?? LibSQLite()

private let binding = Result<LibSQLite, any Error> {
  var functions = LibSQLite()
  try LoadedLibrary.sqlite.bind { riffle_bind_sqlite($0, &functions) }
  return functions
}

/// A queue in one file, for the processes of one machine.
struct SQLiteDatabase: Database {
  let name: String
  private let path: String
  var hasConcurrentWriters: Bool { false }

  init(path: String) throws {
    _ = try binding.get()
    guard !path.isEmpty, !path.utf8.contains(0), !Disk.isFolder(path) else {
      throw RiffleError.input("the queue \(path.quoted) is not a file", remedy: "name a file, such as queue.sqlite")
    }
    name = path
    // An absolute path is never one of SQLite's special names, such as ":memory:".
    self.path = Path.absolute(path)
    guard !Disk.exists(path) else { return }
    try Disk.makeFolder(Path.parent(of: path))
    _ = try SQLiteConnection(path: self.path, name: name, creating: true)
  }

  /// Never creates the file, so that a worker does not bring back a queue that was deleted.
  func connect() throws -> any Connection { try SQLiteConnection(path: path, name: name, creating: false) }
}

private final class SQLiteConnection: Connection {
  private var handle: OpaquePointer?
  private let name: String
  private var statements: [String: OpaquePointer] = [:]
  private var seenVersion: Int?

  init(path: String, name: String, creating: Bool) throws {
    self.name = name
    let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (creating ? SQLITE_OPEN_CREATE : 0)
    try check(sqlite.open_v2(path, &handle, flags, nil))
    // SQLite's own handler sleeps for up to 100 ms, in which busier processes take every turn. This waits about 30 s.
    _ = sqlite.busy_handler(
      handle,
      { _, tries in
        MonotonicClock.sleep(Double.random(in: 0.0002...0.0018))
        return tries < 30_000 ? 1 : 0
      }, nil)
    try refuseOtherProgramsFile()
    if try integer("PRAGMA page_count") == 0 { try run("PRAGMA auto_vacuum = INCREMENTAL") }
    try useWriteAheadLog()
    try run("PRAGMA synchronous = FULL")
    try run("PRAGMA foreign_keys = ON")
    try run("PRAGMA journal_size_limit = 16777216")
  }

  deinit {
    for statement in statements.values { _ = sqlite.finalize(statement) }
    _ = sqlite.close(handle)
  }

  /// This comes before anything is written, even the journal's mode. A queue's tables all appear in one transaction.
  private func refuseOtherProgramsFile() throws {
    let isForeign = try finds(
      """
      SELECT 1 FROM sqlite_master WHERE substr(name, 1, 7) <> 'sqlite_'
      AND NOT EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'riffle_schema') LIMIT 1
      """)
    guard isForeign else { return }
    throw RiffleError.input(
      "\(name.quoted) is another program's database, and not a queue",
      remedy: "name another file with \(option: "queue")")
  }

  /// When several processes create the file at once, this change of mode can fail without asking the busy handler.
  private func useWriteAheadLog() throws {
    var (status, deadline) = (SQLITE_BUSY, MonotonicClock.now + 30)
    while status == SQLITE_BUSY, MonotonicClock.now < deadline {
      status = sqlite.exec(handle, "PRAGMA journal_mode = WAL", nil, nil, nil)
      if status == SQLITE_BUSY { MonotonicClock.sleep(0.005) }
    }
    try check(status)
  }

  func rows(_ sql: SQL) throws -> [SQLRow] {
    if sqlite.get_autocommit(handle) != 0 { try checkFileIsInPlace() }
    let statement = try prepared(sql.text(marker: "?", spelling: Self.spelling))
    defer {
      _ = sqlite.reset(statement)
      _ = sqlite.clear_bindings(statement)
    }
    for (index, value) in zip(Int32(1)..., sql.values) { try check(Self.bind(value, to: statement, at: index)) }
    var rows: [SQLRow] = []
    while case let status = sqlite.step(statement), status != SQLITE_DONE {
      if status != SQLITE_ROW { try check(status) }
      rows.append(SQLRow((0..<sqlite.column_count(statement)).map { Self.value(of: statement, at: $0) }))
    }
    return rows
  }

  func begin() throws { try run("BEGIN IMMEDIATE") }

  /// A transaction already has the whole file to itself.
  func lock(_ lock: QueueLock, shared: Bool) {}

  func hasTable(_ name: String) throws -> Bool { try finds("SELECT 1 FROM sqlite_master WHERE name = \(name)") }

  /// Every commit changes the version that `waitForWork` watches.
  func announceWork() {}

  func waitForWork(timeout: Double) throws -> Bool {
    let deadline = MonotonicClock.now + timeout
    while true {
      let version = try integer("PRAGMA data_version")
      defer { seenVersion = version }
      if version != seenVersion { return true }
      if MonotonicClock.now >= deadline { return false }
      MonotonicClock.sleep(0.02)
    }
  }

  func reclaimSpace() throws {
    try run("PRAGMA incremental_vacuum")
    try run("PRAGMA wal_checkpoint(PASSIVE)")
  }

  private static func spelling(of phrase: SQL.Phrase) -> String {
    switch phrase {
    case .now: "CAST(round((julianday('now') - 2440587.5) * 86400000) AS INTEGER)"
    case .forUpdate, .skipLocked: ""
    case .serialKey: "INTEGER PRIMARY KEY AUTOINCREMENT"
    case .bytesType: "BLOB"
    }
  }

  /// After `rm -r Output`, a worker would otherwise watch the deleted file for ever and miss the new queue's jobs.
  private func checkFileIsInPlace() throws {
    var hasMoved: Int32 = 0
    _ = sqlite.file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved)
    if hasMoved != 0 { throw TransientFailure(error: .system("the queue \(name.quoted) was moved or deleted")) }
  }

  private func prepared(_ text: String) throws -> OpaquePointer? {
    if let statement = statements[text] { return statement }
    var statement: OpaquePointer?
    try check(sqlite.prepare_v3(handle, text, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &statement, nil))
    statements[text] = statement
    return statement
  }

  private static func bind(_ value: SQL.Value, to statement: OpaquePointer?, at index: Int32) -> Int32 {
    // SQLITE_TRANSIENT, a macro that Swift cannot import.
    let copying = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
    return switch value {
    case .null: sqlite.bind_null(statement, index)
    case .integer(let number): sqlite.bind_int64(statement, index, Int64(number))
    case .text(let text):
      sqlite.bind_text64(statement, index, text, UInt64(text.utf8.count), copying, UInt8(SQLITE_UTF8))
    case .bytes([]): sqlite.bind_zeroblob(statement, index, 0)
    case .bytes(let bytes): sqlite.bind_blob64(statement, index, bytes, UInt64(bytes.count), copying)
    }
  }

  private static func value(of statement: OpaquePointer?, at index: Int32) -> SQL.Value {
    let type = sqlite.column_type(statement, index)
    if type == SQLITE_NULL { return .null }
    if type == SQLITE_INTEGER { return .integer(Int(sqlite.column_int64(statement, index))) }
    let start = sqlite.column_blob(statement, index)
    let bytes = UnsafeRawBufferPointer(start: start, count: Int(sqlite.column_bytes(statement, index)))
    return type == SQLITE_BLOB ? .bytes(Array(bytes)) : .text(String(decoding: bytes, as: UTF8.self))
  }

  private func check(_ status: Int32) throws {
    guard status != SQLITE_OK else { return }
    let message =
      "cannot use the queue \(name.quoted): \(sqlite.errmsg(handle).map { String(cString: $0) } ?? "no reason given")"
    switch status {
    case SQLITE_NOTADB: throw RiffleError.input(message, remedy: "name another file with \(option: "queue")")
    case SQLITE_BUSY: throw RiffleError.system(message, remedy: "resume or end the process that holds it")
    case SQLITE_FULL: throw RiffleError.system(message, remedy: "make room, or run `riffle queue prune`")
    default: throw RiffleError.system(message)
    }
  }
}
