internal import CCodecs
import Glibc

extension [UInt8] {
  /// Whether `text` lies at `offset`.
  func spells(_ text: String, at offset: Int = 0) -> Bool { dropFirst(offset).starts(with: text.utf8) }

  /// The four bytes at `offset`, most significant first.
  func bigEndian(at offset: Int) -> Int { self[offset..<offset + 4].reduce(0) { $0 << 8 | Int($1) } }

  /// The number at `offset`, least significant byte first. Bytes past the end count as 0.
  func littleEndian(at offset: Int, size: Int = 4) -> Int {
    dropFirst(offset).prefix(size).reversed().reduce(0) { $0 << 8 | Int($1) }
  }

  mutating func append(bigEndian value: Int, size: Int = 4) {
    for byte in (0..<size).reversed() { append(UInt8(truncatingIfNeeded: value >> (8 * byte))) }
  }

  mutating func append(littleEndian value: Int, size: Int) {
    for byte in 0..<size { append(UInt8(truncatingIfNeeded: value >> (8 * byte))) }
  }

  /// Copies a buffer that C allocated, and frees it.
  init(taking buffer: riffle_buffer) {
    self.init(UnsafeBufferPointer(start: buffer.bytes, count: buffer.bytes == nil ? 0 : buffer.count))
    free(buffer.bytes)
  }
}

extension riffle_failure {
  var text: String { withUnsafeBytes(of: message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) } }
}
