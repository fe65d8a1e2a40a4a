import RiffleSystem

/// One request to an `http` or `https` URL.
package struct HTTPRequest: Sendable {
  package var method: String
  package var url: String
  package var headers: [String: String]
  package var body: [UInt8]?
  /// The most bytes that the response's body may have.
  package var sizeLimit = 64 << 20
  /// Seconds for the whole exchange.
  package var timeLimit = 30.0
  /// Whether the body may come compressed. It is then decoded, and ``sizeLimit`` counts the decoded bytes.
  package var acceptsCompression = false
  /// A PEM file of the authorities to trust, in place of the system's.
  package var certificateFile = Environment["CURL_CA_BUNDLE"] ?? Environment["SSL_CERT_FILE"]
  /// If set, is asked about each numeric address (`192.0.2.1`, `::1`) that the host resolves to, just before the
  /// connection. Proxies are then ignored, since a proxy would choose the address itself.
  package var allowsAddress: (@Sendable (String) -> Bool)?

  package init(_ method: String, _ url: String, headers: [String: String] = [:], body: [UInt8]? = nil) {
    self.method = method
    self.url = url
    self.headers = headers
    self.body = body
  }
}

/// What a server answered, whatever the status.
package struct HTTPResponse: Sendable {
  package var status: Int
  /// By lower-case name. The values of a repeated header are joined with commas.
  package var headers: [String: String]
  package var body: [UInt8]
  /// The absolute URL that a redirect points to. Redirects are never followed.
  package var redirect: String?
}

/// Why there is no response. Callers know what the request was for, so they word the error.
package enum HTTPFailure: Error, Sendable, Hashable, CustomStringConvertible {
  case badRequest(String)
  case addressRefused(String)
  case tooLarge(limit: Int)
  case timedOut
  case unreachable(String)

  /// The cause, to follow "cannot fetch …: ".
  package var description: String {
    switch self {
    case .badRequest(let reason), .unreachable(let reason): reason
    case .addressRefused(let address): "the address \(address) is not allowed"
    case .tooLarge(let limit): "the response is larger than \(limit) bytes"
    case .timedOut: "the server did not answer in time"
    }
  }
}
