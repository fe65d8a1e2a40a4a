import RiffleCore
import RiffleSystem

/// The hosts that images may come from.
package struct AllowedHosts: Sendable {
  private struct Rule {
    var authority: Authority
    /// Whether it stands for the names under the host, and not for the host itself.
    var isWildcard: Bool
  }

  private let rules: [Rule]

  /// Each pattern is `host`, `host:port` or `*.host`. With no port, any will do.
  package init(_ patterns: [String]) throws {
    rules = try patterns.map { pattern in
      let isWildcard = pattern.hasPrefix("*.")
      guard let authority = Authority(String(pattern.dropFirst(isWildcard ? 2 : 0))) else {
        throw RiffleError.input(
          "\(option: "allow-host") cannot be \(pattern.quoted)",
          remedy: "use a host with no scheme or path, such as cdn.example.com, localhost:3000 or '*.example.com'")
      }
      return Rule(authority: authority, isWildcard: isWildcard)
    }
  }

  /// A request for `url`, or the reason why it may not be fetched.
  func request(for url: String) throws(Refusal) -> HTTPRequest {
    guard Path.isRemote(url) else { throw Refusal(reason: "it is neither http nor https") }
    let afterScheme = url.utf8.drop { $0 != UInt8(ascii: "/") }.dropFirst(2)
    guard let target = Authority(String(decoding: afterScheme.prefix { !"/?#".utf8.contains($0) }, as: UTF8.self))
    else {
      throw Refusal(reason: "its host is not a plain name or address", remedy: "leave out any user name and password")
    }
    let port = target.port ?? (url.prefix(5).lowercased() == "https" ? 443 : 80)
    let matches = rules.filter { rule in
      (rule.isWildcard ? target.host.hasSuffix(".\(rule.authority.host)") : target.host == rule.authority.host)
        && rule.authority.port ?? port == port
    }
    guard !matches.isEmpty else {
      throw Refusal(reason: "the host \(target) is not allowed", remedy: "give \(option: "allow-host") \(target)")
    }
    var request = HTTPRequest("GET", url.utf8.percentEncoded(keeping: .asciiPunctuation))
    if matches.allSatisfy(\.isWildcard) {
      // Whoever can add a name under the wildcard can point it at this machine's own network.
      request.allowsAddress = { Self.isPublic(address: $0) }
    } else if target.isLoopback {
      // A proxy would reach its own machine.
      request.allowsAddress = { _ in true }
    }
    return request
  }

  /// Whether a numeric address is one of the internet's, and not loopback, private, link-local or multicast.
  package static func isPublic(address: String) -> Bool {
    guard let octets = Authority(host: address, port: nil).octets else {
      // Global unicast is 2000::/3, but 2002::/16 can wrap any IPv4 address.
      let first = Int(address.prefix { $0 != ":" }, radix: 16) ?? 0
      return (0x2000...0x3FFF).contains(first) && first != 0x2002
    }
    switch (octets[0], octets[1]) {
    case (0, _), (10, _), (127, _), (224..., _), (100, 64...127), (169, 254), (172, 16...31), (192, 168),
      (198, 18...19):
      return false
    default: return true
    }
  }
}

/// Why a URL gave no image. The reason follows "cannot fetch …: ".
struct Refusal: Error {
  var reason: String
  var remedy: String?
}
