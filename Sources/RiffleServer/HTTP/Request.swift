import Glibc
import RiffleCore
import RiffleSystem

/// A request as it arrived.
struct Request: Sendable {
  var method: String
  /// The path and the query, not decoded.
  var rawTarget: String
  /// By lower-case name. The values of a repeated header are joined with commas.
  var headers: [String: String] = [:]
  var body: [UInt8] = []
  /// The client's numeric address.
  var client = ""
  /// By the monotonic clock.
  var arrival = MonotonicClock.now

  /// The client's socket, which stays open until the request is answered.
  var socket: Int32?

  /// Whether the client has closed its connection, or the half that it sends on, which looks the same.
  var isAbandoned: Bool {
    guard let socket else { return false }
    // POLLRDHUP, which Swift cannot import.
    var probe = pollfd(fd: socket, events: 0x2000, revents: 0)
    return poll(&probe, 1, 0) > 0
  }

  /// Takes a target in the form that is sent to proxies, whose host then counts in place of the header's (RFC 9112).
  mutating func resolveAbsoluteTarget() {
    guard Path.isRemote(rawTarget) else { return }
    let rest = rawTarget.utf8.drop { $0 != UInt8(ascii: "/") }.dropFirst(2)
    let host = rest.prefix { !"/?".utf8.contains($0) }
    let target = String(decoding: rest.dropFirst(host.count), as: UTF8.self)
    headers["host"] = String(decoding: host, as: UTF8.self)
    rawTarget = Path.isAbsolute(target) ? target : "/" + target
  }

  var rawPath: String { String(decoding: rawTarget.utf8.prefix { $0 != UInt8(ascii: "?") }, as: UTF8.self) }

  /// Whether `If-None-Match` names an entity tag.
  func alreadyHas(_ tag: String) -> Bool {
    (headers["if-none-match"] ?? "").split(separator: ",").contains { [tag, "W/\(tag)", "*"].contains($0.trimmed) }
  }
}
