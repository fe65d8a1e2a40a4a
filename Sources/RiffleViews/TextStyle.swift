import RiffleCore

/// Text settings. Whatever is nil is inherited from the view above.
public struct TextStyle: Sendable, Hashable {
  /// Upright or slanted. The raw values here and below are the CSS spellings.
  @nonexhaustive
  public enum FontStyle: String, Sendable, CaseIterable {
    case normal, italic
  }

  /// Where lines sit in their box. `start` and `end` follow the direction of the text.
  @nonexhaustive
  public enum Alignment: String, Sendable, CaseIterable {
    case start, end, left, right, center, justify
  }

  /// Where a line may end.
  @nonexhaustive
  public enum WordBreak: String, Sendable, CaseIterable {
    /// Between words only.
    case normal
    /// Between words, and inside one that is too long for a line. The default.
    case breakWord = "break-word"
    /// Between any two characters.
    case breakAll = "break-all"
    /// As `normal`, but never between two CJK letters.
    case keepAll = "keep-all"
  }

  /// A family, or several with commas between them. The default is Inter.
  public var fontFamily: String?
  /// The size in points. The default is 16.
  public var fontSize: Double?
  /// The weight, from 1 to 1000. The default is 400, and bold is 700.
  public var fontWeight: Int?
  /// Upright, the default, or italic.
  public var fontStyle: FontStyle?
  /// The colour. The default is black.
  public var color: Color?
  /// The distance between baselines, as a multiple of the font size. The default is 1.2.
  public var lineHeight: Double?
  /// Extra room between letters, in points.
  public var letterSpacing: Double?
  /// Where lines sit. The default is `start`.
  public var textAlign: Alignment?
  /// Where a line may end.
  public var wordBreak: WordBreak?
  /// Shadows under the letters, topmost first.
  public var textShadow: [Shadow]?
  /// An outline that reaches its width outside the letters.
  public var textStroke: Border?
  package var values = PropertyValues()

  /// Creates a style that inherits everything.
  public init() {}
}
