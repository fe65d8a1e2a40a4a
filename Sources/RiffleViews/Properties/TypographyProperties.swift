import RiffleSyntax

/// The text properties that CSS adds to those of `TextProperties`.
enum TypographyProperties {
  static let all: [any PropertyDeclaration] =
    [StyleProperty.lang, StyleProperty.direction, StyleProperty.textTransform, StyleProperty.wordSpacing]
    + WrappingProperties.all + DecorationProperties.all + FontSettingProperties.all + WebkitTextProperties.all
}

extension StyleProperty {
  /// Another name for this property.
  func alias(_ other: String) -> FieldProperty<Value> {
    FieldProperty(other, group, syntax, "The same as \(name).", set: { set($1, in: &$0) })
  }
}

extension TextStyle {
  /// The direction that a paragraph's lines run in.
  @nonexhaustive
  public enum Direction: String, Sendable, CaseIterable {
    /// That of each paragraph's first letter. The default.
    case auto
    case ltr, rtl
  }

  /// The case that letters are drawn in.
  @nonexhaustive
  public enum Transform: String, Sendable, CaseIterable {
    case none, uppercase, lowercase, capitalize
  }
}

extension StyleProperty<TextStyle.Direction> {
  static let direction = Self(
    "direction", .text, .choice, initial: .auto, "The direction of lines. Default auto, that of the first letter.")
}

extension StyleProperty<TextStyle.Transform> {
  static let textTransform = Self(
    "textTransform", .text, .choice, initial: .none, "The case that letters are drawn in, by the rules of lang.")
}

extension StyleProperty<Double> {
  static let wordSpacing = Self(
    "wordSpacing", .text, Scalar<Double>.offset.or(["normal": 0]), initial: 0, "Extra room between words, in points.")
}

extension ResolvedTextStyle {
  package var direction: TextStyle.Direction { values[.direction] }
  package var textTransform: TextStyle.Transform { values[.textTransform] }
  package var wordSpacing: Double { values[.wordSpacing] }
}

extension ViewConvertible {
  /// Sets the direction that lines run in.
  public func direction(_ direction: TextStyle.Direction) -> View { setting(.direction, to: direction) }

  /// Sets the case that letters are drawn in.
  public func textTransform(_ transform: TextStyle.Transform) -> View { setting(.textTransform, to: transform) }

  /// Sets the extra room between words, in points.
  public func wordSpacing(_ spacing: Double) -> View { setting(.wordSpacing, to: spacing) }
}
