import RiffleCore
import RiffleSystem

/// The path and the query of a URL, decoded.
struct Target: Sendable {
  typealias Parameter = (name: String, value: String)

  var segments: [String]
  var parameters: [Parameter]

  init(segments: [String], parameters: [Parameter]) {
    self.segments = segments
    self.parameters = parameters
  }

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
    text.utf8.percentEncoded { $0.isLetterOrDigit || "-._~".utf8.contains($0) }
  }

  private static func decode(_ text: Substring.UTF8View, plus: Unicode.Scalar) throws -> String {
    var (bytes, rest) = ([UInt8](), Array(text)[...])
    while let byte = rest.popFirst() {
      // A percent sign that starts no escape stands for itself, as it does in a browser.
      let digits = byte == UInt8(ascii: "%") ? rest.prefix(2).compactMap { Character(.init($0)).hexDigitValue } : []
      if digits.count == 2 {
        bytes.append(UInt8(digits[0] * 16 + digits[1]))
        rest = rest.dropFirst(2)
      } else {
        bytes.append(byte == UInt8(ascii: "+") ? UInt8(ascii: plus) : byte)
      }
    }
    guard let decoded = String(validating: bytes, as: UTF8.self) else {
      let shown = String(decoding: text, as: UTF8.self).quoted
      throw Problem(.badRequest, "\(shown) in the URL is not UTF-8", remedy: "encode text as UTF-8, then escape it")
    }
    return decoded
  }
}
