import RiffleCore

/// Reads a Windows bitmap: a BMP file, or one picture of an ICO file.
///
/// gdk-pixbuf decodes it. That fills in a file that is cut off, so the length is checked here.
struct BMPReader: ImageReader {
  let header: ImageHeader
  private let file: [UInt8]
  private var embeddedProfile: [UInt8] = []

  init(_ bytes: [UInt8]) throws {
    let info = try BitmapInfo(bytes, at: 14, format: .bmp)
    guard bytes.littleEndian(at: 10) + info.byteCount <= bytes.count else { throw ImageFormat.bmp.cutOff }
    (file, header) = (bytes, ImageHeader(format: .bmp, size: (info.width, info.height)))
    if info.headerSize >= 124, bytes.spells("DEBM", at: 70) {
      embeddedProfile = Array(bytes.dropFirst(14 + bytes.littleEndian(at: 126)).prefix(bytes.littleEndian(at: 130)))
    }
  }

  /// `entry` is the picture's 16 bytes in the icon's directory.
  private init(iconEntry entry: [UInt8], picture: [UInt8]) throws {
    let info = try BitmapInfo(picture, at: 0, format: .ico)
    var file: [UInt8] = [0, 0, 1, 0, 1, 0] + entry[..<12]
    file.append(littleEndian: 22, size: 4)
    self.file = file + picture
    // The height counts the picture and the mask below it.
    header = ImageHeader(format: .ico, size: (info.width, info.height / 2))
    guard info.headerSize + info.byteCount / 2 <= picture.count else { throw ImageFormat.ico.cutOff }
  }

  /// A reader of the largest picture in an ICO file.
  static func reader(ofIcon bytes: [UInt8]) throws -> any ImageReader {
    let count = bytes.littleEndian(at: 4, size: 2)
    guard 6 + 16 * count <= bytes.count else { throw ImageFormat.ico.cutOff }
    func quality(_ entry: [UInt8]) -> (area: Int, bits: Int) {
      // A side of 0 stands for 256.
      ((Int(entry[0] &- 1) + 1) * (Int(entry[1] &- 1) + 1), entry.littleEndian(at: 6, size: 2))
    }
    let entries = (0..<count).map { Array(bytes[(6 + 16 * $0)...].prefix(16)) }
    guard let entry = entries.max(by: { quality($0) < quality($1) }) else {
      throw ImageFormat.ico.damaged("it has no picture")
    }
    let (length, start) = (entry.littleEndian(at: 8), entry.littleEndian(at: 12))
    let picture = Array(bytes.dropFirst(start).prefix(length))
    if picture.starts(with: PNGChunk.signature) { return try PNGReader(picture) }
    guard picture.count == length else { throw ImageFormat.ico.cutOff }
    return try Self(iconEntry: entry, picture: picture)
  }

  func profile() -> [UInt8] { embeddedProfile }

  func read(into pixels: UnsafeMutableBufferPointer<UInt32>, reduction: Int) throws {
    try GdkPixbuf.loaded.get().decode(file, header: header, into: pixels)
  }
}

/// The header that stands before a Windows bitmap's palette and rows.
private struct BitmapInfo {
  let headerSize: Int
  let width: Int
  let height: Int
  /// What the rows take in the file.
  let byteCount: Int

  init(_ bytes: [UInt8], at start: Int, format: ImageFormat) throws {
    headerSize = bytes.littleEndian(at: start)
    guard start + max(12, headerSize) <= bytes.count else { throw format.cutOff }
    let fieldSize = headerSize == 12 ? 2 : 4
    func side(at offset: Int) -> Int {
      Int(Int32(truncatingIfNeeded: bytes.littleEndian(at: start + offset, size: fieldSize)))
    }
    // A negative height means that the top row comes first.
    (width, height) = (side(at: 4), abs(side(at: 4 + fieldSize)))
    guard (1...1 << 20).contains(width), height <= 1 << 20 else {
      throw format.damaged("its size is \(width) × \(height)")
    }
    let rowBits = width * bytes.littleEndian(at: start + 6 + 2 * fieldSize, size: 2)
    let isRunLengthCoded = headerSize >= 40 && [1, 2].contains(bytes.littleEndian(at: start + 16))
    byteCount = isRunLengthCoded ? bytes.littleEndian(at: start + 20) : (rowBits + 31) / 32 * 4 * height
  }
}
