internal import CMicroHTTPD
import Glibc
import RiffleCore
import RiffleNetwork
import RiffleSystem

/// One client's socket, and the request that is on it. All but the deadline belongs to the connection's thread.
final class Connection {
  /// A large body earns a second more for this many bytes.
  private static let slowestRate = 64_000.0
  /// How many of the largest bodies may be in memory at once.
  private static let bodiesInHand = 4

  private unowned let listener: Listener
  private let socket: Int32
  private let client: String
  private let deadline = Monitor(Double.infinity)
  private var target = ""
  private var request: Request?
  private var refusal: Problem?
  private var heldBytes = 0
  private var answer: [UInt8]?

  private init(socket: Int32, listener: Listener) {
    self.socket = socket
    self.listener = listener
    client = Authority(of: socket, askedWith: getpeername).host
    startClock()
  }

  static func callbacks(for listener: Listener) -> RiffleHTTPDCallbacks {
    RiffleHTTPDCallbacks(
      context: Unmanaged.passUnretained(listener).toOpaque(),
      onOpen: { context, socket in
        let listener = Unmanaged<Listener>.fromOpaque(context).takeUnretainedValue()
        let connection = Connection(socket: socket, listener: listener)
        listener.state.update { $0.connections[ObjectIdentifier(connection)] = connection }
        return Unmanaged.passUnretained(connection).toOpaque()
      },
      onClose: { Connection.at($0).close() },
      onTarget: { peer, target in
        // Raw bytes that are not UTF-8 are escaped, so that decoding refuses them and does not guess.
        let bytes = UnsafeRawBufferPointer(start: target, count: strlen(target))
        Connection.at(peer).begin(
          String(validating: bytes, as: UTF8.self) ?? bytes.percentEncoded(keeping: .punctuation))
      },
      onProgress: { peer, exchange, method, piece, count in
        Connection.at(peer).advance(exchange, method: method, piece: UnsafeRawBufferPointer(start: piece, count: count))
      },
      onRead: { peer, offset, buffer, capacity in
        let piece = (Connection.at(peer).answer ?? []).dropFirst(offset).prefix(capacity)
        piece.withUnsafeBytes(UnsafeMutableRawBufferPointer(start: buffer, count: capacity).copyMemory)
        return piece.count
      },
      onFinish: { Connection.at($0).finish() })
  }

  func drop(ifLateAt now: Double) { if now > deadline.value { shutdown(socket, Int32(SHUT_RDWR)) } }

  private static func at(_ peer: UnsafeMutableRawPointer) -> Connection {
    Unmanaged.fromOpaque(peer).takeUnretainedValue()
  }

  private func startClock(forBytes count: Int = 0) {
    deadline.update { $0 = MonotonicClock.now + listener.bounds.clientTime + Double(count) / Self.slowestRate }
  }

  private func begin(_ target: String) {
    self.target = target
    startClock()
  }

  private func advance(_ exchange: UnsafeMutableRawPointer, method: UnsafePointer<CChar>, piece: UnsafeRawBufferPointer)
    -> Bool
  {
    guard answer == nil else { return true }
    if request == nil {
      let head = Request(
        method: String(cString: method), rawTarget: target, headers: headers(of: exchange), client: client)
      take(head)
      // A client that is already sending would lose an early answer, so its body is read and thrown away first.
      guard refusal != nil, head.headers["expect"] != nil else { return true }
    } else if !piece.isEmpty {
      if refusal == nil { take(piece) }
      return true
    }
    return respond(on: exchange)
  }

  private func headers(of exchange: UnsafeMutableRawPointer) -> [String: String] {
    var headers: [String: String] = [:]
    withUnsafeMutablePointer(to: &headers) { headers in
      riffle_httpd_each_header(
        exchange,
        { context, name, value in
          context.assumingMemoryBound(to: [String: String].self).pointee
            .merge([(String(cString: name).lowercased(), String(cString: value))]) { "\($0), \($1)" }
        }, headers)
    }
    return headers
  }

  private func take(_ head: Request) {
    request = head
    listener.state.update { $0.requestsInHand += 1 }
    do {
      try listener.responder.admit(head)
      try checkBody(size: head.headers["content-length"].flatMap { Int($0) } ?? 0)
    } catch {
      refusal = Problem(error)
    }
  }

  private func take(_ piece: UnsafeRawBufferPointer) {
    do {
      try checkBody(size: heldBytes + piece.count)
      try listener.state.update { state in
        guard state.bodyBytesInHand + piece.count <= max(64 << 20, Self.bodiesInHand * listener.bounds.bodyBytes) else {
          throw Problem.busy("the server is holding as many large requests as it can")
        }
        state.bodyBytesInHand += piece.count
      }
      heldBytes += piece.count
      request?.body += piece
      deadline.update { $0 += Double(piece.count) / Self.slowestRate }
    } catch {
      refusal = Problem(error)
      releaseBody()
    }
  }

  private func checkBody(size: Int) throws {
    guard size > listener.bounds.bodyBytes else { return }
    throw Problem(
      .contentTooLarge, "the request's body is past the limit of \(listener.bounds.bodyBytes.counting("byte"))",
      remedy: "make it smaller, or start the server with a higher --\(Limit.sceneBytes.flag)")
  }

  private func respond(on exchange: UnsafeMutableRawPointer) -> Bool {
    guard let request else { return false }
    deadline.update { $0 = .infinity }
    var response: Response
    do {
      response = try refusal?.response ?? listener.responder.respond(to: request)
    } catch {
      response = Problem(error).response
    }
    if listener.state.update({ $0.isDraining }) { response.headers["Connection"] = "close" }
    listener.responder.record(response, to: request)
    releaseBody()
    answer = response.body
    startClock(forBytes: response.body.count)
    let headers = response.headers.sorted(by: <).map { "\($0)\0\($1)\0" }.joined()
    return riffle_httpd_respond(
      exchange, UInt32(response.status.rawValue), headers, response.body.count, listener.callbacks)
  }

  private func releaseBody() {
    guard heldBytes > 0 else { return }
    listener.state.update { $0.bodyBytesInHand -= heldBytes }
    heldBytes = 0
    request?.body = []
  }

  private func finish() {
    releaseBody()
    if request != nil { listener.state.update { $0.requestsInHand -= 1 } }
    (request, refusal, answer) = (nil, nil, nil)
    startClock()
  }

  private func close() {
    finish()
    listener.state.update { $0.connections[ObjectIdentifier(self)] = nil }
  }
}
