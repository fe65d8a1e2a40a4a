import RiffleCore
import RiffleSyntax
import RiffleViews

/// The keys that give many properties at once. They come first in a table, so a view's own keys beat them.
enum CSSKeys {
  static func keys(forCard: Bool) -> [Key<Style>] { [tailwind(forCard: forCard), style(forCard: forCard)] }

  private static func tailwind(forCard: Bool) -> Key<Style> {
    let schema: SchemaMaker = { _ in Schema.type("string") }
    let reader = Reader<Tailwind>(schema: schema) { node, compiler in
      let context = compiler.cssContext(mayNameFiles: node.text?.mentionsURL == true)
      let classes = Scalar<Tailwind>(expected: "classes", mayHoldHash: true, schema: schema) { list in
        try context.run { try Tailwind(list, forCard: forCard) }
      }
      return try classes.reader.read(node, compiler)
    }
    return Key("tw", "Tailwind 4's classes, with its default theme.", reader) { $1.apply(to: &$0) }
  }

  /// The declarations are told apart before placeholders are filled in, so a cell can only ever be a value.
  private static func style(forCard: Bool) -> Key<Style> {
    let schema: SchemaMaker = { _ in .object(["type": ["string", "object"], "additionalProperties": Schema.anyScalar]) }
    return Key(name: "style", summary: "CSS declarations, as text or as a mapping.", schema: schema) {
      node, compiler in
      let edits = try compiler.each(members(of: node, by: compiler), at: \.location) { member -> Edit<Style>? in
        let property = try StyleText.property(named: member.key)
        if forCard { try property.checkAppliesToCards() }
        var value = member.value
        if let text = value.text {
          guard let kept = StyleText.value(text, of: property) else { return nil }
          value = Node(.scalar(kept), at: value.location, isCutByComment: value.isCutByComment)
        }
        return try compiler.reading(member.key) { try StyleKeys.all.byName[property.name]?.compile(value, compiler) }
      }.compactMap { $0 }
      return Edit(isConstant: edits.allSatisfy(\.isConstant)) { style, row in
        for edit in edits { try edit.apply(&style, row) }
      }
    }
  }

  private static func members(of node: Node, by compiler: Compiler) throws -> [Node.Member] {
    if let members = node.members { return members }
    guard let text = node.text else {
      throw compiler.wrongKind(node, expected: "text or a mapping", remedy: "write it as \"margin-top: 8px\"")
    }
    compiler.warnIfCut(node)
    let declarations = try StyleText.declarations(in: text)
    try compiler.checkDeclarationCount(declarations.count)
    return declarations.map {
      Node.Member(
        key: $0.name, location: node.location,
        value: Node(.scalar($0.value), at: node.location, isCutByComment: node.isCutByComment && $0.value.isEmpty))
    }
  }
}
