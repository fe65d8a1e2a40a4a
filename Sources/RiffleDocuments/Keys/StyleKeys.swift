import RiffleCore
import RiffleSyntax
import RiffleViews

/// The scene key of each style property.
enum StyleKeys {
  static func keys(where isWanted: (any PropertyDeclaration) -> Bool) -> [Key<Style>] {
    Style.properties.filter(isWanted).map { structured[$0.name] ?? key(for: $0) }
  }

  static func keys(in groups: PropertyGroup...) -> [Key<Style>] { keys { groups.contains($0.group) } }

  private static func key(for property: some PropertyDeclaration) -> Key<Style> {
    key(for: property, reader: property.syntax.reader)
  }

  private static func key<Value>(for property: some PropertyDeclaration<Value>, reader: Reader<Value>) -> Key<Style> {
    Key(property.name, property.summary, reader) { property.set($1, in: &$0) }
  }

  private static func key<Value>(for property: FieldProperty<Value>, list: Reader<Value>) -> Key<Style> {
    key(for: property, reader: .either(scalar: property.syntax.reader, list: list))
  }

  /// The keys that take a list or a mapping as well as their property's own text.
  private static let structured = Dictionary(
    uniqueKeysWithValues: [
      key(for: LayoutProperties.padding, reader: .insets),
      key(for: LayoutProperties.gap, list: Scalar.size.reader.list(count: 1...2, like: "8 or [8, 16]")),
      key(
        for: LayoutProperties.margin,
        list: Margin.side.reader.list(count: 1...4, like: "8 or [8, auto]").map(Margin.init(css:))),
      key(
        for: PaintProperties.background,
        list: Scalar.layers.reader.list(count: 0...16, like: "[red]").map { Array($0.joined()) }),
      key(
        for: PaintProperties.borderRadius,
        list: Scalar.length.reader.list(count: 1...4, like: "8, \"50%\" or [8, 8, 0, 0]").map(Corners.init(css:))),
      key(for: PaintProperties.border, reader: border), key(for: TextProperties.textStroke, reader: border),
      key(for: PaintProperties.shadow, reader: shadows(named: "shadow", hasSpread: true)),
      key(for: TextProperties.textShadow, reader: shadows(named: "textShadow", hasSpread: false)),
      key(for: TextProperties.fontFamily, list: families),
    ].map { ($0.name, $0) })

  private static let families = Scalar.name.reader.list(count: 0...32, like: "[Brand, Inter]").map {
    $0.isEmpty ? "Inter" : $0.joined(separator: ", ")
  }

  private static let border: Reader<Border?> = {
    let keys = KeyTable<Border>(
      "a border",
      [
        Key("width", \.width, .size, "The thickness in points. Default 1."),
        Key("color", \.color, .color, "The colour. Default black."),
      ])
    let forms = Reader.either(scalar: Scalar.border.reader, mapping: keys.reader(from: Border()).map { Optional($0) })
    return .named("border") { forms }
  }()

  private static func shadows(named name: String, hasSpread: Bool) -> Reader<[Shadow]> {
    let spread = Key<Shadow>("spread", \.spread, .offset, "How far the shadow grows on every side.")
    let keys: [Key<Shadow>] = [
      Key("x", \.x, .offset, "The offset to the right, in points."),
      Key("y", \.y, .offset, "The offset down, in points."),
      Key("blur", \.blur, .size, "The blur radius, as in CSS."),
      Key("color", \.color, .color, "The colour. Default 30% black."),
    ]
    let mapping = KeyTable("a shadow", keys + (hasSpread ? [spread] : [])).reader(from: Shadow())
    let forms = Reader.either(scalar: Scalar.shadows(hasSpread: hasSpread).reader, mapping: mapping.map { [$0] })
      .oneOrMore(like: "[{y: 2, blur: 4}]").map { try Array($0.joined()).withinLimit() }
    return .named(name) { forms }
  }
}

extension Reader<Insets> {
  static let insets = either(
    scalar: Scalar.insets.reader,
    list: Scalar.size.reader.list(count: 1...4, like: "8 or [8, 16]").map(Insets.init(css:)))
}

extension Reader<Point> {
  static let point = Scalar.offset.several(2...2, like: "[x, y]").map { Point(x: $0[0], y: $0[1]) }
}
