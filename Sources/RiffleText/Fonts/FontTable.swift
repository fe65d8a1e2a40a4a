internal import CCairo

/// The bytes of one table of a font. Every read is checked.
final class FontTable {
  /// A table says something that cannot be so.
  struct Damaged: Error {}

  private let blob: OpaquePointer?
  private let bytes: UnsafeRawBufferPointer

  /// Nil if the `hb_face_t` has no such table.
  init?(_ tag: String, of face: OpaquePointer?) {
    let blob = hb_face_reference_table(face, hb_tag_from_string(tag, 4))
    var length = UInt32()
    guard let start = hb_blob_get_data(blob, &length), length > 0 else {
      hb_blob_destroy(blob)
      return nil
    }
    (self.blob, bytes) = (blob, UnsafeRawBufferPointer(start: start, count: Int(length)))
  }

  deinit { hb_blob_destroy(blob) }

  /// A big-endian number of 1 to 4 bytes.
  func unsigned(at offset: Int, size: Int) throws -> Int {
    guard offset >= 0, offset <= bytes.count - size else { throw Damaged() }
    return bytes[offset..<offset + size].reduce(0) { $0 << 8 | Int($1) }
  }

  func signed(at offset: Int, size: Int) throws -> Int {
    let spare = Int.bitWidth - 8 * size
    return (try unsigned(at: offset, size: size) << spare) >> spare
  }

  /// The last of `count` records whose first two bytes, which they are sorted by, are at most `key`.
  func record(upTo key: Int, at start: Int, count: Int, size: Int) throws -> Int? {
    var (low, high) = (0, count)
    while low < high {
      let middle = (low + high) / 2
      if try unsigned(at: start + middle * size, size: 2) <= key { low = middle + 1 } else { high = middle }
    }
    return low == 0 ? nil : start + (low - 1) * size
  }
}
