internal import CCurl
import Glibc
import RiffleCore
import RiffleSystem

/// Sends HTTP requests from any number of threads, and keeps connections open between them.
package final class HTTPClient: Sendable {
  private final class Session {
    let handle: UnsafeMutableRawPointer

    private static let binding = Result { try LoadedLibrary.curl.bind(riffle_http_bind) }

    init() throws(HTTPFailure) {
      if case .failure(let error) = Self.binding {
        throw .unreachable("\(RiffleError(error).diagnostics[0].message) (Debian: \(LoadedLibrary.curl.package))")
      }
      guard let handle = riffle_http_open() else { throw .unreachable("libcurl could not start a session") }
      self.handle = handle
    }

    deinit { riffle_http_close(handle) }
  }

  private let idle = Monitor<[Session]>([])

  package init() {}

  package func send(_ request: HTTPRequest) throws(HTTPFailure) -> HTTPResponse {
    try Self.check(request)
    let session = if let kept = idle.update({ $0.popLast() }) { kept } else { try Session() }
    defer { idle.update { $0.append(session) } }
    let receiver = Receiver(request)
    let result = Self.perform(request, in: session, receiver: receiver)
    defer {
      free(result.reason)
      free(result.redirect)
    }
    if receiver.isTooLarge { throw .tooLarge(limit: request.sizeLimit) }
    let reason = result.reason.map { String(cString: $0) } ?? ""
    switch result.outcome {
    case .answered:
      return HTTPResponse(
        status: result.status, headers: receiver.headers, body: receiver.body,
        redirect: result.redirect.map { String(cString: $0) })
    case .badURL: throw .badRequest("the URL is malformed")
    case .timedOut: throw .timedOut
    case .failed:
      // The reason goes into a sentence, but "SSL" is no capitalised word.
      let isWord = reason.dropFirst().first?.isLowercase == true
      throw receiver.refusedAddress.map(HTTPFailure.addressRefused)
        ?? .unreachable(isWord ? reason.prefix(1).lowercased() + reason.dropFirst() : reason)
    }
  }

  /// Keeps text from ending its own line of the request and starting another.
  private static func check(_ request: HTTPRequest) throws(HTTPFailure) {
    func isWord(_ text: String) -> Bool {
      !text.isEmpty && text.utf8.allSatisfy { $0 > 32 && $0 < 127 && $0 != UInt8(ascii: ":") }
    }
    func isLine(_ text: String) -> Bool { text.utf8.allSatisfy { $0 >= 32 && $0 != 127 } }
    guard Path.isRemote(request.url) else { throw .badRequest("the URL is neither http nor https") }
    guard isLine(request.url) else { throw .badRequest("the URL is malformed") }
    guard isWord(request.method), request.headers.allSatisfy({ isWord($0.key) && isLine($0.value) }) else {
      throw .badRequest("the method or a header holds a character that HTTP does not allow")
    }
  }

  private static func perform(_ request: HTTPRequest, in session: Session, receiver: Receiver) -> RiffleHTTPResult {
    let strings = CStrings()
    var raw = RiffleHTTPRequest()
    raw.method = strings.copy(request.method)
    raw.url = strings.copy(request.url)
    raw.hasBody = request.body != nil
    raw.usesProxy = request.allowsAddress == nil
    raw.milliseconds = max(1, Int(saturating: request.timeLimit * 1000))
    raw.decodes = request.acceptsCompression
    raw.certificateFile = request.certificateFile.flatMap(strings.copy)
    raw.certificateFolder = Environment["SSL_CERT_DIR"].flatMap(strings.copy)
    raw.context = Unmanaged.passUnretained(receiver).toOpaque()
    raw.onHeader = { Receiver.at($0).take(header: UnsafeRawBufferPointer(start: $1, count: $2)) }
    raw.onBody = { Receiver.at($0).take(body: UnsafeRawBufferPointer(start: $1, count: $2)) }
    if request.allowsAddress != nil {
      raw.onAddress = { Receiver.at($0).allows(address: UnsafeRawBufferPointer(start: $1, count: $2)) }
    }
    var lines = request.headers.map { "\($0.key): \($0.value)" }
    func lacks(_ name: String) -> Bool { !request.headers.keys.contains { $0.lowercased() == name } }
    if lacks("user-agent") { lines.append("User-Agent: Riffle/\(riffleVersion)") }
    // Otherwise libcurl calls any body a form.
    if lacks("content-type") { lines.append("Content-Type:") }
    return withExtendedLifetime((strings, receiver)) {
      (lines.map(strings.copy) + [nil]).withUnsafeBufferPointer { headers in
        (request.body ?? []).withUnsafeBytes { body in
          (raw.headers, raw.body, raw.bodyCount) = (headers.baseAddress, body.baseAddress, body.count)
          return riffle_http_send(session.handle, &raw)
        }
      }
    }
  }
}

/// Collects a response as libcurl hands it over.
private final class Receiver {
  private let request: HTTPRequest
  private var headerBytes = 0
  private(set) var headers: [String: String] = [:]
  private(set) var body: [UInt8] = []
  private(set) var isTooLarge = false
  private(set) var refusedAddress: String?

  init(_ request: HTTPRequest) { self.request = request }

  static func at(_ pointer: UnsafeMutableRawPointer) -> Receiver { Unmanaged.fromOpaque(pointer).takeUnretainedValue() }

  func take(header line: UnsafeRawBufferPointer) -> Bool {
    headerBytes += line.count
    if line.starts(with: "HTTP/".utf8) {
      headers = [:]
    } else if let colon = line.firstIndex(of: UInt8(ascii: ":")) {
      let name = String(decoding: line[..<colon], as: UTF8.self).lowercased()
      let value = String(decoding: line[colon...].dropFirst(), as: UTF8.self).trimmed
      headers[name] = headers[name].map { "\($0), \(value)" } ?? value
    }
    return headerBytes <= 256 << 10
  }

  func take(body piece: UnsafeRawBufferPointer) -> Bool {
    isTooLarge = body.count + piece.count > request.sizeLimit
    if !isTooLarge { body += piece }
    return !isTooLarge
  }

  func allows(address bytes: UnsafeRawBufferPointer) -> Bool {
    let address = String(decoding: bytes, as: UTF8.self)
    let isAllowed = request.allowsAddress?(address) ?? true
    if !isAllowed { refusedAddress = address }
    return isAllowed
  }
}
