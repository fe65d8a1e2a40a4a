import RiffleCodecs

extension Bitmap {
  /// Reads a PNG, JPEG, WebP or GIF file, upright and in sRGB.
  public init(contentsOf path: String, limits: Limits = Limits()) throws {
    let bytes = try DiskFiles().contents(of: path, within: .imageBytes, of: limits)
    do {
      self = try ImageDecoder.decode(bytes, limits: limits)
    } catch {
      throw RiffleError(error).placed(at: FileLocation(file: path))
    }
  }

  /// The bytes of a PNG file of the picture.
  public func png() throws -> [UInt8] { try PNGEncoder().encode(self) }
}
