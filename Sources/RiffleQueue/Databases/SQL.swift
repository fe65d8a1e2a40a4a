import RiffleCore

/// A statement. Values that are interpolated into it become parameters, so they can never become SQL.
struct SQL: ExpressibleByStringInterpolation, Sendable {
  enum Value: Sendable, Hashable {
    case null
    case integer(Int)
    case text(String)
    case bytes([UInt8])
  }

  /// What the databases spell differently.
  enum Phrase: Sendable {
    /// The database's clock, in milliseconds since 1970.
    case now
    /// Ends a `SELECT` that locks its rows until the transaction ends.
    case forUpdate
    /// The same, passing over rows that another transaction holds.
    case skipLocked
    /// The type of a primary key that counts up and is never used twice.
    case serialKey
    case bytesType
  }

  private enum Piece {
    case text(String)
    case parameter
    case phrase(Phrase)
  }

  struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var sql = SQL(stringLiteral: "")

    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: String) { sql.pieces.append(.text(literal)) }
    mutating func appendInterpolation(_ phrase: Phrase) { sql.pieces.append(.phrase(phrase)) }
    mutating func appendInterpolation(_ value: Int?) { append(value.map(Value.integer)) }
    mutating func appendInterpolation(_ value: String?) { append(value.map(Value.text)) }
    mutating func appendInterpolation(_ value: [UInt8]) { append(.bytes(value)) }
    mutating func appendInterpolation(seconds: Double) { append(.integer(Int(seconds.clamped(to: 0...1e11) * 1000))) }

    mutating func appendInterpolation(sql other: SQL) {
      sql.pieces += other.pieces
      sql.values += other.values
    }

    private mutating func append(_ value: Value?) {
      sql.pieces.append(.parameter)
      sql.values.append(value ?? .null)
    }
  }

  private var pieces: [Piece]
  private(set) var values: [Value] = []

  init(stringLiteral text: String) { pieces = [.text(text)] }
  init(stringInterpolation: StringInterpolation) { self = stringInterpolation.sql }

  /// The text for one database, with parameters written as `marker` and their number.
  func text(marker: String, spelling: (Phrase) -> String) -> String {
    var (text, count) = ("", 0)
    for piece in pieces {
      switch piece {
      case .text(let literal): text += literal
      case .phrase(let phrase): text += spelling(phrase)
      case .parameter:
        count += 1
        text += marker + String(count)
      }
    }
    return text
  }
}

/// One row of a result. Its columns are read in order.
struct SQLRow {
  private var rest: ArraySlice<SQL.Value>

  init(_ values: [SQL.Value]) { rest = values[...] }

  mutating func optionalInteger() throws -> Int? {
    try next { if case .integer(let value) = $0 { value } else { nil } }
  }
  mutating func optionalText() throws -> String? { try next { if case .text(let value) = $0 { value } else { nil } } }
  mutating func integer() throws -> Int { try required(optionalInteger()) }
  mutating func text() throws -> String { try required(optionalText()) }
  mutating func bytes() throws -> [UInt8] {
    try required(next { if case .bytes(let value) = $0 { value } else { nil } })
  }
  mutating func word<Word: RawRepresentable<String>>() throws -> Word { try required(Word(rawValue: text())) }

  private mutating func next<Value>(_ unwrap: (SQL.Value) -> Value?) throws -> Value? {
    let value = try required(rest.popFirst())
    return value == .null ? nil : try required(unwrap(value))
  }

  private func required<Value>(_ value: Value?) throws -> Value {
    guard let value else { throw RiffleError.system("the queue's tables hold a value that Riffle did not write") }
    return value
  }
}
