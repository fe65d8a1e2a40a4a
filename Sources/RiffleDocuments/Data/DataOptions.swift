import RiffleCore
import RiffleSyntax

/// What a scene's `data` says besides its rows.
struct DataOptions: Sendable {
  var path: String?
  /// Empty for a workbook's first sheet.
  var sheets: [String] = []
  var keepsHiddenRows = false
  var dateOrder: CivilDate.Order?

  /// The rows of a list are read later, as a file's are.
  static let reader = Reader<DataOptions>(
    schema: {
      Schema.anyOf([file.schema($0), Schema.list(of: Schema.type("object"), count: 1...Int.max), keys.schema($0)])
    },
    read: { node, compiler in
      if node.items != nil { return .constant(DataOptions()) }
      if node.text != nil { return try file.read(node, compiler).map { DataOptions(path: $0) } }
      guard node.members?.contains(where: { member in keys.keys.contains { $0.name == member.key } }) == true else {
        throw compiler.wrongKind(
          node, expected: "a path or a list of rows", remedy: "write it as [{name: Ada}], or as {file: cards.xlsx}")
      }
      return try keys.reader(from: DataOptions()).withoutRows(because: "it names the data").read(node, compiler)
    })

  private static let file = Scalar.path.reader.withoutRows(because: "it names the data")

  private static let keys = KeyTable<DataOptions>(
    "data", hints: ["sheet": "use `sheets`, which takes one name too", "path": "use `file`", "folder": "use `file`"],
    [
      Key("file", optional: \.path, file, "A file of rows, a workbook or a folder of Markdown."),
      Key(
        "sheets", \.sheets, Scalar.name.reader.oneOrMore(upTo: 1000, like: "[Creatures, Spells]"),
        "The sheets of a workbook, whose rows follow one another. Default the first."),
      .readElsewhere("where", "An expression. Only the rows for which it is true are the scene's.") { _ in
        Schema.anyScalar
      },
      Key("dates", optional: \.dateOrder, .choice, "Whether the day or the month comes first in 03/04/2026."),
      Key("hidden", \.keepsHiddenRows, .flag, "Whether the rows that a workbook hides are drawn. Default false."),
    ])
}
