import RiffleCore
import RiffleMotion
import RiffleScene
import RiffleSyntax
import RiffleViews

/// The top-level keys. They are in tables by when they are read, since each stage needs the one before.
enum SceneKeys {
  enum Arrange: String, CaseIterable {
    case single, stack, grid
  }

  /// What must be known before the data is read.
  struct Setup: Sendable {
    var arrange = Arrange.single
    var dataPath: String?
  }

  /// What the cards of one output share.
  struct Shared: Sendable {
    var scene = Scene(size: .zero)
    var stack = StackOptions()
    var grid = GridOptions()
  }

  static let setup: [Key<Setup>] = [
    Key("version", "The version of the scene format.", version) { _, _ in },
    Key("vars", "Defaults for {{placeholders}}.", variables) { _, _ in },
    Key("data", \.dataPath, data, "A CSV, TSV, JSON, JSON Lines or YAML file of rows, or the rows themselves."),
    Key(
      "arrange", \.arrange, Scalar<Arrange>.choice.reader.withoutRows(because: "it decides what the rows are for"),
      "`single` makes one output for each row; `stack` and `grid` make one whose cards are the rows."),
  ]

  static let shared: [Key<Shared>] = [
    Key(
      "canvas", "The size of the output, and a view that lies under the cards.",
      ViewKeys.reader(canvas, slotKeys: ["width", "height"])
    ) { shared, draft in
      shared.scene.size = draft?.canvasSize ?? .zero
      shared.scene.canvas = draft?.finished ?? View()
      shared.scene.location = draft?.view.location
    },
    Key("fonts", \.scene.fonts, fonts, "Font files, or folders of them."),
    Key("stack", \.stack, ArrangementKeys.stack.reader(from: StackOptions()), "How a stack looks."),
    Key("grid", \.grid, ArrangementKeys.grid.reader(from: GridOptions()), "How a grid looks."),
    Key("timeline", \.scene.timeline, Reader<Step>.step.list(like: "[flip, {wait: 1}]"), "Steps, one after another."),
    Key("showTouches", \.scene.showTouches, .flag, "Whether a marker shows the finger in drags and taps."),
  ]

  static let name = Key<String>("name", \.self, .text, "The name of each row's output. Default 0001, 0002, ...")
  static let card = Key<Card>("card", \.self, CardKeys.reader, "The card that each row fills in.")
  static let copies = Key<Int>("copies", \.self, copyCount, "How many times each row is repeated; 0 leaves it out.")

  /// Every key, for its name and its schema.
  static let all = KeyTable<Void>(
    "the scene", required: ["canvas"],
    hints: Dictionary(
      ["width", "height", "background"].map { ($0, "put it under `canvas` or `card`") }
        + ["content", "footer", "overlays", "back"].map { ($0, "indent it under `card`") }
    ) { $1 },
    shared.map(\.unread) + [card.unread] + setup.map(\.unread) + [name.unread, copies.unread])

  /// Whether a key is there for editors, or to hold YAML anchors.
  static func isIgnored(_ key: String) -> Bool { key == "$schema" || key.hasPrefix("x-") }

  private static let canvas: KeyTable<ViewDraft> = {
    let size: [Key<ViewDraft>] = [
      Key("width", \.canvasSize.width, .extent, "The width in points."),
      Key("height", \.canvasSize.height, .extent, "The height in points."),
    ]
    let names = ViewKeys.placement.map(\.name) + ["if"]
    let hints = ViewKeys.hints.merging(names.map { ($0, "the canvas is always the whole output, so remove it") }) { $1 }
    return KeyTable(
      "the canvas", required: ["width", "height"], hints: hints, ViewKeys.common.filter { $0.name != "if" } + size)
  }()

  private static let fonts = Scalar.path.reader.oneOrMore(upTo: 1000, like: "[fonts/Brand.ttf]").map {
    $0.filter { !$0.isEmpty }
  }

  private static let copyCount = Scalar.whole(0...1_000_000_000)

  private static let version = Scalar<Void>(expected: "a version", schema: { _ in .object(["const": 1]) }) { text in
    guard Double(decimal: text) != 1 else { return }
    throw Mismatch(expected: "to be 1", remedy: "a later version of the format needs a newer Riffle")
  }.reader.withoutRows(because: "it is read first")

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

extension Key {
  /// The key's name and schema, for a table that only checks names.
  fileprivate var unread: Key<Void> {
    Key<Void>(name: name, summary: summary, schema: schema) { _, _ in Edit(isConstant: true) { _, _ in } }
  }
}
