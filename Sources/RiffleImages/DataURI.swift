import FoundationEssentials
import RiffleCore
import RiffleSystem

/// A file written out inside a `data:` URI.
enum DataURI {
  static func bytes(of uri: String) throws -> [UInt8] {
    let all = Array(uri.utf8)
    guard let comma = all.firstIndex(of: UInt8(ascii: ",")) else {
      throw RiffleError.input("the data: URI has no comma", remedy: "write it as data:image/png;base64,…")
    }
    let written = all[(comma + 1)...]
    let body = written.contains(UInt8(ascii: "%")) ? written.percentDecoded : Array(written)
    guard String(decoding: all[..<comma], as: UTF8.self).lowercased().hasSuffix(";base64") else { return body }
    var digits = body.filter { $0 > UInt8(ascii: " ") }
    digits += repeatElement(UInt8(ascii: "="), count: (4 - digits.count % 4) % 4)
    guard let data = Data(base64Encoded: Data(digits)) else {
      throw RiffleError.input("the data: URI is not valid base64")
    }
    return Array(data)
  }
}
