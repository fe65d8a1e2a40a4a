import RiffleCodecs

extension Bitmap {
  /// Reads a picture's file, upright and in sRGB.
  public init(contentsOf path: String, limits: Limits = Limits()) throws {
    let bytes = try DiskFiles().contents(of: path, within: .imageBytes, of: limits)
    do {
      try self.init(decoding: bytes, limits: limits)
    } catch {
      throw RiffleError(error).placed(at: FileLocation(file: path))
    }
  }

  /// Decodes the bytes of such a file.
  public init(decoding bytes: [UInt8], limits: Limits = Limits()) throws {
    try limits.check(.imageBytes, bytes.count, of: "the image")
    self = try ImageDecoder.decode(bytes, limits: limits)
  }

  /// The bytes of a PNG file of the picture.
  public func png() throws -> [UInt8] { try PNGEncoder().encode(self) }
}
