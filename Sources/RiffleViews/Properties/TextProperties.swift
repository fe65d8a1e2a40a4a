import RiffleCore
import RiffleSyntax

/// The properties that are fields of `TextStyle`.
package enum TextProperties {
  static let all: [any PropertyDeclaration] = [
    fontFamily,
    FieldProperty("fontSize", .text, optional: \.text.fontSize, .fontSize, "The size in points. Default 16."),
    FieldProperty(
      "fontWeight", .text, optional: \.text.fontWeight, .fontWeight,
      "From 1 to 1000, or a name such as bold. Default 400."),
    FieldProperty(
      "fontStyle", .text, optional: \.text.fontStyle, .choice(also: [("oblique", .italic)]), "Upright or italic."),
    FieldProperty("color", .text, optional: \.text.color, .color, "The colour of text. Default black."),
    LineHeight.property,
    FieldProperty(
      "letterSpacing", .text, optional: \.text.letterSpacing, Scalar<Double>.offset.or(["normal": 0]),
      "Extra room between letters, in points."),
    FieldProperty(
      "textAlign", .text, optional: \.text.textAlign, .choice,
      "Where lines sit. Default start, which follows the script."),
    FieldProperty("wordBreak", .text, optional: \.text.wordBreak, .choice, "Where a line may end. Default break-word."),
    textShadow, textStroke,
  ]

  package static let fontFamily = FieldProperty(
    "fontFamily", .text, optional: \.text.fontFamily, .name, "A family, or several in order of choice. Default Inter.")
  package static let textShadow = FieldProperty(
    "textShadow", .text, optional: \.text.textShadow, .shadows(hasSpread: false),
    "A shadow under the letters, or a list of them.")
  package static let textStroke = FieldProperty<Border?>(
    "textStroke", .text, .border, "An outline outside the letters.", get: { $0.text.textStroke },
    set: { $0.text.textStroke = $1 ?? Border(width: 0) })
}
