import RiffleCore
import RiffleSyntax

/// What an element has from its ancestors and from itself, as far as rewriting needs to know.
struct SVGStyle {
  private var values: [String: String] = [:]
  private(set) var fontSize = 16.0
  /// Whether any element gave the font a size that is not relative to the default.
  private(set) var hasOwnFontSize = false
  private var rootFontSize: Double?
  /// What percentages refer to.
  var viewport = Size(width: 300, height: 150)
  /// What `vw` and `vh` refer to, which is the whole picture.
  var screen = Size(width: 300, height: 150)

  private static let inherited: Set = [
    "color", "direction", "dominant-baseline", "font-family", "font-stretch", "font-style", "font-variant",
    "font-weight", "image-rendering", "letter-spacing", "stroke", "stroke-dasharray", "stroke-dashoffset",
    "text-anchor", "text-decoration", "text-decoration-line", "text-shadow", "text-transform", "white-space",
    "word-spacing", "writing-mode", "xml:lang", "xml:space", "font-feature-settings", "font-kerning",
    "font-variant-caps", "font-variant-ligatures", "font-variant-numeric",
  ]
  private static let featuresByKeyword = [
    "tabular-nums": "tnum", "proportional-nums": "pnum", "oldstyle-nums": "onum", "lining-nums": "lnum",
    "slashed-zero": "zero", "diagonal-fractions": "frac", "ordinal": "ordn", "small-caps": "smcp",
    "all-small-caps": "smcp,c2sc", "discretionary-ligatures": "dlig", "no-common-ligatures": "liga=0,clig=0",
    "no-contextual": "calt=0", "none": "liga=0,clig=0,calt=0",
  ]
  private static let namedSizes: [String: Double] = [
    "xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24, "xx-large": 32,
  ]

  subscript(property: String) -> String? { values[property] }

  var fontFamilies: [String] { CSSText(self["font-family"] ?? "Times New Roman").commaSeparated.map(\.unquoted) }

  /// The OpenType features that it asks for, as Pango writes them.
  var fontFeatures: [String] {
    let keywords = ["font-variant-caps", "font-variant-ligatures", "font-variant-numeric"].flatMap {
      self[$0]?.listItems ?? []
    }
    let settings = (self["font-feature-settings"]?.commaSeparated ?? []).filter { $0 != "normal" }
    return keywords.compactMap { Self.featuresByKeyword[$0] } + (self["font-kerning"] == "none" ? ["kern=0"] : [])
      + settings
  }

  /// The lines that are drawn under, through and over its text.
  var decorations: [String] {
    (self["text-decoration-line"] ?? self["text-decoration"] ?? "").listItems
      .filter(["underline", "line-through", "overline"].contains)
  }

  /// Runs `body` where relative units mean what they mean in this element.
  func measuring<Value>(_ body: () -> Value) -> Value {
    var context = CSSContext(dpi: CSSContext.defaultDPI)
    context.surroundings = .init(fontSize: fontSize, color: .black, viewport: screen)
    return context.run(body)
  }

  /// Takes in an element's custom properties, which its other values may refer to.
  mutating func define(_ name: String, as value: String?) { values[name] = value }

  /// Takes in an element's other properties.
  mutating func inherit(from element: SVGElement) {
    let parentSize = fontSize
    // In a browser, text does not take this from the root, where Illustrator puts it before indenting the text.
    if element.kind == "text" || element["xml:space"] != nil {
      values["white-space"] = element["xml:space"] == "preserve" ? "pre" : nil
    }
    for (name, value) in element.attributes where name != "font" { take(name, value, parentSize: parentSize) }
    for declaration in element.declarations { take(declaration.property, declaration.value, parentSize: parentSize) }
    rootFontSize = rootFontSize ?? fontSize
  }

  /// A length in user units. A percentage is of `whole`, and is nil without one.
  func length(_ text: String?, of whole: Double? = nil) -> Double? {
    guard let text = text?.trimmed, let quantity = measuring({ Quantity(text) }) else { return nil }
    let length: Double? =
      switch quantity.unit {
      case "%": whole.map { $0 * quantity.value / 100 }
      case "ex", "ch": quantity.value * fontSize / 2
      // A `Quantity` has taken the root's font size for 16.
      case "px" where text.hasSuffix("rem"): quantity.value * (rootFontSize ?? 16) / 16
      default: quantity.value(in: ["px": 1])
      }
    return length.flatMap { abs($0) <= 1e12 ? $0 : nil }
  }

  /// Whether a length means the same in any place.
  static func isAbsolute(_ text: String?) -> Bool {
    guard let text = text?.trimmed, !text.hasSuffix("rem"), !text.hasSuffix(")") else { return false }
    return Quantity(text)?.value(in: ["px": 1]) != nil
  }

  private mutating func take(_ property: String, _ value: String, parentSize: Double) {
    if property == "font" { return takeFont(value, parentSize: parentSize) }
    guard property == "font-size" || Self.inherited.contains(property), case let value = value.trimmed,
      value != "inherit", value != "unset"
    else { return }
    guard property == "font-size" else {
      values[property] = value == "initial" ? nil : value
      return
    }
    var parent = self
    parent.fontSize = parentSize
    let relative = ["larger": parentSize * 1.2, "smaller": parentSize / 1.2][value]
    guard let size = Self.namedSizes[value] ?? relative ?? parent.length(value, of: parentSize), size >= 0 else {
      return
    }
    fontSize = size
    hasOwnFontSize = hasOwnFontSize || Self.isAbsolute(value) || Self.namedSizes[value] != nil
  }

  /// The `font` shorthand: keywords, a size with an optional line height, and families.
  private mutating func takeFont(_ value: String, parentSize: Double) {
    let words = value.words
    guard
      let size = words.firstIndex(where: { word in
        let size = String(word.prefix { $0 != "/" })
        return Self.namedSizes[size] != nil || Quantity(size)?.unit.isEmpty == false
      })
    else { return }
    for property in ["font-style", "font-weight", "font-variant", "font-stretch"] { values[property] = nil }
    for word in words[..<size] where word != "normal" {
      let isWeight = word.hasPrefix("bold") || word == "lighter" || Int(word) != nil
      let other = word == "small-caps" ? "font-variant" : word.hasSuffix("ed") ? "font-stretch" : "font-style"
      values[isWeight ? "font-weight" : other] = word
    }
    take("font-size", String(words[size].prefix { $0 != "/" }), parentSize: parentSize)
    values["font-family"] = words.dropFirst(words.dropFirst(size + 1).first == "/" ? size + 3 : size + 1)
      .joined(separator: " ")
  }
}

extension String {
  /// Whether it is a length in `vw` or its like, which librsvg does not know.
  var isInWindowUnits: Bool {
    utf8.first?.isLetter == false && ["vw", "vh", "vmin", "vmax"].contains { hasSuffix($0) }
  }
}

extension SVGElement {
  /// Whether one of its own lengths depends on the font size.
  var measuresInEms: Bool {
    func isInEms(_ value: String) -> Bool { value.hasSuffix("em") && Quantity(value)?.unit == "em" }
    return attributes.contains { isInEms($0.value) } || declarations.contains { isInEms($0.value) }
  }
}
