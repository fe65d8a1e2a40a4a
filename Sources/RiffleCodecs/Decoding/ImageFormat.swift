import RiffleCore
import RiffleSystem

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
    } else if (try? XMLReader(bytes).root())?.localName == "svg" {
      self = .svg
    } else {
      return nil
    }
  }

  /// The error for bytes that are in none of these formats. It names theirs if it is a common one.
  package static func refusal(of bytes: [UInt8]) -> RiffleError {
    if bytes.isEmpty { return .input("the file is empty", remedy: "save or download the image again") }
    let start = String(decoding: bytes.prefix(1024), as: UTF8.self).lowercased()
    if start.contains("<html") || start.contains("<!doctype html") {
      return .input("this is a web page, not an image", remedy: "save the image itself, not the page that shows it")
    }
    if start.contains("<svg"), case .failure(let error) = Result(catching: XMLReader(bytes).root) {
      return svg.damaged(RiffleError(error).diagnostics[0].message)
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
}
