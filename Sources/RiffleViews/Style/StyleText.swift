import RiffleCore
import RiffleSyntax

/// CSS declarations as they are written in a `style` attribute.
package enum StyleText {
  /// Each name and its value, in order.
  package static func declarations(in text: String) throws -> [(name: String, value: String)] {
    try statements(in: text).filter { !$0.isEmpty }.map { statement in
      guard let colon = statement.firstIndex(of: ":"), !statement[..<colon].contains("{") else {
        throw RiffleError.input(
          "\(statement.quoted) is not a CSS declaration",
          remedy: "write a style as \"margin-top: 8px; color: teal\", with no selectors or braces")
      }
      return (statement[..<colon].trimmed, statement[colon...].dropFirst().trimmed)
    }
  }

  /// The property that a name stands for, in CSS's spelling or in camel case.
  package static func property(named written: String) throws -> any PropertyDeclaration {
    if let property = byName[written] { return property }
    let name = camelCase(written)
    let unprefixed = ["Webkit", "webkit", "Moz"].first(where: name.hasPrefix).map { name.dropFirst($0.count) }
    let plain = unprefixed.map { $0.prefix(1).lowercased() + $0.dropFirst() } ?? name
    if let property = byName[name] ?? byName[plain] { return property }
    let remedy =
      UnsupportedCSS.remedy(for: plain) ?? plain.nearest(in: byName.keys).map { "did you mean \($0.quoted)?" }
      ?? "remove it; `riffle schema` lists the properties"
    throw RiffleError.input("Riffle cannot draw the property \(written.quoted)", remedy: remedy)
  }

  /// The value to read, or nil if the declaration changes nothing.
  package static func value(_ text: String, of property: any PropertyDeclaration) -> String? {
    let value = text.hasSuffix("!important") ? text.dropLast(10).trimmed : text
    return property.group == .text && value.isKeyword("inherit") ? nil : value
  }

  /// Reads one declaration that holds no placeholders.
  package static func declaration(_ name: String, _ text: String) throws -> Declaration? {
    let property = try property(named: name)
    do {
      return try value(text, of: property).map { try property.declaration(css: $0) }
    } catch let mismatch as Mismatch {
      throw mismatch.error(for: name, text: text)
    }
  }

  private static let byName = Dictionary(Style.properties.map { ($0.name, $0) }) { first, _ in first }

  private static func camelCase(_ name: String) -> String {
    guard name.contains("-"), !name.hasPrefix("--") else { return name }
    let parts = name.lowercased().split(separator: "-", omittingEmptySubsequences: false)
    return String(parts[0]) + parts.dropFirst().map { $0.prefix(1).uppercased() + $0.dropFirst() }.joined()
  }

  /// Splits at each semicolon that is outside brackets, quotes and comments.
  private static func statements(in text: String) -> [String] {
    var (statements, depth, quote) = ([[UInt8]()], 0, UInt8?.none)
    var rest = Array(text.utf8)[...]
    while let byte = rest.popFirst() {
      if quote != nil {
        if byte == quote { quote = nil }
      } else if depth == 0, byte == UInt8(ascii: "/"), rest.first == UInt8(ascii: "*") {
        rest.removeFirst()
        while !rest.isEmpty, !rest.starts(with: "*/".utf8) { rest.removeFirst() }
        rest = rest.dropFirst(2)
        continue
      } else if depth == 0, byte == UInt8(ascii: ";") {
        statements.append([])
        continue
      } else {
        depth += "({".utf8.contains(byte) ? 1 : ")}".utf8.contains(byte) ? -1 : 0
        if "\"'".utf8.contains(byte) { quote = byte }
      }
      statements[statements.count - 1].append(byte)
    }
    return statements.map { String(bytes: $0).trimmed }
  }
}

extension Style {
  /// Applies declarations that a program gave. A `url()` in them is a source as it stands.
  package mutating func apply(_ declarations: [(name: String, value: String)], toCard: Bool = false) throws {
    var context = CSSContext()
    context.resolveURL = { $0 }
    for (name, value) in declarations {
      if toCard { try StyleText.property(named: name).checkAppliesToCards() }
      if let declaration = try context.run({ try StyleText.declaration(name, value) }) { apply(declaration) }
    }
  }
}

extension PropertyDeclaration {
  package func checkAppliesToCards() throws {
    guard !appliesToCards else { return }
    throw RiffleError.input(
      "the style of a card cannot have \(name)",
      remedy: name == "width" || name == "height"
        ? "give the card a `\(name)` key" : "the card is not a view, so put it under `content`")
  }
}

extension ViewConvertible {
  /// Applies CSS declarations, as in `"margin-top: 2rem; border-left: 4px solid teal"`.
  ///
  /// From the first value that depends on the view's surroundings (`em`, `vw`, `in`, `currentColor`), the declarations
  /// are applied just before layout, so they then beat a later modifier for the same property.
  public func style(_ css: String) throws -> View {
    var view = view
    try view.style.apply(StyleText.declarations(in: css))
    return view
  }
}
