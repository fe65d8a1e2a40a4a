import RiffleSystem

/// Lends connections to threads, and replaces those that break.
final class ConnectionPool: Sendable {
  private struct State {
    var idle: [any Connection] = []
    var lent = 0
    var isWriting = false
  }

  let database: any Database
  private let state = Monitor(State())
  private static let capacity = 4

  init(_ database: any Database) { self.database = database }

  /// Runs statements that each stand alone. `body` may be run again.
  func read<Value>(_ body: (any Connection) throws -> Value) throws -> Value { try borrow(exclusively: false, body) }

  /// Runs a transaction. `body` may be run again, even after a commit whose answer was lost.
  func write<Value>(_ body: (any Connection) throws -> Value) throws -> Value {
    try asWriter { connection in try connection.transaction { try body(connection) } }
  }

  /// Runs statements that write, outside any transaction unless `body` starts one. `body` may be run again.
  func asWriter<Value>(_ body: (any Connection) throws -> Value) throws -> Value {
    try borrow(exclusively: !database.hasConcurrentWriters, body)
  }

  private func borrow<Value>(exclusively: Bool, _ body: (any Connection) throws -> Value) throws -> Value {
    func mayBorrow(_ state: State) -> Bool { state.lent < Self.capacity && !(exclusively && state.isWriting) }
    var connection = state.wait(until: mayBorrow) { state in
      state.lent += 1
      if exclusively { state.isWriting = true }
      return state.idle.popLast()
    }
    defer {
      state.update { state in
        state.lent -= 1
        if exclusively { state.isWriting = false }
        if let connection { state.idle.append(connection) }
      }
    }
    var triesLeft = 3
    while true {
      do {
        let open = try connection ?? database.connect()
        connection = open
        return try body(open)
      } catch let failure as TransientFailure {
        // Whatever broke this connection has most likely broken the idle ones too.
        connection = nil
        state.update { $0.idle = [] }
        triesLeft -= 1
        guard triesLeft > 0 else { throw failure.error }
      }
    }
  }
}
