/// A CSS function, as in `rgb(0, 0, 0)`.
package struct CSSCall {
  package var name: String
  package var arguments: String

  package init?(_ text: String) {
    let bytes = text.utf8
    guard let open = bytes.firstIndex(of: UInt8(ascii: "(")), bytes.last == UInt8(ascii: ")") else { return nil }
    name = String(bytes: bytes[..<open])
    arguments = String(bytes: bytes[open...].dropFirst().dropLast())
  }
}

extension String {
  /// Whether this is the CSS word `keyword`, in any case.
  package func isKeyword(_ keyword: String) -> Bool { utf8.count == keyword.utf8.count && lowercased() == keyword }

  /// The parts between commas, leaving alone those inside brackets.
  package var commaSeparated: [String] { splitOutsideBrackets { $0 == UInt8(ascii: ",") } }

  /// The parts between spaces, leaving alone those inside brackets.
  package var words: [String] { splitOutsideBrackets(at: \.isSpace).filter { !$0.isEmpty } }

  package func splitOutsideBrackets(at isSeparator: (UInt8) -> Bool) -> [String] {
    var (depth, quote) = (0, UInt8?.none)
    let parts = Array(utf8).split(omittingEmptySubsequences: false) { byte in
      // Brackets in a quoted `url()` need not pair up.
      if byte == quote { quote = nil } else if quote == nil, depth > 0, "\"'".utf8.contains(byte) { quote = byte }
      guard quote == nil else { return false }
      if byte == UInt8(ascii: "(") { depth += 1 } else if byte == UInt8(ascii: ")") { depth -= 1 }
      return depth == 0 && isSeparator(byte)
    }
    return parts.map { String(bytes: $0).trimmed }
  }
}
