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

  var rawPath: String { String(decoding: rawTarget.utf8.prefix { $0 != UInt8(ascii: "?") }, as: UTF8.self) }

  /// Whether `If-None-Match` names an entity tag.
  func alreadyHas(_ tag: String) -> Bool {
    (headers["if-none-match"] ?? "").split(separator: ",").contains { [tag, "W/\(tag)", "*"].contains($0.trimmed) }
  }
}
