import RiffleSyntax

/// The utilities for text.
extension Utility {
  static let text: [[Utility]] = [
    [
      fontSize,
      Utility("text", "textAlign", [.words("left center right justify start end")]),
      Utility("text", "textWrap", [.words("wrap nowrap balance pretty")]),
      Utility("text", "textOverflow", [.words("ellipsis clip")]),
      Utility("text", "color", [.color]),
      .fixed("overflow-ellipsis", ["textOverflow": "ellipsis"]),
      Utility("font", "fontWeight", [.theme("font-weight"), .arbitrary(hints: ["number"]) { $0.looksLikeLength }]),
      // Tailwind's lists of system fonts would make a picture depend on what is installed.
      Utility("font", "fontFamily", [.words("sans=sans-serif serif mono=monospace"), .arbitrary]),
      Utility("font-features", "fontFeatureSettings", [.arbitrary]),
      .fixed("italic", ["fontStyle": "italic"]), .fixed("not-italic", ["fontStyle": "normal"]),
      Utility("tracking", "letterSpacing", [.theme("tracking"), .arbitrary], isSigned: true),
      Utility("whitespace", "whiteSpace", [.words("normal nowrap pre pre-line pre-wrap break-spaces")]),
      .fixed("break-normal", ["overflowWrap": "normal", "wordBreak": "normal"]),
      Utility("tab", "tabSize", [.whole(), .arbitrary]),
      Utility("indent", "textIndent", [.spacing, .arbitrary], isSigned: true),
      Utility("align", "verticalAlign", [.words("baseline top middle bottom text-top text-bottom sub super")]),
      .fixed("antialiased", [:]), .fixed("subpixel-antialiased", [:]),
    ],
    [
      Utility("leading", "lineHeight", leading),
      Utility("break", "wordBreak", [.words("all=break-all keep=keep-all")]),
      .fixed("break-words", ["overflowWrap": "break-word"]),
      Utility("wrap", "overflowWrap", [.words("normal break-word anywhere")]),
    ],
    ["uppercase", "lowercase", "capitalize"].map { .fixed($0, ["textTransform": $0]) }
      + [.fixed("normal-case", ["textTransform": "none"])],
    ["underline", "overline", "line-through"].map { .fixed($0, ["textDecorationLine": $0]) } + [
      .fixed("no-underline", ["textDecorationLine": "none"]),
      Utility("decoration", "textDecorationStyle", [.words("solid double dotted dashed wavy")]),
      Utility("decoration", "textDecorationThickness", [.whole("px"), .words("auto from-font"), .arbitraryLength]),
      Utility("decoration", "textDecorationColor", [.color]),
      Utility("underline-offset", "textUnderlineOffset", [.whole("px"), .words("auto"), .arbitrary], isSigned: true),
    ],
    numerals.flatMap { part, names in names.map { .fixed($0, [part: $0]) } }
      + [.fixed("normal-nums", ["fontVariantNumeric": "normal"])],
  ]

  static let numerals = [
    ("--ordinal", ["ordinal"]), ("--zero", ["slashed-zero"]), ("--figure", ["lining-nums", "oldstyle-nums"]),
    ("--spacing", ["proportional-nums", "tabular-nums"]), ("--fraction", ["diagonal-fractions", "stacked-fractions"]),
  ]

  private static let leading: [Value] = [.words("none=1"), .theme("leading"), .spacing, .arbitrary]

  /// A size of the theme brings its line height, and a modifier gives another.
  private static let fontSize = Utility(root: "text") { argument in
    let named = argument.name.flatMap { $0.hasPrefix("shadow") || $0.hasSuffix("height") ? nil : "text-" + $0 }
    guard !argument.isNegative, let size = named.flatMap({ Tailwind.theme[$0] }) ?? Value.arbitraryLength.read(argument)
    else { return nil }
    guard let modifier = argument.modifier else {
      let height = named.flatMap { Tailwind.theme[$0 + "--line-height"] }
      return [("fontSize", size)] + (height.map { [("lineHeight", $0)] } ?? [])
    }
    let own = TailwindClass.bracketed(modifier).map { Argument(arbitrary: TailwindClass.decoded($0)) }
    return leading.read(own ?? Argument(name: modifier)).map { [("fontSize", size), ("lineHeight", $0)] }
  }
}
