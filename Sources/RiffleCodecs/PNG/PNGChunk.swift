internal import CImageLibraries

/// The parts that a PNG file is made of.
enum PNGChunk {
  static let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]

  /// The CRC of a chunk's name and data.
  static func checksum(_ bytes: ArraySlice<UInt8>) -> Int {
    bytes.withUnsafeBufferPointer { Int(crc32_gzip_refl(0, $0.baseAddress, UInt64($0.count))) }
  }

  /// The signature and the header of a file with 8 bits a channel.
  static func opening(width: Int, height: Int, hasAlpha: Bool) -> [UInt8] {
    var file = signature
    file.appendChunk("IHDR") {
      $0.append(bigEndian: width)
      $0.append(bigEndian: height)
      $0 += [8, hasAlpha ? 6 : 2, 0, 0, 0]
    }
    return file
  }
}

extension [UInt8] {
  /// Appends a PNG chunk whose data is what `body` appends.
  mutating func appendChunk(_ name: String, body: (inout [UInt8]) -> Void = { _ in }) {
    let start = count
    self += [0, 0, 0, 0] + name.utf8
    body(&self)
    var length: [UInt8] = []
    length.append(bigEndian: count - start - 8)
    replaceSubrange(start..<start + 4, with: length)
    append(bigEndian: PNGChunk.checksum(self[(start + 4)...]))
  }
}
