internal import CCurl
import RiffleCore

extension HTTPResponse {
  /// The seconds for which a private cache may still use it, by RFC 9111 section 4.2. Nil if it does not say.
  ///
  /// `now` is when it arrived, in seconds since 1970.
  package func freshness(at now: Int) -> Int? {
    let rules = (headers["cache-control"] ?? "").lowercased().split(separator: ",").map(\.trimmed)
    if rules.contains("no-store") || rules.contains("no-cache") { return 0 }
    let sent = date("date") ?? now
    let lifetime: Int
    // A value that cannot be read means that the response is stale.
    if let rule = rules.first(where: { $0.hasPrefix("max-age=") }) {
      lifetime = Self.seconds(rule.dropFirst(8).filter { $0 != "\"" }) ?? 0
    } else if headers["expires"] != nil {
      lifetime = date("expires").map { $0 - sent } ?? 0
    } else {
      return nil
    }
    let age = headers["age"].flatMap { Self.seconds($0.prefix { $0 != "," }.trimmed) } ?? 0
    return max(0, lifetime - max(age, now - sent))
  }

  private func date(_ name: String) -> Int? { headers[name].map { riffle_http_date($0) }.flatMap { $0 < 0 ? nil : $0 } }

  /// Digits only. The RFC takes a number that is too large for 2³¹.
  private static func seconds(_ text: String) -> Int? {
    guard !text.isEmpty, text.utf8.allSatisfy({ (48...57).contains($0) }) else { return nil }
    return min(Int(text) ?? .max, 1 << 31)
  }
}
