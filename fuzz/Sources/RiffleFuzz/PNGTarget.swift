import CCodecs
import CImageLibraries
import RiffleCodecs
import RiffleCore

/// Whatever the fast PNG reader accepts, libpng must accept too, with the same pixels.
enum PNGTarget {
  private static let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]

  static func run(_ bytes: [UInt8]) {
    let file = bytes.starts(with: signature) ? mendingChecksums(of: bytes) : file(describedBy: bytes)
    Target.allowingRefusal { _ = try ImageDecoder.decode(file, limits: Target.limits) }
    // libpng does not turn a picture upright.
    guard file.firstRange(of: Array("eXIf".utf8)) == nil,
      let ours = try? ImageDecoder.straightPixels(file, limits: Target.limits)
    else { return }
    var (pixels, failure) = ([UInt32](repeating: 0, count: ours.width * ours.height), riffle_failure())
    guard riffle_png_read(file, file.count, &pixels, ours.width, ours.height, &failure) else {
      let reason = withUnsafeBytes(of: failure.message) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
      // Bytes after the checksum of the pixels change none of them, and browsers allow them too.
      if reason.hasSuffix("Extra compressed data") { return }
      fatalError("only libpng refuses the file: \(reason)")
    }
    if pixels.withUnsafeBytes({ !$0.elementsEqual(ours.bytes) }) { fatalError("libpng reads other pixels") }
  }

  /// A well-formed file from a width, a height, a choice of RGB or RGBA, a chunk size, and filtered rows to repeat.
  static func file(describedBy bytes: [UInt8]) -> [UInt8] {
    guard bytes.count > 4 else { return [] }
    let (width, height, channels) = (Int(bytes[0]), Int(bytes[1] % 16), 3 + Int(bytes[2] % 2))
    let lineSize = 1 + width * channels
    let rows = (0..<height * lineSize).map { index in
      let byte = bytes[4 + index % (bytes.count - 4)]
      return index % lineSize == 0 && byte < 250 ? byte % 5 : byte
    }
    var size = compressBound(uLong(rows.count))
    var packed = [UInt8](repeating: 0, count: Int(size))
    compress2(&packed, &size, rows, uLong(rows.count), Int32(bytes[2] / 2 % 3))
    let step = bytes[3] == 0 ? Int(size) : Int(bytes[3])
    let pieces = stride(from: 0, to: Int(size), by: step).map { Array(packed[$0..<min($0 + step, Int(size))]) }
    let header = bigEndian(width) + bigEndian(height) + [8, channels == 3 ? 2 : 6, 0, 0, 0]
    return signature + chunk("IHDR", header) + pieces.flatMap { chunk("IDAT", $0) } + chunk("IEND", [])
  }

  /// Without this nearly every mutation would stop at a checksum.
  private static func mendingChecksums(of file: [UInt8]) -> [UInt8] {
    var (mended, rest) = (signature, file.dropFirst(signature.count))
    while rest.count >= 12, case let size = rest.prefix(4).reduce(0, { $0 << 8 | Int($1) }), size <= rest.count - 12 {
      let (name, data) = (Array(rest.dropFirst(4).prefix(4)), Array(rest.dropFirst(8).prefix(size)))
      mended += chunk(named: name, name == Array("IDAT".utf8) ? mendingAdler(of: data) : data)
      rest = rest.dropFirst(size + 12)
    }
    return mended + rest
  }

  private static func mendingAdler(of stream: [UInt8]) -> [UInt8] {
    guard stream.count > 6 else { return stream }
    var size = uLong(1 << 17)
    var rows = [UInt8](repeating: 0, count: Int(size))
    guard uncompress(&rows, &size, stream, uLong(stream.count)) == Z_DATA_ERROR else { return stream }
    return stream.dropLast(4) + bigEndian(Int(adler32(1, rows, uInt(size))))
  }

  private static func chunk(_ name: String, _ data: [UInt8]) -> [UInt8] { chunk(named: Array(name.utf8), data) }

  private static func chunk(named name: [UInt8], _ data: [UInt8]) -> [UInt8] {
    bigEndian(data.count) + name + data + bigEndian(Int(crc32(0, name + data, uInt(4 + data.count))))
  }

  private static func bigEndian(_ value: Int) -> [UInt8] {
    [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) }
  }
}
