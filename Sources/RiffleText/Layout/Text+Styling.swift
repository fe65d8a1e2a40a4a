import RiffleViews

extension Text {
  /// The spans with the characters that are drawn, after `whiteSpace` and `textTransform`.
  func spans(in style: ResolvedTextStyle) throws -> [Span] {
    var spans = spans
    if let rule = style.whiteSpace, [.normal, .nowrap, .preLine].contains(rule) {
      spans.collapseSpaces(keepingLineBreaks: rule == .preLine)
    }
    guard case let transform = style.textTransform, transform != .none else { return spans }
    var capitalizer = Capitalizer()
    for index in spans.indices {
      guard case .string(let string) = spans[index].content else {
        capitalizer = Capitalizer()
        continue
      }
      spans[index].content = .string(
        transform == .capitalize
          ? capitalizer.capitalize(string)
          : try string.changingCase(toUpper: transform == .uppercase, language: style.lang))
    }
    return spans
  }
}

extension [Text.Span] {
  /// Makes each run of spaces one, even across spans, and drops those at either end of a line.
  fileprivate mutating func collapseSpaces(keepingLineBreaks: Bool) {
    var texts = [String](repeating: "", count: count)
    // A space is held back until something follows it. It belongs to the span in which its run began.
    var (owner, isLineStart) = (Int?.none, true)
    func flush() {
      if let owner { texts[owner].append(" ") }
      (owner, isLineStart) = (nil, false)
    }
    for (index, span) in enumerated() {
      guard case .string(let string) = span.content else {
        flush()
        continue
      }
      for character in string {
        let isBreak = character == "\n" || character == "\r\n" || character == "\r"
        if isBreak ? keepingLineBreaks || span.isLineBreak : character.isNewline {
          texts[index].append(character)
          (owner, isLineStart) = (nil, true)
        } else if isBreak || character == " " || character == "\t" {
          if !isLineStart { owner = owner ?? index }
        } else {
          flush()
          texts[index].append(character)
        }
      }
    }
    for index in indices { if case .string = self[index].content { self[index].content = .string(texts[index]) } }
  }
}

/// Gives each word a capital, across the spans of a text.
private struct Capitalizer {
  private var isInWord = false

  mutating func capitalize(_ text: String) -> String {
    var result = ""
    for character in text {
      let scalars = character.unicodeScalars
      if !isInWord, character.isLetter, let first = scalars.first {
        result += first.properties.titlecaseMapping
        result.unicodeScalars += scalars.dropFirst()
      } else {
        result.append(character)
      }
      let continuesWord = isInWord && "'’·\u{AD}\u{2060}".contains(character)
      isInWord = character.isLetter || character.isNumber || character == "_" || continuesWord
    }
    return result
  }
}

extension String {
  fileprivate func changingCase(toUpper: Bool, language: String) throws -> String {
    // Only Turkish and Azeri have capitals of their own for ASCII, so most text is spared loading ICU.
    if utf8.allSatisfy({ $0 < 0x80 }), !["tr", "az"].contains(language.prefix(2).lowercased()) {
      return toUpper ? uppercased() : lowercased()
    }
    return try ICUText.loaded.get().changingCase(of: self, toUpper: toUpper, language: language)
  }
}
