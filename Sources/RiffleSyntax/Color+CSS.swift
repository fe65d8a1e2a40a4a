import RiffleCore

extension Color {
  /// A name, hex digits after `#`, `rgb()` or `hsl()`.
  package init(css text: String) throws(Mismatch) {
    let lower = text.lowercased()
    let parsed =
      if lower.hasPrefix("#") { Self.hex(lower.dropFirst()) } else if let call = CSSCall(lower) {
        Self.function(call)
      } else {
        Self.named[lower]
      }
    guard let parsed else {
      let guess = Self.hex(lower[...]) != nil ? "#" + text : Self.name(near: lower)
      let remedy = guess.map { "did you mean \($0.quoted)?" } ?? "write a CSS name, \"#rrggbb\", rgb() or hsl()"
      throw Mismatch(expected: "a colour", remedy: remedy, found: text)
    }
    self = parsed
  }

  /// A CSS colour from outside a scene file, such as a flag's value. Nil if it is not one.
  package init?(option text: String) { try? self.init(css: text) }

  /// Comparing text with every name is slow, so only what could be a misspelt one is compared.
  private static func name(near text: String) -> String? {
    guard text.utf8.count <= 30, text.utf8.first?.isLetter == true, !text.utf8.contains(UInt8(ascii: "(")) else {
      return nil
    }
    return text.nearest(in: named.keys)
  }

  private static func hex(_ text: Substring) -> Color? {
    guard [3, 4, 6, 8].contains(text.utf8.count) else { return nil }
    let digits = text.compactMap(\.hexDigitValue).map { UInt8($0) }
    guard digits.count == text.utf8.count else { return nil }
    let channels =
      digits.count <= 4
      ? digits.map { $0 * 17 } : stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] }
    return Color(red: channels[0], green: channels[1], blue: channels[2], alpha: channels.count > 3 ? channels[3] : 255)
  }

  private static func function(_ call: CSSCall) -> Color? {
    let words = call.arguments.split { $0 == "," || $0 == "/" || $0.isWhitespace }
    let parts = words.compactMap { Quantity($0) }
    guard parts.count == words.count, parts.count == 3 || parts.count == 4,
      let alpha = parts.count == 4 ? parts[3].value(in: ["%": 0.01]) : 1
    else { return nil }
    let channels: [Double]
    switch call.name {
    case "rgb", "rgba":
      channels = parts.prefix(3).compactMap { $0.unit == "%" ? $0.value * 255 / 100 : $0.value(in: [:]) }
    case "hsl", "hsla":
      guard let hue = parts[0].degrees, let saturation = parts[1].value(in: ["%": 1]),
        let lightness = parts[2].value(in: ["%": 1])
      else { return nil }
      channels = rgb(
        hue: hue, saturation: saturation.clamped(to: 0...100) / 100, lightness: lightness.clamped(to: 0...100) / 100)
    default: return nil
    }
    guard channels.count == 3 else { return nil }
    // CSS holds a channel that is out of range to the nearest end.
    let bytes = (channels + [alpha * 255]).map { UInt8(clamping: Int(saturating: ($0 + 1e-9).rounded())) }
    return Color(red: bytes[0], green: bytes[1], blue: bytes[2], alpha: bytes[3])
  }

  private static func rgb(hue: Double, saturation: Double, lightness: Double) -> [Double] {
    let chroma = saturation * (1 - abs(2 * lightness - 1))
    return [0, 120, 240].map { (primary: Double) in
      // A channel is full within 60° of its own hue, and gone from 120° on.
      let distance = abs((hue - primary).remainder(dividingBy: 360))
      let strength = (2 - distance / 60).clamped(to: 0...1)
      return 255 * (lightness + chroma * (strength - 0.5))
    }
  }
}
