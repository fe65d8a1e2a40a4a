internal import CCairo
import RiffleCore

/// The fonts that a stretch of text may use, in the order they are tried: those it names, then Inter, then Noto.
final class FontChain {
  struct Request: Hashable {
    var families: String
    var variant: Font.Variant
    /// Picks among the Noto CJK families: JP, KR, SC, TC or HK.
    var region: String
  }

  /// Faces that the text names, and what they are taken for.
  private struct Group {
    enum Use {
      case any
      /// Those of another weight or slant than was asked for.
      case otherStyle
      /// The font of `monospace`, for the characters that it has at the right width.
      case cells
      /// The font that has the rest, whose cells are wider.
      case narrowedCells
    }

    var faces: [FontFace]
    var use = Use.any
  }

  /// In ems: a cell of Noto Sans Mono CJK, and one of Noto Sans Mono.
  private static let (cell, wideCell) = (0.5, 0.6)

  private let named: [Group]
  private let variant: Font.Variant
  private let region: String
  /// The font that sets the line's height, and draws the box for a character that no font has.
  let primary: Font
  /// The face that any ASCII character comes from if it is there.
  private let plain: FontFace?
  private(set) var warnings: [Diagnostic] = []
  /// What a text that uses one of these characters should be told.
  private(set) var remarks: [Character: Diagnostic] = [:]
  /// Finding an emoji's font means asking every family before it, so answers are kept.
  private var found: [Character: Font?] = [:]

  /// `suggesting` looks for the family that an unknown one was meant to be, which is slow.
  fileprivate init(_ request: Request, supplied: FontSet, suggesting: Bool) throws {
    let (installed, weight, isItalic) = (InstalledFonts.shared, request.variant.weight, request.variant.isItalic)
    let names = request.families.split(separator: ",").prefix(64).map { $0.filter { $0 != "\"" && $0 != "'" }.trimmed }
      .filter { !$0.isEmpty }
    var (groups, otherStyles) = ([Group](), [Group]())
    for name in names {
      let family = supplied.family(name, weight: weight, isItalic: isItalic)
      guard !family.best.isEmpty else { continue }
      if name.lowercased() == "monospace", !supplied.has(family: name) {
        let wider = supplied.family("Noto Sans Mono", weight: weight, isItalic: isItalic)
        groups += [Group(faces: family.best, use: .cells), Group(faces: wider.best, use: .narrowedCells)]
      }
      groups.append(Group(faces: family.best))
      otherStyles.append(Group(faces: family.others, use: .otherStyle))
    }
    named = groups + otherStyles
    guard let first = named.first?.faces[0] ?? installed.family("Inter")?.nearest(weight: weight, isItalic: isItalic)
    else {
      throw RiffleError.system("the default font, Inter, is not installed", remedy: "install the package fonts-inter")
    }
    (variant, region) = (request.variant, request.region)
    primary = first.font(variant)
    plain = primary.hasColor ? nil : named.first?.faces[0]

    if named.isEmpty, let name = names.first {
      let own = Set(supplied.faces.map { $0.families[0] }).sorted()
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
    if character.isASCII, plain?.has(character.unicodeScalars[character.unicodeScalars.startIndex]) == true {
      return primary
    }
    if let font = found[character] { return font }
    let font = search(for: character)
    found[character] = .some(font)
    return font
  }

  private func search(for character: Character) -> Font? {
    let needed = Array(character.unicodeScalars).filter { !$0.properties.isDefaultIgnorableCodePoint }
    guard let base = needed.first else { return primary }
    // HarfBuzz puts a letter and its accent together, and web fonts often have only the whole.
    let composed = needed.count > 1 ? character.composed : nil
    func hasAll(_ face: FontFace) -> Bool { needed.allSatisfy(face.has) || composed?.allSatisfy(face.has) == true }
    if character.isShownAsEmoji,
      let font = first(for: character, where: { $0.isColor && hasAll($0) })
        ?? first(for: character, where: { $0.isColor && $0.has(base) })
    {
      return font
    }
    let font = first(for: character, where: hasAll) ?? first(for: character) { $0.has(base) }
    // HarfBuzz makes up the spaces that a font lacks.
    return font ?? (character.isWhitespace ? primary : nil)
  }

  private func first(for character: Character, where suits: (FontFace) -> Bool) -> Font? {
    for group in named {
      for face in group.faces where suits(face) {
        if let font = font(of: face, for: character, use: group.use) { return font }
      }
    }
    for family in InstalledFonts.fallbacks where family.contains(where: suits) {
      if family[0].families[0].hasPrefix("Noto Sans CJK"), !family[0].families[0].hasSuffix(region) { continue }
      return family.filter(suits).nearest(weight: variant.weight, isItalic: variant.isItalic)?.font(variant)
    }
    return nil
  }

  /// Nil if the face, though it lists the character, will not do for it.
  private func font(of face: FontFace, for character: Character, use: Group.Use) -> Font? {
    var variant = variant
    if use == .narrowedCells { variant.widthScale = Self.cell / Self.wideCell }
    let font = face.font(variant)
    if use == .cells, !character.isWide, font.advance(of: character) != Self.cell { return nil }
    guard font.canDraw(character) else {
      remarks[character] = Diagnostic(
        .warning, "\(face.file.quoted) has glyphs that are damaged or only in SVG, so another font stands in for them",
        remedy: "use a COLR, CBDT or sbix version of the font")
      return nil
    }
    if use == .otherStyle, remarks[character] == nil {
      remarks[character] = Diagnostic(
        .note, "some characters come from \(face.file.quoted), which has another weight or style than the text",
        remedy: "add the file that has them in the text's own under `fonts`")
    }
    return font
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
  private let supplied: FontSet
  private var chains: [FontChain.Request: FontChain] = [:]

  init(supplied: FontSet) { self.supplied = supplied }

  func chain(for request: FontChain.Request) throws -> FontChain {
    if let chain = chains[request] { return chain }
    let chain = try FontChain(request, supplied: supplied, suggesting: chains.count < 64)
    chains[request] = chain
    return chain
  }
}

extension Character {
  /// Whether it takes two cells of a monospaced text, as Han characters do.
  fileprivate var isWide: Bool { unicodeScalars.first.map { g_unichar_iswide($0.value) != 0 } ?? false }

  /// Its letter and accents as one scalar, where Unicode has one.
  fileprivate var composed: [Unicode.Scalar]? {
    guard let text = g_utf8_normalize(String(self), -1, G_NORMALIZE_NFC) else { return nil }
    defer { g_free(text) }
    return Array(String(cString: text).unicodeScalars)
  }

  fileprivate var isShownAsEmoji: Bool {
    guard let first = unicodeScalars.first, first.properties.isEmoji, !unicodeScalars.contains("\u{FE0E}") else {
      return false
    }
    return unicodeScalars.contains { $0.properties.isEmojiPresentation || $0 == "\u{FE0F}" || $0 == "\u{20E3}" }
  }
}
