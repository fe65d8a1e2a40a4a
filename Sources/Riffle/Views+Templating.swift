import RiffleDocuments

extension Text {
  /// Creates a text that is read for `**bold**`, `*italic*` and `symbols`, as a scene file's `rich` text is.
  public init(rich string: String, symbols: [String: [Span]] = [:], maxLines: Int? = nil, minFontSize: Double? = nil) {
    self.init(spans: [Span](rich: string, symbols: symbols), maxLines: maxLines, minFontSize: minFontSize)
  }
}

extension Image {
  /// How much of a QR code may be damaged: about 7, 15, 25 or 30%.
  public enum QRCorrection: String, Sendable {
    case low, medium, quartile, high
  }

  /// Creates a QR code. `quietZone` is its empty border, from 0 to 100 squares. It throws if the text is too long.
  public init(
    qr text: String, correction: QRCorrection = .medium, quietZone: Int = 4, color: Color = .black,
    background: Color = .white
  ) throws {
    let artwork = QRArtwork(
      text, correction: QRCode.Correction(rawValue: correction.rawValue) ?? .medium,
      quietZone: quietZone.clamped(to: 0...100), dark: color, light: background)
    self.init(try artwork.source(), fit: .contain)
  }
}
