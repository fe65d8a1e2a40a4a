import RiffleCore
import RiffleSystem

/// A kind of image file that Riffle reads.
package enum ImageFormat: Sendable {
  case png, jpeg, webp, gif, avif, bmp, ico, svg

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
    } else if Self.brands(of: bytes).contains(where: ["avif", "avis"].contains) {
      self = .avif
    } else if bytes.spells("BM"), (12...124).contains(bytes.littleEndian(at: 14)) {
      self = .bmp
    } else if bytes.starts(with: [0, 0, 1, 0]), !bytes.spells("ftyp", at: 4) {
      self = .ico
    } else if Self.isSVG(bytes) {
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
    guard let (name, command) = foreignFormat(of: bytes) else {
      return .input(
        "this is not an image that Riffle reads", remedy: "use a PNG, JPEG, WebP, GIF, AVIF, BMP, ICO or SVG file")
    }
    return .input(
      "this is \(name) file, which Riffle does not read",
      remedy: "convert it, as with `\(command)`")
  }

  private static func isSVG(_ bytes: [UInt8]) -> Bool {
    let root =
      (try? XMLReader(XMLReader.readable(bytes)).root())
      ?? (try? XMLReader(XMLReader.inASCII(Array(bytes.prefix(1 << 16)))).root())
    return root?.localName == "svg"
  }

  var name: String { self == .webp ? "WebP" : "\(self)".uppercased() }

  /// The error for a file of this format that cannot be decoded whole.
  func damaged(_ detail: String? = nil) -> RiffleError { broken("is damaged" + (detail.map { " (\($0))" } ?? "")) }

  var cutOff: RiffleError { broken("is cut off before its end") }

  private func broken(_ how: String) -> RiffleError {
    .input("the \(name) file \(how)", remedy: "export, copy or download it again")
  }

  /// What an ISO media file says that it conforms to.
  private static func brands(of bytes: [UInt8]) -> [String] {
    guard bytes.spells("ftyp", at: 4) else { return [] }
    return stride(from: 8, to: min(bytes.bigEndian(at: 0), 256), by: 4).map {
      String(decoding: bytes.dropFirst($0).prefix(4), as: UTF8.self)
    }
  }

  /// Debian's libraries for HEIC and TIFF would bring GPL code into the process, so other programs convert those.
  private static func foreignFormat(of bytes: [UInt8]) -> (name: String, command: String)? {
    if bytes.spells("ftyp", at: 4) {
      return brands(of: bytes).contains { $0.hasPrefix("hei") || $0 == "mif1" }
        ? ("a HEIC", "convert photo.heic photo.jpg") : ("a video", "ffmpeg -i video.mp4 -frames:v 1 frame.png")
    }
    if bytes.starts(with: [0x1F, 0x8B]) { return ("a gzip", "gunzip < drawing.svgz > drawing.svg") }
    if bytes.starts(with: [0xFF, 0x0A]) || bytes.spells("JXL ", at: 4) {
      return ("a JPEG XL", "djxl photo.jxl photo.png")
    }
    if bytes.spells("II*\0") || bytes.spells("MM\0*") { return ("a TIFF", "convert 'photo.tiff[0]' photo.png") }
    if bytes.spells("8BPS") { return ("a PSD", "convert 'design.psd[0]' design.png") }
    return bytes.spells("%PDF") ? ("a PDF", "pdftocairo -svg page.pdf page.svg") : nil
  }
}
