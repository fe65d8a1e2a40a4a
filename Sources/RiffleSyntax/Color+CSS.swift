import RiffleCore

extension Color {
  /// A name, hex digits after `#`, or one of CSS's colour functions.
  package init(css text: String) throws(Mismatch) { self = try PreciseColor(css: text).rounded }

  /// A CSS colour from outside a scene file, such as a flag's value. Nil if it is not one.
  package init?(option text: String) { try? self.init(css: text) }

  /// Comparing text with every name is slow, so only what could be a misspelt one is compared.
  fileprivate static func name(near text: String) -> String? {
    guard text.utf8.count <= 30, text.utf8.first?.isLetter == true, !text.utf8.contains(UInt8(ascii: "(")) else {
      return nil
    }
    return text.nearest(in: named.keys)
  }

  fileprivate static func hex(_ text: Substring) -> Color? {
    guard [3, 4, 6, 8].contains(text.utf8.count) else { return nil }
    let digits = text.compactMap(\.hexDigitValue).map { UInt8($0) }
    guard digits.count == text.utf8.count else { return nil }
    let channels =
      digits.count <= 4
      ? digits.map { $0 * 17 } : stride(from: 0, to: digits.count, by: 2).map { digits[$0] << 4 | digits[$0 + 1] }
    return Color(red: channels[0], green: channels[1], blue: channels[2], alpha: channels.count > 3 ? channels[3] : 255)
  }
}

extension PreciseColor {
  package init(css text: String) throws(Mismatch) {
    let lower = text.lowercased()
    guard let parsed = Self.parse(lower, depth: 0) else {
      let guess = Color.hex(lower[...]) != nil ? "#" + text : Color.name(near: lower)
      let remedy =
        lower == "currentcolor"
        ? "only the style of a view or a card has a current colour, so name one"
        : guess.map { "did you mean \($0.quoted)?" } ?? "write a CSS name, \"#rrggbb\", rgb(), hsl() or oklch()"
      throw Mismatch(expected: "a colour", remedy: remedy, found: text)
    }
    self = parsed
  }

  private static func parse(_ text: String, depth: Int) -> PreciseColor? {
    if text.hasPrefix("#") { return Color.hex(text.dropFirst()).map(PreciseColor.init) }
    if text == "currentcolor" { return CSSContext.current.currentColor.map(PreciseColor.init) }
    guard let call = CSSCall(text) else { return Color.named[text].map(PreciseColor.init) }
    return call.name != "color-mix"
      ? function(call) : depth < 8 ? mix(call.arguments.commaSeparated, depth: depth) : nil
  }

  private static func function(_ call: CSSCall) -> PreciseColor? {
    var words = call.arguments.splitOutsideBrackets { $0.isSpace || ",/".utf8.contains($0) }.filter { !$0.isEmpty }
    let named = call.name == "color" && !words.isEmpty ? ColorSpace(rawValue: words.removeFirst()) : nil
    let parts = words.compactMap { Quantity($0 == "none" ? "0" : $0) }
    guard parts.count == words.count, parts.count == 3 || parts.count == 4,
      let alpha = parts.count == 4 ? parts[3].value(in: ["%": 0.01]) : 1
    else { return nil }
    /// `whole` is what 100% stands for.
    func number(_ index: Int, of whole: Double, in range: ClosedRange<Double> = -1e4...1e4) -> Double? {
      parts[index].value(in: ["%": whole / 100])?.clamped(to: range)
    }
    func share(_ index: Int, of whole: Double) -> Double? { number(index, of: whole, in: 0...whole).map { $0 / whole } }
    let (space, coordinates): (ColorSpace?, [Double?]) =
      switch call.name {
      case "rgb", "rgba": (.srgb, (0..<3).map { share($0, of: 255) })
      case "hsl", "hsla": (.hsl, [share(1, of: 100), share(2, of: 100), parts[0].degrees])
      case "hwb": (.hwb, [share(1, of: 100), share(2, of: 100), parts[0].degrees])
      case "lab": (.lab, [number(0, of: 100, in: 0...100), number(1, of: 125), number(2, of: 125)])
      case "lch": (.lch, [number(0, of: 100, in: 0...100), number(1, of: 150, in: 0...1e4), parts[2].degrees])
      case "oklab": (.oklab, [share(0, of: 1), number(1, of: 0.4), number(2, of: 0.4)])
      case "oklch": (.oklch, [share(0, of: 1), number(1, of: 0.4, in: 0...1e4), parts[2].degrees])
      default: ([.srgb, .linear, .displayP3, .xyz].first { $0 == named }, (0..<3).map { number($0, of: 1) })
      }
    guard let space, let x = coordinates[0], let y = coordinates[1], let z = coordinates[2] else { return nil }
    return PreciseColor(
      rgb: space.rgb(from: [x, y, z]), alpha: alpha.clamped(to: 0...1),
      isLegacy: call.name.hasPrefix("rgb") || call.name.hasPrefix("h"))
  }

  private static func mix(_ arguments: [String], depth: Int) -> PreciseColor? {
    let method = arguments.count == 3 ? arguments[0].words : ["in", "oklab"]
    guard (2...3).contains(arguments.count), method.first == "in",
      let interpolation = ColorInterpolation(words: Array(method.dropFirst()))
    else { return nil }
    let parts = arguments.suffix(2).compactMap { argument -> (color: PreciseColor, share: Double?)? in
      var words = argument.words
      let share = words.firstIndex { Quantity($0)?.unit == "%" }.flatMap { Quantity(words.remove(at: $0))?.value }
      guard words.count == 1, (0...100).contains(share ?? 0), let color = parse(words[0], depth: depth + 1) else {
        return nil
      }
      return (color, share.map { $0 / 100 })
    }
    guard parts.count == 2 else { return nil }
    let first = parts[0].share ?? 1 - (parts[1].share ?? 0.5)
    let total = first + (parts[1].share ?? 1 - first)
    guard total > 0 else { return nil }
    var mixed = interpolation.mix(parts[0].color, parts[1].color, share: 1 - first / total)
    mixed.alpha *= min(1, total)
    return mixed
  }
}
