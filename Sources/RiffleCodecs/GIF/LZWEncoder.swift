internal import CCodecs

/// GIF's compression. It keeps its working memory, so each thread has its own.
final class LZWEncoder {
  private static let slotBits: UInt32 = 14

  /// An open hash table of the strings that have codes: a prefix's code, the index after it, and the string's own code.
  private let slots = ScratchBuffer<UInt32>(capacity: 1 << Int(slotBits))
  private let packed = ScratchBuffer<UInt8>()

  /// Appends a frame's image data. There is at least one index, and each fits in `indexBits`, which is 2 to 8.
  func append(_ indices: UnsafePointer<UInt8>, count: Int, indexBits: Int, to file: inout [UInt8]) {
    let output = packed.reserve(count * 2 + 32)
    let size = pack(indices, count: count, indexBits: indexBits, into: output)
    file.reserveCapacity(file.count + size + size / 255 + 3)
    file.append(UInt8(indexBits))
    for start in stride(from: 0, to: size, by: 255) {
      file.append(UInt8(min(255, size - start)))
      file += UnsafeBufferPointer(start: output + start, count: min(255, size - start))
    }
    file.append(0)
  }

  private func pack(
    _ indices: UnsafePointer<UInt8>, count: Int, indexBits: Int, into output: UnsafeMutablePointer<UInt8>
  )
    -> Int
  {
    let (slots, slotCount) = (slots.start, slots.capacity)
    let (clear, multiplier): (UInt32, UInt32) = (1 << indexBits, 0x9E37_79B1)
    var writer = riffle_bit_writer(next: output, pending: riffle_code())
    let end = indices + count
    var next = indices
    var codeBits = UInt32(indexBits + 1)
    func write(_ code: UInt32) { riffle_write_code(&writer, riffle_code(bits: UInt64(code), count: UInt64(codeBits))) }
    while next < end {
      write(clear)
      slots.initialize(repeating: 0, count: slotCount)
      var freeCode = clear + 2
      codeBits = UInt32(indexBits + 1)
      while freeCode < 4096, next < end {
        var code = UInt32(next.pointee)
        // The hash is of the indices, not of the codes found, so that no look-up waits for the one before it.
        var hash = (code &+ 1) &* multiplier
        next += 1
        while next < end {
          let index = UInt32(next.pointee)
          let key = code &<< 8 | index
          hash = (hash &+ index &+ 1) &* multiplier
          var slot = Int(hash &>> (32 - Self.slotBits))
          var entry = slots[slot]
          while entry &>> 12 != key, entry != 0 {
            slot = (slot &+ 1) & (1 << Int(Self.slotBits) - 1)
            entry = slots[slot]
          }
          if entry == 0 {
            slots[slot] = key &<< 12 | freeCode
            break
          }
          code = entry & 4095
          next += 1
        }
        write(code)
        codeBits &+= freeCode &>> codeBits
        freeCode &+= 1
      }
    }
    write(clear + 1)
    return writer.next - output + (writer.pending.count > 0 ? 1 : 0)
  }
}
