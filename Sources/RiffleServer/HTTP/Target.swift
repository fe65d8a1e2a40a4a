import RiffleCore
import RiffleSystem

/// The path and the query of a URL, decoded.
struct Target: Sendable {
  typealias Parameter = (name: String, value: String)

  var segments: [String]
  var parameters: [Parameter]

  init(_ text: String) throws {
    let halves = text.utf8.split(separator: UInt8(ascii: "?"), maxSplits: 1, omittingEmptySubsequences: false)
    segments = try halves[0].split(separator: UInt8(ascii: "/")).map { try Self.decode($0, plus: "+") }
    parameters = try halves.dropFirst().flatMap { $0.split(separator: UInt8(ascii: "&")) }.map { pair in
      let parts = try pair.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
        .map { try Self.decode($0, plus: " ") }
      return (parts[0], parts.dropFirst().first ?? "")
    }
  }

  /// The target with every byte escaped that is not a letter, a digit or one of `-._~`.
  var encoded: String {
    let query = parameters.map { "\(Self.encode($0.name))=\(Self.encode($0.value))" }.joined(separator: "&")
    return "/" + segments.map(Self.encode).joined(separator: "/") + (query.isEmpty ? "" : "?" + query)
  }

  private static func encode(_ text: String) -> String {
    text.utf8.percentEncoded()
  }

  private static func decode(_ text: Substring.UTF8View, plus: Unicode.Scalar) throws -> String {
    let bytes = text.map { $0 == UInt8(ascii: "+") ? UInt8(ascii: plus) : $0 }.percentDecoded
    guard let decoded = String(validating: bytes, as: UTF8.self) else {
      let shown = String(decoding: text, as: UTF8.self).quoted
      throw Problem(.badRequest, "\(shown) in the URL is not UTF-8", remedy: "encode text as UTF-8, then escape it")
    }
    return decoded
  }
}
