import RiffleCore

/// A kind of image file that Riffle reads.
package enum ImageFormat: Sendable {
  case png, jpeg, webp, gif, svg

  /// The format that the first bytes show, whatever the file is called.
  package init?(sniffing bytes: [UInt8]) {
    if bytes.starts(with: PNGChunk.signature) {
      self = .png
    } else if bytes.starts(with: [0xFF, 0xD8, 0xFF]) {
      self = .jpeg
    } else if bytes.spells("RIFF"), bytes.spells("WEBP", at: 8) {
      self = .webp
    } else if bytes.spells("GIF87a") || bytes.spells("GIF89a") {
      self = .gif
    } else if Self.rootElement(of: bytes) == "svg" {
      self = .svg
    } else {
      return nil
    }
  }

  /// The error for bytes that are in none of these formats. It names theirs if it is a common one.
  package static func refusal(of bytes: [UInt8]) -> RiffleError {
    if bytes.isEmpty { return .input("the file is empty", remedy: "save or download the image again") }
    if rootElement(of: bytes)?.lowercased() == "html" {
      return .input("this is a web page, not an image", remedy: "save the image itself, not the page that shows it")
    }
    guard let name = foreignFormat(of: bytes) else {
      return .input("this is not an image that Riffle reads", remedy: "use a PNG, JPEG, WebP, GIF or SVG file")
    }
    return .input(
      "this is \(name) file, which Riffle does not read",
      remedy: "convert it to \(name == "a PDF" ? "SVG" : "JPEG") or PNG")
  }

  /// The error for a file of this format that cannot be decoded whole.
  func damaged(_ detail: String? = nil) -> RiffleError { broken("is damaged" + (detail.map { " (\($0))" } ?? "")) }

  var cutOff: RiffleError { broken("is cut off before its end") }

  private func broken(_ how: String) -> RiffleError {
    let name = self == .webp ? "WebP" : "\(self)".uppercased()
    return .input("the \(name) file \(how)", remedy: "export, copy or download it again")
  }

  private static func foreignFormat(of bytes: [UInt8]) -> String? {
    if bytes.spells("ftyp", at: 4) {
      let brands = stride(from: 8, to: 40, by: 4)
      if brands.contains(where: { bytes.spells("avi", at: $0) }) { return "an AVIF" }
      return brands.contains { bytes.spells("hei", at: $0) || bytes.spells("mif1", at: $0) } ? "a HEIC" : "a video"
    }
    let signatures = [("II*\0", "a TIFF"), ("MM\0*", "a TIFF"), ("BM", "a BMP"), ("%PDF", "a PDF"), ("8BPS", "a PSD")]
    return signatures.first { bytes.spells($0.0) }?.1
  }

  /// The name, less any prefix, of the first element of an XML document.
  private static func rootElement(of bytes: [UInt8]) -> String? {
    var position = bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0
    func skip(past end: String) {
      while position < bytes.count, !bytes.spells(end, at: position) { position += 1 }
      position += end.utf8.count
    }
    while position < bytes.count {
      if bytes[position] <= UInt8(ascii: " ") && bytes[position] != 0 || bytes.spells("]", at: position) {
        position += bytes.spells("]>", at: position) ? 2 : 1
      } else if bytes.spells("<!--", at: position) {
        skip(past: "-->")
      } else if bytes.spells("<?", at: position) {
        skip(past: "?>")
      } else if bytes.spells("<!", at: position) {
        // A declaration ends at ">", or opens a list of further ones at "[".
        while position < bytes.count, !">[".utf8.contains(bytes[position]) {
          position += 1
          for quote in ["\"", "'"] where bytes.spells(quote, at: position - 1) {
            skip(past: quote)
            break
          }
        }
        position += 1
      } else {
        guard bytes.spells("<", at: position) else { return nil }
        let name = bytes[(position + 1)...].prefix(100).prefix { !" \t\r\n/>".utf8.contains($0) }
        return name.split(separator: UInt8(ascii: ":")).last.map { String(decoding: $0, as: UTF8.self) }
      }
    }
    return nil
  }
}
