internal import CPostgres
import Glibc
import RiffleCore
import RiffleSystem

final class PostgresConnection: Connection {
  private enum TypeID {
    static let (bytes, int8, int4, text): (Oid, Oid, Oid, Oid) = (17, 20, 23, 25)
  }

  private let database: PostgresDatabase
  private let handle: OpaquePointer?
  private var statementNames: [String: String] = [:]
  private var isListening = false

  init(to database: PostgresDatabase) throws {
    self.database = database
    // The URL comes after these, so it can override them. They notice a dead server within half a minute, and
    // pass over one that cannot be written to.
    let settings: KeyValuePairs = [
      "fallback_application_name": "riffle", "connect_timeout": "10", "keepalives_idle": "10",
      "keepalives_interval": "5", "keepalives_count": "3", "tcp_user_timeout": "25000",
      "target_session_attrs": "read-write", "dbname": database.url,
      "client_encoding": "UTF8",
    ]
    let strings = CStrings()
    handle = withExtendedLifetime(strings) {
      libpq.connectdbParams(
        settings.map { strings.copy($0.key) } + [nil], settings.map { strings.copy($0.value) } + [nil], 1)
    }
    guard libpq.status(handle) == CONNECTION_OK else { throw database.error(lastMessage) }
    _ = libpq.setNoticeProcessor(handle, { _, _ in }, nil)
    // A frozen worker must not keep its locks. And a queue's tables swing between empty and huge faster than their
    // statistics follow, so a plan that scans, made while they were empty, must never be chosen.
    let session = """
      SET idle_in_transaction_session_timeout = '10s'; SET default_transaction_isolation = 'read committed';
      SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off
      """
    _ = try take(libpq.exec(handle, session))
  }

  deinit { libpq.finish(handle) }

  func rows(_ sql: SQL) throws -> [SQLRow] {
    let name = try prepared(sql)
    // Each value gets a place in one buffer, which has a spare byte so that even an empty value has an address.
    var buffer: [UInt8] = []
    let places: [Range<Int>?] = sql.values.map { value in
      let start = buffer.count
      switch value {
      case .null: return nil
      case .integer(let number): withUnsafeBytes(of: Int64(number).bigEndian) { buffer += $0 }
      case .text(let text): buffer += text.utf8
      case .bytes(let bytes): buffer += bytes
      }
      return start..<buffer.count
    }
    buffer.append(0)
    let result = buffer.withUnsafeBytes { bytes in
      let start = bytes.baseAddress?.assumingMemoryBound(to: CChar.self)
      let addresses = places.map { place in place.flatMap { start?.advanced(by: $0.lowerBound) } }
      let lengths = places.map { Int32(clamping: $0?.count ?? 0) }
      return libpq.execPrepared(handle, name, Int32(places.count), addresses, lengths, places.map { _ in 1 }, 1)
    }
    return try take(result)
  }

  func begin() throws { try run("BEGIN") }

  func lock(_ lock: QueueLock, shared: Bool) throws {
    let key = 0x5269_6666_6C65_0000 + lock.rawValue  // "Riffle"
    try run(shared ? "SELECT pg_advisory_xact_lock_shared(\(key))" : "SELECT pg_advisory_xact_lock(\(key))")
  }

  func hasTable(_ name: String) throws -> Bool {
    try finds("SELECT 1 FROM pg_tables WHERE tablename = \(name) AND schemaname = ANY (current_schemas(false))")
  }

  func announceWork() throws { try run("NOTIFY riffle_work") }

  func waitForWork(timeout: Double) throws -> Bool {
    guard isListening else {
      try run("LISTEN riffle_work")
      isListening = true
      return true
    }
    if takeNotifications() { return true }
    var socket = pollfd(fd: libpq.socket(handle), events: Int16(POLLIN), revents: 0)
    guard poll(&socket, 1, Int32(Int(saturating: timeout * 1000))) > 0 else { return false }
    guard libpq.consumeInput(handle) == 1 else { throw TransientFailure(error: database.error(lastMessage)) }
    return takeNotifications()
  }

  /// Autovacuum does.
  func reclaimSpace() {}

  private var lastMessage: String { libpq.errorMessage(handle).map { String(cString: $0) } ?? "" }

  private func takeNotifications() -> Bool {
    var found = false
    while let notification = libpq.notifies(handle) {
      libpq.freemem(notification)
      found = true
    }
    return found
  }

  private static func spelling(of phrase: SQL.Phrase) -> String {
    switch phrase {
    case .now: "CAST(date_part('epoch', statement_timestamp()) * 1000 AS BIGINT)"
    case .forUpdate: "FOR UPDATE"
    case .skipLocked: "FOR UPDATE SKIP LOCKED"
    case .serialKey: "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY"
    case .bytesType: "BYTEA"
    }
  }

  /// The statement's name. A null has no type, so the server infers that parameter's, and it is another statement.
  private func prepared(_ sql: SQL) throws -> String {
    let text = sql.text(marker: "$", spelling: Self.spelling)
    let types: [Oid] = sql.values.map {
      switch $0 {
      case .null: 0
      case .integer: TypeID.int8
      case .text: TypeID.text
      case .bytes: TypeID.bytes
      }
    }
    let key = text + String(decoding: types.map { UInt8($0) }, as: UTF8.self)
    if let name = statementNames[key] { return name }
    let name = "riffle\(statementNames.count)"
    _ = try take(libpq.prepare(handle, name, text, Int32(types.count), types))
    statementNames[key] = name
    return name
  }

  /// Turns a result into rows or an error, and frees it.
  private func take(_ result: OpaquePointer?) throws -> [SQLRow] {
    defer { libpq.clear(result) }
    guard [PGRES_COMMAND_OK, PGRES_TUPLES_OK].contains(libpq.resultStatus(result)) else {
      func field(_ code: Unicode.Scalar) -> String? {
        libpq.resultErrorField(result, Int32(code.value)).map { String(cString: $0) }
      }
      let error = database.error(field("M") ?? lastMessage)
      // Class 40 is a deadlock or another rollback, 57P is a server that is going down, and 25006 is one that has
      // become read-only, as in a failover.
      let state = field("C") ?? ""
      let isTransient =
        libpq.status(handle) != CONNECTION_OK || state.hasPrefix("40") || state.hasPrefix("57P") || state == "25006"
      throw isTransient ? TransientFailure(error: error) : error
    }
    return (0..<libpq.ntuples(result)).map { row in
      SQLRow((0..<libpq.nfields(result)).map { Self.value(in: result, row: row, column: $0) })
    }
  }

  private static func value(in result: OpaquePointer?, row: Int32, column: Int32) -> SQL.Value {
    guard libpq.getisnull(result, row, column) == 0 else { return .null }
    let bytes = UnsafeRawBufferPointer(
      start: libpq.getvalue(result, row, column), count: Int(libpq.getlength(result, row, column)))
    return switch libpq.ftype(result, column) {
    case TypeID.int8: .integer(Int(Int64(bigEndian: bytes.loadUnaligned(as: Int64.self))))
    case TypeID.int4: .integer(Int(Int32(bigEndian: bytes.loadUnaligned(as: Int32.self))))
    case TypeID.text: .text(String(decoding: bytes, as: UTF8.self))
    default: .bytes(Array(bytes))
    }
  }
}
