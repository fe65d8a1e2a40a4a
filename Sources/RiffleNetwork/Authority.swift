import RiffleSystem

/// A host and perhaps a port, as a URL or a `Host` header has them.
package struct Authority: Sendable, Hashable, CustomStringConvertible {
  /// In lower case, and without the brackets of an IPv6 address.
  package var host: String
  package var port: Int?

  package init(host: String, port: Int?) {
    self.host = host
    self.port = port
  }

  /// Reads `host`, `host:port` or `[::1]:port`. Anything that two programs might read differently gives nil.
  package init?(_ text: String) {
    var name = Array(text.utf8)[...]
    if let colon = name.lastIndex(of: UInt8(ascii: ":")), name.last != UInt8(ascii: "]") {
      let digits = name[colon...].dropFirst()
      guard digits.allSatisfy(\.isLetterOrDigit), let port = UInt16(String(decoding: digits, as: UTF8.self)) else {
        return nil
      }
      (self.port, name) = (Int(port), name[..<colon])
    }
    let isBracketed = name.first == UInt8(ascii: "[") && name.last == UInt8(ascii: "]")
    if isBracketed { name = name.dropFirst().dropLast() }
    let marks = isBracketed ? ":." : "-._"
    guard !name.isEmpty, name.allSatisfy({ $0.isLetterOrDigit || marks.utf8.contains($0) }),
      name.contains(UInt8(ascii: ":")) == isBracketed
    else { return nil }
    host = String(decoding: name, as: UTF8.self).lowercased()
  }

  /// The four numbers of an IPv4 address.
  package var octets: [UInt8]? {
    let parts = host.split(separator: ".", omittingEmptySubsequences: false)
    let numbers = parts.compactMap { UInt8($0) }
    return parts.count == 4 && numbers.count == 4 ? numbers : nil
  }

  /// Whether the host can only mean this machine.
  package var isLoopback: Bool { host == "localhost" || host == "::1" || octets?.first == 127 }

  package var description: String { (host.contains(":") ? "[\(host)]" : host) + (port.map { ":\($0)" } ?? "") }
}
