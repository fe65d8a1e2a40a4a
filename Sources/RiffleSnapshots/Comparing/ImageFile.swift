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

  /// Of an animation, the first frame's.
  func pixels() throws -> StraightPixels {
    try placingErrors { try ImageDecoder.straightPixels(bytes, limits: limits) }
  }

  /// Nil for a still.
  func animation() throws -> (any AnimationDecoder)? {
    try placingErrors { try ImageDecoder.animation(bytes, limits: limits) }
  }

  /// Whether it is a PNG with more bits than the decoder keeps.
  var isDeep: Bool { ImageFormat(sniffing: bytes) == .png && bytes.number(at: 24, size: 1) == 16 }

  func placingErrors<Value>(_ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch {
      throw RiffleError(error).placed(at: FileLocation(file: path))
    }
  }
}

extension [UInt8] {
  /// The big-endian number at `offset`. Bytes past the end are left out.
  func number(at offset: Int, size: Int) -> Int { dropFirst(offset).prefix(size).reduce(0) { $0 << 8 | Int($1) } }
}
