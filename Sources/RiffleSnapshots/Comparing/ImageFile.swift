import RiffleCodecs
import RiffleCore
import RiffleSystem

/// The bytes of a picture, with its path for errors.
struct ImageFile {
  static let extensions = ["png", "apng", "jpg", "jpeg", "webp", "gif"]

  let path: String
  let bytes: [UInt8]
  private let limits: Limits

  init(_ path: String, in files: any FileSource = DiskFiles(), limits: Limits) throws {
    self.path = path
    self.limits = limits
    bytes = try files.contents(of: path, within: .imageBytes, of: limits)
  }

  func pixels() throws -> StraightPixels {
    do {
      return try ImageDecoder.straightPixels(bytes, limits: limits)
    } catch {
      throw RiffleError(error).placed(at: FileLocation(file: path))
    }
  }

  /// Whether it is a PNG with more bits than the decoder keeps.
  var isDeep: Bool { ImageFormat(sniffing: bytes) == .png && byte(24) == 16 }

  /// Whether it has frames after the first, which is the only one that the decoder gives.
  var isAnimated: Bool {
    switch ImageFormat(sniffing: bytes) {
    case .png: pngFrameCount > 1
    case .gif: hasSecondGIFFrame
    case .webp: spells("VP8X", at: 12) && byte(20) & 2 != 0
    default: false
    }
  }

  private var pngFrameCount: Int {
    var chunk = 8
    while chunk < bytes.count, !spells("IDAT", at: chunk + 4) {
      if spells("acTL", at: chunk + 4) { return bytes.number(at: chunk + 8, size: 4) }
      chunk += 12 + bytes.number(at: chunk, size: 4)
    }
    return 1
  }

  private var hasSecondGIFFrame: Bool {
    func paletteSize(flags: Int) -> Int { flags & 0x80 == 0 ? 0 : 6 << (flags & 7) }
    let (extensionMark, frameMark) = (0x21, 0x2C)
    var (position, frames) = (13 + paletteSize(flags: byte(10)), 0)
    while frames < 2, [extensionMark, frameMark].contains(byte(position)) {
      let isFrame = byte(position) == frameMark
      frames += isFrame ? 1 : 0
      position += isFrame ? 11 + paletteSize(flags: byte(position + 9)) : 2
      while byte(position) > 0 { position += 1 + byte(position) }
      position += 1
    }
    return frames > 1
  }

  private func byte(_ offset: Int) -> Int { bytes.number(at: offset, size: 1) }
  private func spells(_ text: String, at offset: Int) -> Bool { bytes.dropFirst(offset).starts(with: text.utf8) }
}

extension [UInt8] {
  /// The big-endian number at `offset`. Bytes past the end are left out.
  func number(at offset: Int, size: Int) -> Int { dropFirst(offset).prefix(size).reduce(0) { $0 << 8 | Int($1) } }
}
