internal import CImageLibraries

/// Expands a zlib stream that comes in pieces.
final class Inflater {
  private let state = ScratchBuffer<inflate_state>()
  private var pieces: ArraySlice<ArraySlice<UInt8>>
  private var unread: ArraySlice<UInt8> = []

  init(_ pieces: [ArraySlice<UInt8>]) {
    self.pieces = pieces[...]
    isal_inflate_init(state.start)
    state.start.pointee.crc_flag = UInt32(ISAL_ZLIB)
  }

  /// How many bytes were written: fewer than `count` only at the checked end of the stream, and nil if it is damaged.
  func read(into output: UnsafeMutablePointer<UInt8>, count: Int) -> Int? {
    let stream = state.start
    stream.pointee.next_out = output
    stream.pointee.avail_out = UInt32(count)
    while stream.pointee.avail_out > 0, stream.pointee.block_state != ISAL_BLOCK_FINISH {
      if unread.isEmpty { unread = pieces.popFirst() ?? [] }
      let (offered, room) = (unread.count, stream.pointee.avail_out)
      let status = unread.withUnsafeBufferPointer {
        stream.pointee.next_in = UnsafeMutablePointer(mutating: $0.baseAddress) ?? output
        stream.pointee.avail_in = UInt32($0.count)
        return isal_inflate(stream)
      }
      unread = unread.suffix(Int(stream.pointee.avail_in))
      let isStuck = unread.count == offered && stream.pointee.avail_out == room
      if status != ISAL_DECOMP_OK || isStuck && stream.pointee.block_state != ISAL_BLOCK_FINISH { return nil }
    }
    return count - Int(stream.pointee.avail_out)
  }
}
