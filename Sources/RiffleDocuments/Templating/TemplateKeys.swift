import RiffleCore
import RiffleSyntax

/// What a scene's `data` says besides its rows.
struct DataOptions: Sendable {
  var path: String?
}

/// The keys that make a scene a template.
enum TemplateKeys {
  /// The top-level keys that are read before the data.
  static let setup: [Key<SceneKeys.Setup>] = [
    Key("vars", "Defaults for {{placeholders}}.", variables) { _, _ in },
    Key("data", \.data.path, data, "A CSV, TSV, JSON, JSON Lines or YAML file of rows, or the rows themselves."),
  ]

  /// The top-level keys that place an output, besides `name`.
  static let naming: [Key<String>] = []

  static let view: [Key<ViewDraft>] = [
    Key("if", "The view is dropped when this is empty, false or 0.", Scalar.condition.reader) { _, _ in }
  ]

  static let text: [Key<ViewDraft>] = []

  /// The keys that decide whether a view is there, and how often.
  static let conditional = ["if"]

  private static let dataPath = Scalar.path.reader.withoutRows(because: "it names the data")

  /// The rows of a list are read later, as a file's are.
  private static let data = Reader<String?>(
    schema: { Schema.anyOf([dataPath.schema($0), Schema.list(of: Schema.type("object"), count: 1...Int.max)]) },
    read: { node, compiler in
      if node.items != nil { return .constant(nil) }
      guard node.text != nil else {
        throw compiler.wrongKind(node, expected: "a path or a list of rows", remedy: "write it as [{name: Ada}]")
      }
      return try dataPath.read(node, compiler).map { Optional($0) }
    })

  private static let variables = Reader<Void>(
    schema: { _ in
      .object(["type": "object", "additionalProperties": Schema.anyOf([Schema.anyScalar, Schema.type("null")])])
    },
    read: { node, compiler in
      guard let members = node.members else {
        throw compiler.wrongKind(node, expected: "a mapping", remedy: "write it as {accent: \"#ec4899\"}")
      }
      var keys: Set<String> = []
      _ = try compiler.each(members, at: \.location) { member in
        guard keys.insert(ColumnNames.key(for: member.key)).inserted else {
          throw RiffleError.input("\(member.key.quoted) is in vars twice", remedy: "keep one; case makes no difference")
        }
        try compiler.reading(member.key) { try checkVariable(member.value, by: compiler) }
      }
      return .constant(())
    })

  private static func checkVariable(_ value: Node, by compiler: Compiler) throws {
    guard value.text != nil || (value.isNull && !value.isCutByComment) else {
      throw compiler.wrongKind(value, expected: "text", remedy: "write a single value, as in \"8 16\"")
    }
    compiler.warnIfCut(value)
    guard let text = value.text, text.contains("{{"), text.contains("}}") else { return }
    compiler.report(
      Diagnostic(
        .note, "a value under vars stays text, so the braces in \(compiler.key.quoted) are not filled in",
        remedy: "write the placeholder where the value is used, or share it with a YAML anchor", at: value.location))
  }
}

extension SceneKeys.Setup {
  var dataPath: String? { data.path }
}
