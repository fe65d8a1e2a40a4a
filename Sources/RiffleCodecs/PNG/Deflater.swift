internal import CImageLibraries
import RiffleCore

/// Makes deflate blocks that end on a byte and refer to nothing before them.
protocol Deflater {
  func deflate(_ input: UnsafeMutableBufferPointer<UInt8>) throws -> [UInt8]
}

/// More than either library makes of `count` bytes that do not compress.
private func deflatedBound(_ count: Int) -> Int { count + count / 8 + 1024 }

/// ISA-L at level 1.
struct FastDeflater: Deflater {
  private let state = ScratchBuffer<isal_zstream>()
  private let tables = ScratchBuffer<UInt8>(capacity: 512 << 10)
  private let output = ScratchBuffer<UInt8>()

  func deflate(_ input: UnsafeMutableBufferPointer<UInt8>) throws -> [UInt8] {
    let (stream, room) = (state.start, deflatedBound(input.count))
    isal_deflate_init(stream)
    stream.pointee.level = 1
    stream.pointee.level_buf = tables.start
    stream.pointee.level_buf_size = UInt32(tables.capacity)
    stream.pointee.flush = UInt16(SYNC_FLUSH)
    // With no history, ISA-L 2.30 hashes the stream's address by mistake, and its output varies from run to run.
    // So the first bytes are stored as they are, and given to it as a dictionary.
    let head = UInt8(min(4, input.count - 1))
    isal_deflate_set_dict(stream, input.baseAddress, UInt32(head))
    stream.pointee.next_in = input.baseAddress?.advanced(by: Int(head))
    stream.pointee.avail_in = UInt32(input.count - Int(head))
    stream.pointee.next_out = output.reserve(room)
    stream.pointee.avail_out = UInt32(room)
    guard isal_deflate(stream) == COMP_OK, stream.pointee.avail_in == 0, stream.pointee.avail_out > 0 else {
      throw RiffleError.system("ISA-L cannot compress the PNG")
    }
    let storedBlock: [UInt8] = [0, head, 0, ~head, 0xFF] + input.prefix(Int(head))
    return storedBlock + UnsafeBufferPointer(start: output.start, count: room - Int(stream.pointee.avail_out))
  }
}

/// zlib at a high level.
struct ThoroughDeflater: Deflater {
  private let state = ScratchBuffer<z_stream>()
  private let output = ScratchBuffer<UInt8>()

  func deflate(_ input: UnsafeMutableBufferPointer<UInt8>) throws -> [UInt8] {
    let (stream, room) = (state.start, deflatedBound(input.count))
    stream.initialize(to: z_stream())
    let status = deflateInit2_(
      stream, 8, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, Z_FILTERED, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size))
    defer { deflateEnd(stream) }
    stream.pointee.next_in = input.baseAddress
    stream.pointee.avail_in = UInt32(input.count)
    stream.pointee.next_out = output.reserve(room)
    stream.pointee.avail_out = UInt32(room)
    guard status == Z_OK, CImageLibraries.deflate(stream, Z_SYNC_FLUSH) == Z_OK, stream.pointee.avail_out > 0 else {
      throw RiffleError.system("zlib cannot compress the PNG")
    }
    return Array(UnsafeBufferPointer(start: output.start, count: room - Int(stream.pointee.avail_out)))
  }
}
