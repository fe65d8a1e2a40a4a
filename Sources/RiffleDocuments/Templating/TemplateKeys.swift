import RiffleCore
import RiffleSyntax
import RiffleViews

/// The keys that make a scene a template.
enum TemplateKeys {
  /// The top-level keys that are read before the data.
  static let setup: [Key<SceneKeys.Setup>] = [
    Key("vars", "Defaults for {{placeholders}}, and lists and mappings for expressions.", variables) { _, _ in },
    Key(
      "data", \.data, DataOptions.reader, "A file of rows, a workbook, a folder of Markdown, or the rows themselves."),
    .readElsewhere("include", "Files whose components, symbols, vars, let and fonts the scene takes.") { _ in
      Schema.anyOf([Schema.type("string"), Schema.list(of: Schema.type("string"))])
    },
    Key("let", "Values that are worked out for each row. Each sees those above it.", lets) { _, _ in },
    Key("symbols", "What each piece of `rich` text stands for, in markup.", symbols) { _, _ in },
    Key("components", "Views that `use` puts in by name.", components) { _, _ in },
  ]

  static let folder = Key<String>("folder", \.self, .text, "The subfolder of each row's output, such as 2026/03.")

  static let view: [Key<ViewDraft>] = [
    .qr,
    .readElsewhere("if", "The view is dropped when this is empty, false or 0.", Scalar.condition.reader.schema),
    .readElsewhere("else", "The view in its place when `if` drops it, or `each` has no items.") {
      Reader<View?>.view.schema($0)
    },
    .readElsewhere("each", "Repeats the view for a list, for text split at commas, or a number of times.") { _ in
      Schema.anyOf([Schema.anyScalar, Schema.type("array")])
    },
    .readElsewhere("as", "The name of the item inside `each`.") { _ in Schema.type("string") },
    .readElsewhere("use", "The component that the view starts from.") { _ in Schema.type("string") },
    .readElsewhere("with", "Values for placeholders in this view and its component.") { _ in Schema.type("object") },
  ]

  static let text: [Key<ViewDraft>] = [.rich]

  /// The keys that decide whether a view is there, and how often.
  static let conditional = ["if", "else", "each", "as"]
  /// The keys that are read before a view's own.
  static let structural = conditional + ["use", "with"]

  private static let anyValue: SchemaMaker = { _ in .members([]) }

  private static let variables = definitions(like: "{accent: \"#ec4899\"}", of: anyValue) {
    member, compiler in
    try checkVariable(member.value, by: compiler)
  }

  private static let lets = definitions(like: "{total: \"{{= a + b}}\"}", of: anyValue) {
    member, compiler in
    _ = try compiler.localKey(member.key, at: member.location)
  }

  private static let symbols = definitions(
    like: "{\"{fire}\": '<img src=\"fire.svg\">'}", ignoringCase: false, of: Reader.markup.schema
  ) { member, _ in
    guard member.key.isBlank || member.key.utf8.count > 100 else { return }
    throw RiffleError.input("a symbol needs a name of 1 to 100 bytes", remedy: "use one such as \"{fire}\"")
  }

  private static let components = definitions(
    like: "{chip: {text: \"{{label}}\"}}", ignoringCase: false, of: Reader<View?>.view.schema
  ) { member, compiler in
    guard member.value.members == nil else { return }
    throw compiler.wrongKind(member.value, expected: "a view", remedy: "write it as {text: \"{{label}}\"}")
  }

  /// Checks a mapping from names to definitions. `Bindings` has taken them already, and each is read where it is used.
  private static func definitions(
    like example: String, ignoringCase: Bool = true, of schema: @escaping SchemaMaker,
    check: @escaping @Sendable (Node.Member, Compiler) throws -> Void
  ) -> Reader<Void> {
    Reader(
      schema: { .object(["type": "object", "additionalProperties": schema($0)]) },
      read: { node, compiler in
        guard let members = node.members else {
          throw compiler.wrongKind(node, expected: "a mapping", remedy: "write it as \(example)")
        }
        var keys: Set<String> = []
        _ = try compiler.each(members, at: \.location) { member in
          guard !ignoringCase || keys.insert(ColumnNames.key(for: member.key)).inserted else {
            throw RiffleError.input(
              "\(member.key.quoted) is in \(compiler.key) twice", remedy: "keep one; case makes no difference")
          }
          try compiler.reading(member.key) { try check(member, compiler) }
        }
        return .constant(())
      })
  }

  private static func checkVariable(_ value: Node, by compiler: Compiler) throws {
    if value.isNull, value.isCutByComment {
      throw compiler.wrongKind(value, expected: "text", remedy: Node.commentRemedy)
    }
    for inner in value.items ?? value.members?.map(\.value) ?? [] { try checkVariable(inner, by: compiler) }
    guard let text = value.text else { return }
    compiler.warnIfCut(value)
    guard text.contains("{{"), text.contains("}}") else { return }
    compiler.report(
      Diagnostic(
        .note, "a value under vars stays text, so the braces in \(compiler.key.quoted) are not filled in",
        remedy: "move it under `let`", at: value.location))
  }
}
