import RiffleCore
import RiffleSyntax
import RiffleSystem
import RiffleViews

/// A QR code as vector artwork, so that it is sharp at any size and in a PDF.
package struct QRArtwork: Sendable {
  var text = ""
  var correction = QRCode.Correction.medium
  var quietZone = 4
  var dark = Color(hex: 0x000000)
  var light = Color(hex: 0xFFFFFF)

  static let keys = KeyTable<QRArtwork>(
    "a QR code", required: ["text"],
    [
      Key("text", \.text, .text, "What the code holds."),
      Key("correction", \.correction, .choice, "How much damage it survives. Default medium."),
      Key("quietZone", \.quietZone, .whole(0...100), "The empty border, in squares. Default 4."),
      Key("color", \.dark, .color, "The colour of the dark squares. Default black."),
      Key("background", \.light, .color, "The colour of the light squares and the border. Default white."),
    ])

  /// An SVG `data:` URI, or nothing for no text.
  package func source() throws -> String {
    guard !text.isBlank else { return "" }
    let rows = try QRCode(text, correction: correction).rows
    var path = ""
    for (y, row) in rows.enumerated() {
      for run in row.indices.split(whereSeparator: { !row[$0] }) {
        path += "M\(run.lowerBound + quietZone) \(y + quietZone)h\(run.count)v1h-\(run.count)z"
      }
    }
    let side = rows.count + 2 * quietZone
    return "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='\(4 * side)' height='\(4 * side)' "
      + "viewBox='0 0 \(side) \(side)'><rect width='\(side)' height='\(side)' \(Self.fill(light))/>"
      + "<path \(Self.fill(dark)) d='\(path)'/></svg>"
  }

  private static func fill(_ color: Color) -> String {
    "fill='rgb(\(color.red),\(color.green),\(color.blue))' fill-opacity='\((Double(color.alpha) / 255).plain)'"
  }
}

extension QRArtwork {
  package init(_ text: String, correction: QRCode.Correction, quietZone: Int, dark: Color, light: Color) {
    self.init(text: text, correction: correction, quietZone: quietZone, dark: dark, light: light)
  }
}

extension Key<ViewDraft> {
  static let qr = Key(
    "qr", "Text to draw as a QR code, or a mapping with that `text`.",
    Reader<QRArtwork>.either(
      scalar: Scalar.text.reader.map { QRArtwork(text: $0) }, mapping: QRArtwork.keys.reader(from: QRArtwork())
    ).map { try $0.source() }
  ) { $0.image = Image($1, fit: .contain) }
}
