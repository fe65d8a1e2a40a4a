import RiffleCore
import RiffleViews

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
      if text.isKeyword("none") { return nil }
      let words = text.words.filter { !$0.isKeyword("solid") }
      let parts = try Shorthand(words, lengths: 0...1, example: "{width: 2, color: red}")
      return Border(width: try parts.lengths.first.map(Scalar.size.parse) ?? 1, color: parts.color ?? .black)
    })
}

extension Reader<[Shadow]> {
  static let shadows = named("shadow") { withSpread }
  static let textShadows = named("textShadow") { withoutSpread }

  private static let withSpread = forms(hasSpread: true)
  private static let withoutSpread = forms(hasSpread: false)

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
      parse: { text in
        text.isKeyword("none") ? [] : try text.commaSeparated.map { try shadow(css: $0, hasSpread: hasSpread) }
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
