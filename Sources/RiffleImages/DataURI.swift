import FoundationEssentials
import RiffleCore

/// A file written out inside a `data:` URI.
enum DataURI {
  static func bytes(of uri: String) throws -> [UInt8] {
    let all = Array(uri.utf8)
    guard let comma = all.firstIndex(of: UInt8(ascii: ",")) else {
      throw RiffleError.input("the data: URI has no comma", remedy: "write it as data:image/png;base64,…")
    }
    let body = percentDecoded(all[(comma + 1)...])
    guard String(decoding: all[..<comma], as: UTF8.self).lowercased().hasSuffix(";base64") else { return body }
    var digits = body.filter { $0 > UInt8(ascii: " ") }
    digits += repeatElement(UInt8(ascii: "="), count: (4 - digits.count % 4) % 4)
    guard let data = Data(base64Encoded: Data(digits)) else {
      throw RiffleError.input("the data: URI is not valid base64")
    }
    return Array(data)
  }

  /// A percent sign that starts no escape stays as it is, since SVG is full of them.
  private static func percentDecoded(_ text: ArraySlice<UInt8>) -> [UInt8] {
    var (bytes, rest) = ([UInt8](), text)
    while let byte = rest.popFirst() {
      let digits =
        byte == UInt8(ascii: "%") ? rest.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue } : []
      bytes.append(digits.count == 2 ? UInt8(digits[0] * 16 + digits[1]) : byte)
      if digits.count == 2 { rest = rest.dropFirst(2) }
    }
    return bytes
  }
}
