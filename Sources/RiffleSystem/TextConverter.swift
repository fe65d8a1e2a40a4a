internal import CGLib
import Glibc

/// Turns text in some encoding into UTF-8, a piece at a time, with iconv.
package final class TextConverter {
  private let handle: GIConv

  /// Nil if iconv does not know the encoding.
  package init?(from encoding: String) {
    // An empty name would mean the locale's encoding, and a suffix after a slash would hide bad bytes.
    guard !encoding.isEmpty, encoding.utf8.allSatisfy({ $0 > 32 && $0 != UInt8(ascii: "/") }),
      let handle = g_iconv_open("UTF-8", encoding), Int(bitPattern: handle) != -1
    else { return nil }
    self.handle = handle
  }

  deinit { g_iconv_close(handle) }

  /// Converts bytes from the start of `input` and drops them, up to a character that is cut off or is not valid.
  ///
  /// - Returns: The UTF-8, and whether the character that `input` now starts with is invalid whatever follows it.
  package func convert(_ input: inout ArraySlice<UInt8>) -> (text: [UInt8], isStuck: Bool) {
    var (left, isStuck) = (gsize(input.count), false)
    let text = [UInt8](unsafeUninitializedCapacity: 4 * input.count + 16) { output, count in
      input.withUnsafeBytes { bytes in
        var from = UnsafeMutablePointer(mutating: bytes.baseAddress?.assumingMemoryBound(to: CChar.self))
        var to = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
        var room = gsize(output.count)
        if left > 0 { isStuck = g_iconv(handle, &from, &left, &to, &room) == .max && errno == EILSEQ }
        count = output.count - Int(room)
      }
    }
    input = input.suffix(Int(left))
    return (text, isStuck)
  }

  /// The last letter, if the encoding holds letters back to see whether a mark follows.
  package func finish() -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: 16) { output, count in
      var to = UnsafeMutableRawPointer(output.baseAddress)?.assumingMemoryBound(to: CChar.self)
      var room = gsize(output.count)
      g_iconv(handle, nil, nil, &to, &room)
      count = output.count - Int(room)
    }
  }

  /// How many bytes from the start are whole characters of UTF-8, up to the first zero.
  package static func validUTF8Count(in bytes: ArraySlice<UInt8>) -> Int {
    bytes.withUnsafeBytes { bytes in
      guard let start = bytes.baseAddress?.assumingMemoryBound(to: CChar.self) else { return 0 }
      var end: UnsafePointer<CChar>?
      g_utf8_validate_len(start, gsize(bytes.count), &end)
      return end.map { $0 - start } ?? 0
    }
  }
}
