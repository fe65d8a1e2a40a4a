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
    Key("textShadow", optional: \.textShadow, textShadows, "A shadow under the letters, or a list of them."),
    Key("textStroke", "An outline outside the letters.", Reader<Border?>.border) {
      $0.textStroke = $1 ?? Border(width: 0)
    },
  ]

  private static let families = Scalar.name.reader.oneOrMore(upTo: 32, like: "[Brand, Inter]").map {
    $0.isEmpty ? "Inter" : $0.joined(separator: ", ")
  }

  private static let textShadows = Reader<[Shadow]>.named("textShadow") { .textShadows }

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

extension Reader<Border?> {
  static let border = named("border") { forms }

  private static let forms = either(scalar: css.reader, mapping: keys.reader(from: Border()).map { Optional($0) })

  private static let keys = KeyTable<Border>(
    "a border",
    [
      Key("width", \.width, .size, "The thickness in points. Default 1."),
      Key("color", \.color, .color, "The colour. Default black."),
    ])

  /// As in `2px solid red`.
  private static let css = Scalar<Border?>(
    expected: "a border", mayHoldHash: true, schema: { _ in .object(["type": ["string", "number"]]) },
    parse: { text in
      if text == "none" { return nil }
      let parts = try Shorthand(text.words.filter { $0 != "solid" }, lengths: 0...1, example: "{width: 2, color: red}")
      return Border(width: try parts.lengths.first.map(Scalar.size.parse) ?? 1, color: parts.color ?? .black)
    })
}

extension Reader<[Shadow]> {
  static let shadows = named("shadow") { boxShadows }
  fileprivate static let textShadows = forms(hasSpread: false)
  private static let boxShadows = forms(hasSpread: true)

  private static func forms(hasSpread: Bool) -> Reader {
    let spread = Key<Shadow>("spread", \.spread, .offset, "How far the shadow grows on every side.")
    let keys: [Key<Shadow>] = [
      Key("x", \.x, .offset, "The offset to the right, in points."),
      Key("y", \.y, .offset, "The offset down, in points."),
      Key("blur", \.blur, .size, "The blur radius, as in CSS."),
      Key("color", \.color, .color, "The colour. Default 30% black."),
    ]
    let mapping = KeyTable("a shadow", keys + (hasSpread ? [spread] : [])).reader(from: Shadow())
    let css = Scalar<[Shadow]>(
      expected: "a shadow", mayHoldHash: true, schema: { _ in Schema.type("string") },
      parse: {
        text in
        text == "none" ? [] : try text.commaSeparated.map { try shadow(css: $0, hasSpread: hasSpread) }
      })
    return either(scalar: css.reader, mapping: mapping.map { [$0] }).oneOrMore(like: "[{y: 2, blur: 4}]").map {
      let shadows = Array($0.joined())
      guard shadows.count <= 32 else { throw RiffleError.input("there are over 32 shadows", remedy: "use fewer") }
      return shadows
    }
  }

  /// As in `0 12px 32px #0004`.
  private static func shadow(css text: String, hasSpread: Bool) throws -> Shadow {
    let parts = try Shorthand(text.words, lengths: 2...(hasSpread ? 4 : 3), example: "{y: 12, blur: 32, color: black}")
    let lengths = parts.lengths + ["0", "0"]
    return Shadow(
      x: try Scalar.offset.parse(lengths[0]), y: try Scalar.offset.parse(lengths[1]),
      blur: try Scalar.size.parse(lengths[2]), spread: try Scalar.offset.parse(lengths[3]),
      color: parts.color ?? Shadow().color)
  }
}

/// Some lengths and at most one colour, as CSS writes a border or a shadow.
private struct Shorthand {
  var lengths: [String]
  var color: Color?

  init(_ words: [String], lengths count: ClosedRange<Int>, example: String) throws {
    lengths = words.filter { Quantity($0) != nil }
    let others = words.filter { Quantity($0) == nil }
    guard !words.isEmpty, count.contains(lengths.count), others.count <= 1 else {
      throw Mismatch(
        expected: "lengths and a colour", remedy: "write it as \(example); lines are solid, and shadows outside")
    }
    color = try others.first.map(Scalar.color.parse)
  }
}
