import RiffleCore

/// The fonts that a stretch of text may use, in the order they are tried: those it names, then Inter, then Noto.
final class FontChain {
  struct Request: Hashable {
    var families: String
    var variant: Font.Variant
    /// Picks among the Noto CJK families: JP, KR, SC, TC or HK.
    var region: String
  }

  private static let generics = [
    "sans-serif": "Inter", "system-ui": "Inter", "serif": "Noto Serif", "monospace": "Noto Sans Mono CJK JP",
  ]

  private let named: [FontFace]
  private let variant: Font.Variant
  private let region: String
  /// The font that sets the line's height, and draws the box for a character that no font has.
  let primary: Font
  private(set) var warnings: [Diagnostic] = []
  /// Finding an emoji's font means asking every family before it, so answers are kept.
  private var found: [Character: Font?] = [:]

  /// `suggesting` looks for the family that an unknown one was meant to be, which is slow.
  fileprivate init(_ request: Request, supplied: [String: [FontFace]], suggesting: Bool) throws {
    let (installed, weight, isItalic) = (InstalledFonts.shared, request.variant.weight, request.variant.isItalic)
    let names = request.families.split(separator: ",").prefix(64).map { $0.filter { $0 != "\"" && $0 != "'" }.trimmed }
      .filter {
        !$0.isEmpty
      }
    named = names.compactMap { name in
      let faces = supplied[name.lowercased()] ?? installed.family(Self.generics[name.lowercased()] ?? name)
      return faces?.nearest(weight: weight, isItalic: isItalic)
    }
    guard let first = named.first ?? installed.fallbacks[0].nearest(weight: weight, isItalic: isItalic) else {
      throw RiffleError.system("the default font, Inter, is not installed", remedy: "install the package fonts-inter")
    }
    (variant, region) = (request.variant, request.region)
    primary = first.font(variant)

    if named.isEmpty, let name = names.first {
      let own = Set(supplied.values.joined().map { $0.families[0] }).sorted()
      let nearest = suggesting ? name.nearest(in: Set(own + installed.faces.map { $0.families[0] })) : nil
      let otherwise =
        own.isEmpty
        ? "add its file under `fonts`, or see `riffle fonts` for the families in reach"
        : "the scene's own fonts are \(own.map(\.quoted).joined(separator: ", "))"
      warn(
        "no font has the family \(name.quoted), so Inter is used",
        nearest.map { "did you mean \($0.quoted)?" } ?? otherwise)
    }
    if primary.fakesItalic {
      warn("\(primary.family.quoted) has no italic, so its letters are leaned", "add its italic file under `fonts`")
    }
    if primary.fakesBold {
      warn("\(primary.family.quoted) has no bold, so its letters are thickened", "add its bold file under `fonts`")
    }
  }

  /// The first font that has all of a character, or else its base letter. Nil if none has.
  func font(for character: Character) -> Font? {
    if character.isASCII, named.first?.has(character.unicodeScalars[character.unicodeScalars.startIndex]) == true {
      return primary
    }
    if let font = found[character] { return font }
    let font = search(for: character)
    found[character] = .some(font)
    return font
  }

  private func search(for character: Character) -> Font? {
    let needed = character.unicodeScalars.filter { !$0.properties.isDefaultIgnorableCodePoint }
    guard let base = needed.first else { return primary }
    let face =
      (character.isShownAsEmoji ? first { $0.isColor && $0.has(base) } : nil)
      ?? first { needed.allSatisfy($0.has) } ?? first { $0.has(base) }
    // HarfBuzz makes up the spaces that a font lacks.
    return face?.font(variant) ?? (character.isWhitespace ? primary : nil)
  }

  private func first(where suits: (FontFace) -> Bool) -> FontFace? {
    if let face = named.first(where: suits) { return face }
    for family in InstalledFonts.shared.fallbacks where family.contains(where: suits) {
      if family[0].families[0].hasPrefix("Noto Sans CJK"), !family[0].families[0].hasSuffix(region) { continue }
      return family.filter(suits).nearest(weight: variant.weight, isItalic: variant.isItalic)
    }
    return nil
  }

  private func warn(_ message: String, _ remedy: String) {
    warnings.append(Diagnostic(.warning, message, remedy: remedy))
  }

  /// The regional forms of Han characters that a language takes or, failing that, that the text's other letters imply.
  static func region(language: String, text: String) -> String {
    let tags = language.lowercased().split { $0 == "-" || $0 == "_" }
    switch tags.first {
    case "ja": return "JP"
    case "ko": return "KR"
    case "zh", "yue": return tags.contains("hk") ? "HK" : tags.contains("hant") || tags.contains("tw") ? "TC" : "SC"
    default:
      if text.unicodeScalars.contains(where: { (0x3041...0x30FF).contains($0.value) }) { return "JP" }
      return text.unicodeScalars.contains { (0xAC00...0xD7AF).contains($0.value) } ? "KR" : "SC"
    }
  }
}

/// The chains that one card's texts have asked for.
final class FontChains {
  private let supplied: [String: [FontFace]]
  private var chains: [FontChain.Request: FontChain] = [:]

  init(supplied: [String: [FontFace]]) { self.supplied = supplied }

  func chain(for request: FontChain.Request) throws -> FontChain {
    if let chain = chains[request] { return chain }
    let chain = try FontChain(request, supplied: supplied, suggesting: chains.count < 64)
    chains[request] = chain
    return chain
  }
}

extension Character {
  fileprivate var isShownAsEmoji: Bool {
    guard let first = unicodeScalars.first, first.properties.isEmoji, !unicodeScalars.contains("\u{FE0E}") else {
      return false
    }
    return unicodeScalars.contains { $0.properties.isEmojiPresentation || $0 == "\u{FE0F}" || $0 == "\u{20E3}" }
  }
}
