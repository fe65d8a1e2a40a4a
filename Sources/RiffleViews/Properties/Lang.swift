import RiffleSyntax

extension StyleProperty<String> {
  static let lang = Self(
    "lang", .text, language, initial: "en", "A language tag, which picks regional letter forms. Default en.")

  private static let language = Scalar<String>(
    expected: "a language tag", schema: { _ in Schema.pattern("^[A-Za-z0-9_-]{2,35}$") },
    parse: { text in
      guard (2...35).contains(text.utf8.count),
        text.utf8.allSatisfy({ $0.isLetter || $0.isDigit || "-_".utf8.contains($0) })
      else { throw Mismatch(expected: "a language tag", remedy: "write one such as en, ja or zh-Hant") }
      return String(text.map { $0 == "_" ? "-" : $0 })
    })
}

extension TextStyle {
  /// A BCP 47 language tag, which picks the regional forms of letters. The default is `en`.
  public var lang: String? {
    get { values[own: .lang] }
    set { values[own: .lang] = newValue }
  }
}

extension ResolvedTextStyle {
  package var lang: String { values[.lang] }
}

extension ViewConvertible {
  /// Sets the BCP 47 language tag, which picks the regional forms of letters.
  public func lang(_ tag: String) -> View { setting(.lang, to: tag) }
}
