import FoundationEssentials
import Glibc
import Riffle
import RiffleCodecs
import RiffleNetwork
import RiffleQueue
import TestSupport
import Testing

@testable import RiffleServer

/// A server on a port of its own, with a scratch folder whose `templates` it serves.
final class Site: Sendable {
  static let swatch = "canvas: {width: 8, height: 6, background: '{{color | red}}'}\n"
  static let framed = "canvas: {width: 8, height: 8}\ncard: {content: {image: '{{photo}}', fit: fill}}\n"
  static let flip = """
    canvas: {width: 16, height: 16}
    card: {background: red, back: {background: blue}}
    timeline: [{flip: {duration: 0.1}}]
    """

  let scratch: Scratch
  let server: Server
  let queue: JobQueue?
  let log = Monitor([String]())
  private let client = HTTPClient()

  init(
    _ files: [String: String] = [:], limits: Limits = Limits(), hasQueue: Bool = false,
    configure: (inout ServerOptions) throws -> Void = { _ in }
  ) throws {
    scratch = try Scratch(
      ["templates/swatch.yaml": Self.swatch, "templates/framed.yaml": Self.framed].merging(files) { $1 })
    var options = ServerOptions()
    (options.address.port, options.templates, options.results) = (0, scratch.path("templates"), scratch.path("results"))
    options.log = { [log] line, _ in log.update { $0.append(line) } }
    (options.renderTime, options.clientTime) = (300, 300)
    try configure(&options)
    let renderer = Renderer(limits: limits, threads: 1)
    let queue = hasQueue ? try JobQueue(at: scratch.path("queue.sqlite"), renderer: renderer) : nil
    self.queue = queue
    server = try Server(options, renderer: renderer) { queue }
  }

  deinit { server.stop(grace: 0) }

  func send(_ method: String, _ target: String, _ body: String? = nil, headers: [String: String] = [:]) throws
    -> HTTPResponse
  {
    var request = HTTPRequest(
      method, "http://\(server.address)\(target)", headers: headers, body: body.map { Array($0.utf8) })
    (request.allowsAddress, request.timeLimit) = ({ $0 == "127.0.0.1" }, 300)
    return try client.send(request)
  }

  func get(_ target: String, headers: [String: String] = [:]) throws -> HTTPResponse {
    try send("GET", target, headers: headers)
  }

  func post(_ target: String, _ body: String, headers: [String: String] = [:]) throws -> HTTPResponse {
    try send("POST", target, body, headers: headers)
  }

  /// Sends a GET from another thread.
  func start(_ target: String) throws -> Later<HTTPResponse> { try Later { try self.get(target) } }

  func waitForMetric(_ line: String) throws {
    try eventually("the metrics say \(line)", timeLimit: 120) { try get("/metrics").text.contains("\n\(line)\n") }
  }
}

/// Work on another thread.
final class Later<Value: Sendable>: Sendable {
  private let outcome = Monitor<Result<Value, any Error>?>(nil)

  init(_ work: @escaping @Sendable () throws -> Value) throws {
    try WorkerThread { [outcome] in
      let result = Result { try work() }
      outcome.update { $0 = result }
    }
  }

  func value() throws -> Value { try #require(outcome.wait(timeout: 300, until: { $0 != nil }, then: { $0 })).get() }
}

func square(_ color: String) -> String {
  "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><rect width='8' height='8' fill='\(color)'/></svg>"
}

extension Color {
  static let pureRed = Color(hex: 0xFF0000)
  static let pureBlue = Color(hex: 0x0000FF)
}

struct ProblemDetails: Decodable {
  var status: Int
  var title: String
  var detail: String
  var remedy: String?
  var file: String?
  var line: Int?
  var column: Int?
}

extension HTTPResponse {
  var text: String { String(decoding: body, as: UTF8.self) }

  func decoded<Value: Decodable>(as type: Value.Type) throws -> Value {
    try JSONDecoder().decode(type, from: Data(body))
  }

  func picture() throws -> Bitmap {
    try #require(status == 200, "\(text)")
    return try ImageDecoder.decode(body, limits: Limits())
  }

  func color() throws -> Color { try picture()[4, 4] }

  func problem(_ expected: Int, sourceLocation: SourceLocation = #_sourceLocation) throws -> ProblemDetails {
    try #require(status == expected, "\(text.prefix(400))", sourceLocation: sourceLocation)
    #expect(headers["content-type"] == "application/problem+json", sourceLocation: sourceLocation)
    let problem = try decoded(as: ProblemDetails.self)
    #expect(problem.status == expected, sourceLocation: sourceLocation)
    return problem
  }
}

/// A host of pictures on loopback. `/hold` answers only once it is released, which keeps a render busy on demand.
final class PictureHost: Sendable {
  private struct Pictures: Responder {
    let asked = Monitor([String]())
    let isReleased = Monitor(false)

    func admit(_ request: Request) {}
    func record(_ response: Response, to request: Request) {}

    func respond(to request: Request) throws -> Response {
      asked.update { $0.append(request.rawTarget) }
      var response = Response(type: "image/svg+xml", body: Array(square("blue").utf8))
      response.headers["Cache-Control"] = "max-age=3600"
      if request.rawPath == "/hold" { isReleased.wait(until: { $0 }, then: { _ in }) }
      if request.rawPath == "/missing" { response.status = .notFound }
      if ["/go", "/loop"].contains(request.rawPath) {
        response.status = .found
        response.headers["Location"] = try Target(request.rawTarget).parameters.first?.value ?? "/loop"
      }
      return response
    }
  }

  private let pictures = Pictures()
  private let listener: Listener

  init() throws {
    let socket = try ListeningSocket(Authority(host: "127.0.0.1", port: 0))
    listener = try Listener(socket: socket, bounds: Listener.Bounds(), responder: pictures)
  }

  deinit {
    release()
    listener.stop()
  }

  var address: Authority { listener.socket.address }
  var asked: [String] { pictures.asked.value }

  func url(_ target: String) -> String { "http://\(address)\(target)" }
  func release() { pictures.isReleased.update { $0 = true } }

  func remoteImages(limits: Limits = Limits(), timeLimit: Double = 300) throws -> RemoteImages {
    RemoteImages(hosts: try AllowedHosts(["\(address)"]), limits: limits, timeLimit: timeLimit)
  }
}

/// A connection to a test's own server that sends exactly what it is told.
final class RawClient {
  private let number = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)

  init(_ site: Site) throws {
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_port = UInt16(site.server.address.port ?? 0).bigEndian
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    let status = withUnsafePointer(to: address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { connect(number, $0, 16) }
    }
    guard status == 0 else { throw RiffleError.posix("connect") }
    var patience = timeval(tv_sec: 120, tv_usec: 0)
    setsockopt(number, SOL_SOCKET, SO_RCVTIMEO, &patience, 16)
  }

  deinit { close(number) }

  /// False once the server has hung up.
  @discardableResult
  func send(_ text: String) -> Bool { Glibc.send(number, text, text.utf8.count, Int32(MSG_NOSIGNAL)) >= 0 }

  /// All that comes until the server hangs up. Nil if it never does.
  func readToEnd() -> String? {
    var (all, piece) = ([UInt8](), [UInt8](repeating: 0, count: 4096))
    while case let count = recv(number, &piece, 4096, 0), count != 0 {
      if count < 0 { return errno == ECONNRESET ? String(decoding: all, as: UTF8.self) : nil }
      all += piece[..<count]
    }
    return String(decoding: all, as: UTF8.self)
  }
}
