extension UInt8 {
  @inlinable package static var tab: UInt8 { 0x09 }
  @inlinable package static var newline: UInt8 { 0x0A }
  @inlinable package static var space: UInt8 { 0x20 }
  @inlinable package static var bar: UInt8 { UInt8(ascii: "|") }
  @inlinable package static var quote: UInt8 { 0x22 }

  @inlinable package var isSpace: Bool { self == .space || self == .tab || self == .newline }
  @inlinable package var isDigit: Bool { self >= 0x30 && self <= 0x39 }
  @inlinable package var isLetter: Bool { self | 0x20 >= 0x61 && self | 0x20 <= 0x7A }
  /// Whether it goes on with a character that an earlier byte of UTF-8 began.
  @inlinable package var isContinuation: Bool { self & 0xC0 == 0x80 }

  /// Lets a `switch` over a byte spell its cases as characters.
  @inlinable package static func ~= (pattern: Unicode.Scalar, byte: UInt8) -> Bool { pattern.value == UInt32(byte) }
}

extension String {
  package init(bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  package var isBlank: Bool { unicodeScalars.allSatisfy { $0 <= " " || (!$0.isASCII && $0.properties.isWhitespace) } }
}

extension ArraySlice<UInt8> {
  /// Where `character` first comes twice in a row.
  package func firstPair(of character: Unicode.Scalar) -> Int? {
    let byte = UInt8(ascii: character)
    return indices.dropLast().first { self[$0] == byte && self[$0 + 1] == byte }
  }
}
