internal import CGLib

extension UInt8 {
  /// In ASCII.
  package var isLetterOrDigit: Bool { (48...57).contains(self) || (97...122).contains(self | 32) }
}

extension String {
  /// The printable ASCII characters that would otherwise be escaped.
  package static let asciiPunctuation = ##"!"#$%&\'()*+,/:;<=>?@[]^`{|}"##
}

extension Collection<UInt8> {
  /// The bytes as a URL holds them: `%XX` for all but letters, digits, `-._~` and the characters in `kept`.
  package func percentEncoded(keeping kept: String = "") -> String {
    // GLib would take a zero for the end of `kept`, and leave it in.
    split(separator: 0, omittingEmptySubsequences: false).map { part in
      String(takingFromGLib: g_uri_escape_bytes(Array(part) + [0], gsize(part.count), kept))
    }.joined(separator: "%00")
  }

  /// A percent sign that starts no escape stands for itself, as it does in a browser. GLib would refuse it.
  package var percentDecoded: [UInt8] {
    var (bytes, rest) = ([UInt8](), self[...])
    while let byte = rest.popFirst() {
      let digits = byte == UInt8(ascii: "%") ? rest.prefix(2).compactMap { Character(.init($0)).hexDigitValue } : []
      bytes.append(digits.count == 2 ? UInt8(digits[0] * 16 + digits[1]) : byte)
      if digits.count == 2 { rest = rest.dropFirst(2) }
    }
    return bytes
  }
}
