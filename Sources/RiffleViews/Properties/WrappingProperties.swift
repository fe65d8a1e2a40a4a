import RiffleSyntax

/// Where lines end, and what becomes of text that does not fit.
enum WrappingProperties {
  static let all: [any PropertyDeclaration] = [
    StyleProperty.whiteSpace, StyleProperty.textWrap, StyleProperty.tabSize,
    StyleProperty.overflowWrap.alias("wordWrap"), StyleProperty.overflowWrap, StyleProperty.textOverflow,
    StyleProperty.lineClamp.alias("WebkitLineClamp"), StyleProperty.lineClamp,
  ]
}

extension TextStyle {
  /// What becomes of spaces and line breaks, and whether lines wrap.
  @nonexhaustive
  public enum WhiteSpace: String, Sendable, CaseIterable {
    /// Runs of spaces and line breaks become one space.
    case normal
    /// As `normal`, on one line.
    case nowrap
    /// All are kept, and lines end only at line breaks.
    case pre
    /// All are kept, and lines wrap.
    case preWrap = "pre-wrap"
    /// Runs of spaces become one, and line breaks are kept.
    case preLine = "pre-line"
    /// As `preWrap`, but spaces at the end of a line take room.
    case breakSpaces = "break-spaces"
  }

  /// How words are shared among lines.
  @nonexhaustive
  public enum Wrap: String, Sendable, CaseIterable {
    /// Each line is as full as it can be. The default.
    case wrap
    /// Lines end only at line breaks.
    case nowrap
    /// Up to six lines are made as nearly equal as they can be.
    case balance
    /// A short last word is not left alone on its line.
    case pretty
  }

  /// Whether a word that is too long for a line is split.
  @nonexhaustive
  public enum OverflowWrap: String, Sendable, CaseIterable {
    case normal
    case breakWord = "break-word"
  }

  /// How a line that is too long for its box ends.
  @nonexhaustive
  public enum Overflow: String, Sendable, CaseIterable {
    case clip, ellipsis
  }
}

extension StyleProperty<TextStyle.WhiteSpace> {
  static let whiteSpace = Self(
    "whiteSpace", .text, .choice, initial: .preWrap, "What becomes of spaces and line breaks. By default they are kept."
  )
}

extension StyleProperty<TextStyle.Wrap> {
  static let textWrap = Self(
    "textWrap", .text, .choice(also: [("stable", .wrap)]), initial: .wrap, "How words are shared among lines.")
}

extension StyleProperty<TextStyle.OverflowWrap> {
  static let overflowWrap = Self(
    "overflowWrap", .text, .choice(also: [("anywhere", .breakWord)]), initial: .breakWord,
    "Whether a word that is too long for a line is split. By default wordBreak decides.")
}

extension StyleProperty<TextStyle.Overflow> {
  static let textOverflow = Self(
    "textOverflow", .text, .choice, initial: .clip, "How a line that is too long for its box ends.")
}

extension StyleProperty<Int> {
  static let tabSize = Self(
    "tabSize", .text, .whole(0...100), initial: 8, "The spaces between tab stops, where whiteSpace keeps tabs.")

  /// Zero stands for `none`.
  static let lineClamp = Self(
    "lineClamp", .text, Scalar<Int>.whole(0...1_000_000).or(["none": 0, "unset": 0]), initial: 0,
    "As maxLines, for every text inside the view.")
}

extension StyleProperty<Bool> {
  /// What `whiteSpace` or `textWrap` said, whichever was set nearer to the text. It has no key.
  fileprivate static let wraps = Self("wraps", .text, .flag, initial: true, "")
}

extension ResolvedTextStyle {
  /// Nil where it is not set, which is `pre-wrap` with a space for each tab.
  package var whiteSpace: TextStyle.WhiteSpace? { values[own: .whiteSpace] }
  package var textWrap: TextStyle.Wrap { values[.textWrap] }
  package var wraps: Bool { values[.wraps] }
  package var tabSize: Int { values[.tabSize] }
  package var textOverflow: TextStyle.Overflow? { values[own: .textOverflow] }
  package var lineClamp: Int? { values[.lineClamp] > 0 ? values[.lineClamp] : nil }

  /// Whether a word that is too long for a line is split.
  package var splitsWords: Bool { values[own: .overflowWrap].map { $0 != .normal } ?? (wordBreak != .normal) }

  mutating func settleWrapping(by own: TextStyle) {
    let (space, wrap) = (own.values[own: .whiteSpace], own.values[own: .textWrap])
    if space != nil || wrap != nil { values[.wraps] = space != .nowrap && space != .pre && wrap != .nowrap }
  }
}

extension ViewConvertible {
  /// Sets what becomes of spaces and line breaks, and whether lines wrap.
  public func whiteSpace(_ rule: TextStyle.WhiteSpace) -> View { setting(.whiteSpace, to: rule) }

  /// Sets how words are shared among lines.
  public func textWrap(_ rule: TextStyle.Wrap) -> View { setting(.textWrap, to: rule) }

  /// Sets the number of spaces between tab stops.
  public func tabSize(_ spaces: Int) -> View { setting(.tabSize, to: spaces) }

  /// Sets whether a word that is too long for a line is split.
  public func overflowWrap(_ rule: TextStyle.OverflowWrap) -> View { setting(.overflowWrap, to: rule) }

  /// Sets how a line that is too long for its box ends.
  public func textOverflow(_ ending: TextStyle.Overflow) -> View { setting(.textOverflow, to: ending) }

  /// Sets the most lines of every text inside the view. Nil undoes an inherited limit.
  public func lineClamp(_ lines: Int?) -> View { setting(.lineClamp, to: lines ?? 0) }
}
