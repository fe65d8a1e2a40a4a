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
    FieldProperty(
      "lineHeight", .text, optional: \.text.lineHeight, lineHeight, "A multiple of the font size. Default 1.2."),
    FieldProperty(
      "letterSpacing", .text, optional: \.text.letterSpacing, .offset, "Extra room between letters, in points."),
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

  /// In a file, a number above 10 is far more likely a length in pixels than a multiple, so it is refused there.
  private static let lineHeight: Scalar<Double> = {
    let number = Scalar<Double>.number(0...10, units: ["%": 0.01])
    return Scalar(expected: number.expected, schema: number.schema) { text in
      do {
        return try number.parse(text)
      } catch var mismatch as Mismatch {
        mismatch.remedy = "it is a multiple of the font size, such as 1.4, not a length"
        throw mismatch
      }
    }.checking(Scalar<Double>.number(0...100).check)
  }()
}
