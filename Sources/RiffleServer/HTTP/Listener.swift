internal import CMicroHTTPD
import Glibc
import RiffleCore
import RiffleSystem

/// What a listener asks about each request. Each call comes on the connection's own thread, and may block.
protocol Responder: Sendable {
  /// Throws to refuse a request by its headers alone, so that its body is never kept.
  func admit(_ request: Request) throws
  func respond(to request: Request) throws -> Response
  /// Is told of every answer, refusals included.
  func record(_ response: Response, to request: Request)
}

/// Speaks HTTP on a socket, with a thread for each connection.
final class Listener: @unchecked Sendable {
  struct Bounds: Sendable {
    var connections = 1000
    /// The bytes in one request's body.
    var bodyBytes = 32 << 20
    /// The seconds that a client gets for each of: starting a request, sending it, and reading the answer.
    var clientTime = 30.0
    /// Where bodies and unread answers find room.
    var memory = MemoryBudget.process
  }

  struct State {
    var connections: [ObjectIdentifier: Connection] = [:]
    var requestsInHand = 0
    var isDraining = false
  }

  let socket: ListeningSocket
  let bounds: Bounds
  let responder: any Responder
  let state = Monitor(State())
  let callbacks = UnsafeMutablePointer<RiffleHTTPDCallbacks>.allocate(capacity: 1)
  /// Nil once stopped.
  private let daemon = Monitor<UnsafeMutableRawPointer?>(nil)

  private static let binding = Result { try LoadedLibrary.httpd.bind(riffle_httpd_bind) }

  /// Starts at once, and lives until ``stop()``.
  init(socket: ListeningSocket, bounds: Bounds, responder: any Responder) throws {
    self.socket = socket
    self.bounds = bounds
    self.responder = responder
    try Self.binding.get()
    callbacks.initialize(to: Connection.callbacks(for: self))
    guard let started = riffle_httpd_start(socket.number, UInt32(clamping: bounds.connections), callbacks) else {
      throw RiffleError.system("cannot start serving on \(socket.address)")
    }
    daemon.update { $0 = started }
    do {
      try WorkerThread { [self] in dropSlowClients() }
    } catch {
      stop()
      throw error
    }
  }

  deinit { callbacks.deallocate() }

  /// Refuses new connections, and waits up to `timeout` seconds for the requests in hand to be answered.
  func drain(timeout: Double) {
    quiesce()
    state.wait(timeout: timeout, until: { $0.requestsInHand == 0 }, then: { _ in })
  }

  /// Closes every connection, and waits for the responder's calls to return.
  func stop() {
    quiesce()
    daemon.update {
      $0.map(riffle_httpd_stop)
      $0 = nil
    }
  }

  private func quiesce() {
    state.update { $0.isDraining = true }
    daemon.value.map(riffle_httpd_quiesce)
    socket.refuseConnections()
  }

  /// The library's own time limit starts afresh with every byte, so it never ends a client that trickles.
  private func dropSlowClients() {
    while daemon.wait(timeout: min(1, bounds.clientTime / 4), until: { $0 == nil }, then: { $0 != nil }) {
      let now = MonotonicClock.now
      // Under the lock, no socket can be closed and its number given to another.
      state.update { for connection in $0.connections.values { connection.drop(ifLateAt: now) } }
    }
  }
}
