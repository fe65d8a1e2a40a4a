import RiffleCore

/// A JPEG as a document can hold it: upright, in sRGB, and whole.
package enum EmbeddableJPEG {
  /// The file itself if it needs no change, and otherwise its picture encoded again. Nil if it is no JPEG.
  package static func bytes(of file: [UInt8], limits: Limits) throws -> [UInt8]? {
    guard ImageFormat(sniffing: file) == .jpeg else { return nil }
    let reader = try JPEGReader(file)
    let (profile, endMarker) = (reader.profile(), [0xFF, 0xD9] as [UInt8])
    let isSRGB = profile.isEmpty || profile.prefix(1024).firstRange(of: Array("sRGB".utf8)) != nil
    var isCMYK = false
    if case .cmyk = reader.header.colors { isCMYK = true }
    if reader.header.orientation == .upright, isSRGB, !isCMYK, file.suffix(2).elementsEqual(endMarker) { return file }
    var options = EncodingOptions()
    options.quality = 95
    return try Encoder.still(ImageDecoder.decode(file, limits: limits), as: .jpeg, options: options).bytes
  }
}
