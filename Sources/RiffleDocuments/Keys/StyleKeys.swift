import RiffleCore
import RiffleViews

/// The keys for how views and their text look.
enum StyleKeys {
  static let appearance: [Key<Appearance>] = [
    Key("background", \.background, .background, "A CSS colour or gradient, or several with the topmost first."),
    Key("border", \.border, .border, "A line inside the edge."),
    Key(
      "borderRadius", \.borderRadius, .corners, "Points or a percentage: one, or a list clockwise from the top left."),
    Key("shadow", \.shadows, .shadows, "A shadow outside the edge, or a list of them with the topmost first."),
    Key("opacity", \.opacity, .fraction, "From 0 to 1. The view and its children fade as one."),
    Key("rotate", \.rotate, .angle, "Degrees clockwise about the centre. It does not change the layout."),
    Key("clip", \.clip, .flag, "Whether children and text are cut off at the border."),
  ]

  /// Inherited by children.
  static let text: [Key<TextStyle>] = [
    Key("fontFamily", optional: \.fontFamily, families, "A family, or several in order of choice. Default Inter."),
    Key("fontSize", optional: \.fontSize, .fontSize, "The size in points. Default 16."),
    Key("fontWeight", optional: \.fontWeight, .fontWeight, "From 1 to 1000, or a name such as bold. Default 400."),
    Key("fontStyle", optional: \.fontStyle, .choice(also: [("oblique", .italic)]), "Upright or italic."),
    Key("color", optional: \.color, .color, "The colour of text. Default black."),
    Key("lineHeight", optional: \.lineHeight, lineHeight, "A multiple of the font size. Default 1.2."),
    Key("letterSpacing", optional: \.letterSpacing, .offset, "Extra room between letters, in points."),
    Key("textAlign", optional: \.textAlign, .choice, "Where lines sit. Default start, which follows the script."),
    Key("wordBreak", optional: \.wordBreak, .choice, "Where a line may end. Default break-word."),
    Key("lang", optional: \.lang, language, "A language tag, which picks regional letter forms. Default en."),
    Key("textShadow", optional: \.textShadow, .textShadows, "A shadow under the letters, or a list of them."),
    Key("textStroke", "An outline outside the letters.", Reader<Border?>.border) {
      $0.textStroke = $1 ?? Border(width: 0)
    },
  ]

  private static let families = Scalar.name.reader.oneOrMore(upTo: 32, like: "[Brand, Inter]").map {
    $0.isEmpty ? "Inter" : $0.joined(separator: ", ")
  }

  private static let lineHeight: Scalar<Double> = {
    let number = Scalar<Double>.number(0...10, units: ["%": 0.01])
    return Scalar(expected: number.expected, schema: number.schema) { text in
      do {
        return try number.parse(text)
      } catch var mismatch as Mismatch {
        mismatch.remedy = "it is a multiple of the font size, such as 1.4, not a length"
        throw mismatch
      }
    }
  }()

  private static let language = Scalar<String>(
    expected: "a language tag", schema: { _ in Schema.pattern("^[A-Za-z0-9_-]{2,35}$") },
    parse: { text in
      guard (2...35).contains(text.utf8.count),
        text.utf8.allSatisfy({ $0.isLetter || $0.isDigit || "-_".utf8.contains($0) })
      else { throw Mismatch(expected: "a language tag", remedy: "write one such as en, ja or zh-Hant") }
      return String(text.map { $0 == "_" ? "-" : $0 })
    })
}

extension Reader<[Fill]> {
  static let background = Scalar.layers.reader.oneOrMore(upTo: 16, like: "[red]").map { Array($0.joined()) }
}

extension Reader<Corners> {
  static let corners = Scalar.length.several(1...4, like: "8, \"50%\" or [8, 8, 0, 0]").map { given in
    let radii = given.asFourSides
    return Corners(topLeft: radii[0], topRight: radii[1], bottomRight: radii[2], bottomLeft: radii[3])
  }
}
