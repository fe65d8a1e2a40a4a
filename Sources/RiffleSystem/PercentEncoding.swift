extension UInt8 {
  /// In ASCII.
  package var isLetterOrDigit: Bool { (48...57).contains(self) || (97...122).contains(self | 32) }
}

extension Sequence<UInt8> {
  /// The bytes as a URL holds them: `%XX` for each one that `keeps` refuses.
  package func percentEncoded(keeping keeps: (UInt8) -> Bool) -> String {
    reduce(into: "") { text, byte in
      text +=
        keeps(byte) ? String(Unicode.Scalar(byte)) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
    }
  }
}
