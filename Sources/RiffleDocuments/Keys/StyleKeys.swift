import RiffleCore
import RiffleSyntax
import RiffleSystem
import RiffleViews

/// The scene key of each style property.
struct StyleKeys: Sendable {
  static let all = StyleKeys(Style.properties)
  /// Tables of these come first, so that a scene which needs no others starts sooner.
  static let common = StyleKeys(Style.commonProperties)

  let byName: [String: Key<Style>]
  private let properties: [any PropertyDeclaration]

  private init(_ properties: [any PropertyDeclaration]) {
    self.properties = properties
    byName = Dictionary(properties.map { ($0.name, Self.structured[$0.name] ?? Self.key(for: $0)) }) { $1 }
  }

  /// Enough to know every key of a view.
  static func covering(_ view: Node) -> StyleKeys { ViewKeys.table.hasEveryKey(of: view) ? common : all }

  func names(in groups: PropertyGroup...) -> [String] {
    properties.filter { groups.contains($0.group) }.map { $0.name }
  }

  func keys(where isWanted: (any PropertyDeclaration) -> Bool) -> [Key<Style>] {
    properties.filter(isWanted).compactMap { byName[$0.name] }
  }

  func keys(in groups: PropertyGroup...) -> [Key<Style>] { keys { groups.contains($0.group) } }

  private static func key(for property: some PropertyDeclaration) -> Key<Style> {
    Key(property.name, property.summary, text(of: property)) { $0.apply($1) }
  }

  /// Reads a property's own text.
  private static func text(of property: some PropertyDeclaration) -> Reader<Declaration> {
    let syntax = property.syntax
    return Reader(schema: syntax.reader.schema) { node, compiler in
      guard let written = node.text, written.mentionsURL else {
        let scalar = Scalar<Declaration>(
          expected: syntax.expected, use: syntax.use, mayHoldHash: syntax.mayHoldHash, schema: syntax.schema
        ) { try property.declaration(css: $0) }
        return try scalar.reader.read(node, compiler)
      }
      let (context, allowed) = (compiler.cssContext(mayNameFiles: true, at: node.location), written.urlCount)
      // A `data:` URI is far longer than a setting may be.
      let scalar = Scalar<Declaration>(
        expected: syntax.expected, use: written.contains("data:image/svg+xml") ? .xml : .text,
        mayHoldHash: syntax.mayHoldHash, schema: syntax.schema
      ) { text in
        // Only the scene may say `url(`, so a cell that is meant as a colour cannot name a file.
        var own = context
        if text.urlCount > allowed { own.resolveURL = nil }
        return try own.run { try property.declaration(css: text.trimmed) }
      }
      return try scalar.reader.read(node, compiler)
    }
  }

  /// A key whose value may also be a list or a mapping, which `reader` reads.
  ///
  /// A list with a relative value in it is joined by `separator` and read as text, which can wait for the view's place.
  private static func key<Value>(for property: FieldProperty<Value>, reader: Reader<Value>, separator: String = " ")
    -> Key<Style>
  {
    let (text, other) = (text(of: property), reader.map { property.declaration(of: $0) })
    let forms = Reader<Declaration>(schema: reader.schema) { node, compiler in
      if node.text != nil { return try text.read(node, compiler) }
      let items = node.items?.compactMap(\.text) ?? []
      guard items.count == node.items?.count, property.name != "fontFamily", items.contains(where: \.mayBeRelative)
      else { return try other.read(node, compiler) }
      return try text.read(Node(.scalar(items.joined(separator: separator)), at: node.location), compiler)
    }
    return Key(property.name, property.summary, forms) { $0.apply($1) }
  }

  private static func key<Value>(for property: FieldProperty<Value>, list: Reader<Value>, separator: String = " ")
    -> Key<Style>
  {
    key(for: property, reader: .either(scalar: property.syntax.reader, list: list), separator: separator)
  }

  /// The keys that take a list or a mapping as well as their property's own text.
  private static let structured = Dictionary(
    uniqueKeysWithValues: [
      key(for: LayoutProperties.padding, list: Scalar.length.reader.list(count: 1...4, like: "8 or [8, 16]")),
      key(for: LayoutProperties.gap, list: Scalar.length.reader.list(count: 1...2, like: "8 or [8, 16]")),
      key(for: LayoutProperties.margin, list: Scalar.inset.reader.list(count: 1...4, like: "8 or [8, auto]")),
      key(
        for: LayerProperties.background,
        list: Scalar.layers.reader.list(count: 0...16, like: "[red]").map { Array($0.joined()) }, separator: ", "),
      key(
        for: PaintProperties.borderRadius,
        list: Scalar.length.reader.list(count: 1...4, like: "8, \"50%\" or [8, 8, 0, 0]").map(Corners.init(css:))),
      key(for: BorderProperties.border, reader: border.map { $0.map(BorderProperties.side) }),
      key(for: TextProperties.textStroke, reader: border),
      key(for: PaintProperties.shadow, reader: shadows(named: "shadow", hasSpread: true), separator: ", "),
      key(for: TextProperties.textShadow, reader: shadows(named: "textShadow", hasSpread: false), separator: ", "),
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
    let inset = Key<Shadow>("inset", \.isInset, .flag, "Whether the shadow falls inside the box.")
    let mapping = KeyTable("a shadow", keys + (hasSpread ? [spread, inset] : [])).reader(from: Shadow())
    let forms = Reader.either(scalar: Scalar.shadows(hasSpread: hasSpread).reader, mapping: mapping.map { [$0] })
      .oneOrMore(like: "[{y: 2, blur: 4}]").map { try Array($0.joined()).withinLimit() }
    return .named(name) { forms }
  }
}

extension Compiler {
  /// The context for a value, in which a `url()` is relative to the file that holds it if `mayNameFiles`.
  func cssContext(mayNameFiles: Bool, at location: FileLocation? = nil) -> CSSContext {
    var context = CSSContext.current
    guard mayNameFiles else { return context }
    let base = location.map { folder(of: $0) } ?? folder
    context.resolveURL = { Path.isRemote($0) || Path.isDataURI($0) ? $0 : Path.join(base, $0) }
    return context
  }
}

extension String {
  var mentionsURL: Bool { utf8.contains(UInt8(ascii: "(")) && urlCount > 0 }

  fileprivate var urlCount: Int {
    let bytes = Array(utf8)
    return bytes.indices.dropFirst(3).count { index in
      bytes[index] == UInt8(ascii: "(") && bytes[index - 3..<index].map { $0 | 0x20 }.elementsEqual("url".utf8)
    }
  }

  fileprivate var mayBeRelative: Bool {
    let text = lowercased()
    return ["em", "vw", "vh", "vmin", "vmax", "currentcolor", "url("].contains { text.contains($0) }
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
