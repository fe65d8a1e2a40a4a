extension UInt8 {
  static let tab: UInt8 = 0x09
  static let newline: UInt8 = 0x0A
  static let space: UInt8 = 0x20
  static let bar = UInt8(ascii: "|")
  static let quote: UInt8 = 0x22

  var isSpace: Bool { self == .space || self == .tab || self == .newline }
  var isDigit: Bool { self >= 0x30 && self <= 0x39 }
  var isLetter: Bool { self | 0x20 >= 0x61 && self | 0x20 <= 0x7A }
  /// Whether it goes on with a character that an earlier byte of UTF-8 began.
  var isContinuation: Bool { self & 0xC0 == 0x80 }

  /// Lets a `switch` over a byte spell its cases as characters.
  static func ~= (pattern: Unicode.Scalar, byte: UInt8) -> Bool { pattern.value == UInt32(byte) }
}

extension String {
  init(bytes: some Collection<UInt8>) { self.init(decoding: bytes, as: UTF8.self) }

  var isBlank: Bool { unicodeScalars.allSatisfy { $0 <= " " || (!$0.isASCII && $0.properties.isWhitespace) } }
}

extension ArraySlice<UInt8> {
  /// Where `character` first comes twice in a row.
  func firstPair(of character: Unicode.Scalar) -> Int? {
    let byte = UInt8(ascii: character)
    return indices.dropLast().first { self[$0] == byte && self[$0 + 1] == byte }
  }
}
