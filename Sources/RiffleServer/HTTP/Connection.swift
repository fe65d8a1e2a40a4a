internal import CMicroHTTPD
import Glibc
import RiffleCore
import RiffleNetwork
import RiffleSystem

/// One client's socket, and the request that is on it. All but the deadline belongs to the connection's thread.
final class Connection {
  /// A large body earns a second more for this many bytes.
  private static let slowestRate = 64_000.0
  /// An answer up to this size is always sent, so that errors and health checks need no room.
  private static let smallAnswer = 64 << 10

  private unowned let listener: Listener
  private let socket: Int32
  private let client: String
  private let deadline = Monitor((whole: Double.infinity, nextByte: Double.infinity))
  private var target = ""
  private var request: Request?
  private var refusal: Problem?
  private var bodyRoom: MemoryBudget.Reservation?
  private var answer: Response?

  private init(socket: Int32, listener: Listener) {
    self.socket = socket
    self.listener = listener
    client = Authority(of: socket, askedWith: getpeername).host
    // The kernel then asks for an answer piece by piece, so a slow reader can be told from one that has stopped.
    var unsent: Int32 = 256 << 10
    setsockopt(socket, Int32(IPPROTO_TCP), TCP_NOTSENT_LOWAT, &unsent, 4)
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
          String(validating: bytes, as: UTF8.self) ?? bytes.percentEncoded(keeping: .asciiPunctuation))
      },
      onProgress: { peer, exchange, method, piece, count in
        Connection.at(peer).advance(exchange, method: method, piece: UnsafeRawBufferPointer(start: piece, count: count))
      },
      onRead: { peer, offset, buffer, capacity in
        Connection.at(peer).noteProgress()
        let piece = (Connection.at(peer).answer?.body ?? []).dropFirst(offset).prefix(capacity)
        piece.withUnsafeBytes(UnsafeMutableRawBufferPointer(start: buffer, count: capacity).copyMemory)
        return piece.count
      },
      onFinish: { Connection.at($0).finish() })
  }

  func drop(ifLateAt now: Double) {
    if deadline.update({ now > min($0.whole, $0.nextByte) }) { shutdown(socket, Int32(SHUT_RDWR)) }
  }

  private static func at(_ peer: UnsafeMutableRawPointer) -> Connection {
    Unmanaged.fromOpaque(peer).takeUnretainedValue()
  }

  private func startClock(forBytes count: Int = 0) {
    let end = MonotonicClock.now + listener.bounds.clientTime
    deadline.update { $0 = (end + Double(count) / Self.slowestRate, end) }
  }

  /// The time that a large body has earned is no licence to fall silent.
  private func noteProgress(earning seconds: Double = 0) {
    deadline.update { $0 = ($0.whole + seconds, MonotonicClock.now + listener.bounds.clientTime) }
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
      var head = Request(
        method: String(cString: method), rawTarget: target, headers: headers(of: exchange), client: client,
        socket: socket)
      head.resolveAbsoluteTarget()
      take(head)
      // A client that is already sending would lose an early answer, so its body is read and thrown away first.
      guard refusal != nil, head.headers["expect"] != nil else { return true }
    } else if !piece.isEmpty {
      noteProgress(earning: refusal == nil ? Double(piece.count) / Self.slowestRate : 0)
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
      let (size, bounds) = ((request?.body.count ?? 0) + piece.count, listener.bounds)
      try checkBody(size: size)
      bodyRoom = try bounds.memory.roomForBody(of: size, largest: bounds.bodyBytes, replacing: bodyRoom)
      request?.body += piece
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
    deadline.update { $0 = (.infinity, .infinity) }
    var response: Response
    do {
      response = try refusal?.response ?? listener.responder.respond(to: request)
      if response.sendsBody(to: request), response.room == nil, response.body.count > Self.smallAnswer {
        response.room = try listener.bounds.memory.roomForAnswer(of: response.body.count)
      }
    } catch {
      response = Problem(error).response
    }
    if listener.state.update({ $0.isDraining }) { response.headers["Connection"] = "close" }
    listener.responder.record(response, to: request)
    releaseBody()
    answer = response
    startClock(forBytes: response.body.count)
    let headers = response.headers.sorted(by: <).map { "\($0)\0\($1)\0" }.joined()
    return riffle_httpd_respond(
      exchange, UInt32(response.status.rawValue), headers, response.body.count, listener.callbacks)
  }

  private func releaseBody() {
    bodyRoom = nil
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
