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
    var data = DataOptions()
  }

  /// What the cards of one output share.
  struct Shared: Sendable {
    var scene = Scene(size: .zero)
    var stack = StackOptions()
    var grid = GridOptions()
  }

  static let setup = TemplateKeys.setup + ownSetup

  private static let ownSetup: [Key<Setup>] = [
    Key("version", "The version of the scene format.", version) { _, _ in },
    Key(
      "arrange", \.arrange, Scalar<Arrange>.choice.reader.withoutRows(because: "it decides what the rows are for"),
      "`single` makes one output for each row; `stack` and `grid` make one whose cards are the rows."),
  ]

  static let shared: [Key<Shared>] = [
    Key(
      "canvas", "The size of the output, and a view that lies under the cards. A card with a size needs none.",
      ViewKeys.reader(canvas, slotKeys: ["width", "height"])
    ) { shared, draft in
      shared.scene.size = draft?.canvasSize ?? .zero
      shared.scene.canvas = draft?.finished ?? View()
      shared.scene.location = draft?.view.location
    },
    FontKeys.fonts.within(\.scene),
    Key("stack", \.stack, ArrangementKeys.stack.reader(from: StackOptions()), "How a stack looks."),
    Key("grid", \.grid, ArrangementKeys.grid.reader(from: GridOptions()), "How a grid looks."),
    Key("timeline", \.scene.timeline, Reader<Step>.step.list(like: "[flip, {wait: 1}]"), "Steps, one after another."),
    Key("dpi", optional: \.scene.dpi, .number(1...100_000), "The points in an inch. Default 96."),
    Key("pages", \.scene.printing.pages, PrintKeys.pages, "Ways to put the cards on pages, by name."),
    Key("showTouches", \.scene.showTouches, .flag, "Whether a marker shows the finger in drags and taps."),
  ]

  static let name = Key<String>("name", \.self, .text, "The name of each row's output. Default 0001, 0002, ...")
  static let card = Key<Card>("card", \.self, CardKeys.reader, "The card that each row fills in.")
  static let copies = Key<Int>("copies", \.self, copyCount, "How many times each row is repeated; 0 leaves it out.")

  /// Every key, for its name and its schema.
  static let all = KeyTable<Void>(
    "the scene",
    hints: Dictionary(
      ["width", "height", "background"].map { ($0, "put it under `canvas` or `card`") }
        + ["content", "footer", "overlays", "back"].map { ($0, "indent it under `card`") }
    ) { $1 },
    shared.map(\.unread) + [card.unread] + setup.map(\.unread) + [
      name.unread, copies.unread, TemplateKeys.folder.unread,
    ])

  /// Whether a key is there for editors, or to hold YAML anchors.
  static func isIgnored(_ key: String) -> Bool { key == "$schema" || key.hasPrefix("x-") }

  private static let canvas = makeCanvas(.common).falling(backTo: { fullCanvas })
  private static let fullCanvas = makeCanvas(.all)

  private static func makeCanvas(_ style: StyleKeys) -> KeyTable<ViewDraft> {
    let size: [Key<ViewDraft>] = [
      Key("width", \.canvasSize.width, .extent, "The width in points."),
      Key("height", \.canvasSize.height, .extent, "The height in points."),
    ]
    let names = style.names(in: .placement) + TemplateKeys.conditional
    let hints = ViewKeys.hints.merging(names.map { ($0, "the canvas is always the whole output, so remove it") }) { $1 }
    return KeyTable(
      "the canvas", required: ["width", "height"], hints: hints,
      ViewKeys.unplaced(style).filter { !TemplateKeys.conditional.contains($0.name) } + size)
  }

  private static let copyCount = Scalar.whole(0...1_000_000_000)

  private static let version = Scalar<Void>(expected: "a version", schema: { _ in .object(["const": 1]) }) { text in
    guard Double(decimal: text) != 1 else { return }
    throw Mismatch(expected: "to be 1", remedy: "a later version of the format needs a newer Riffle")
  }.reader.withoutRows(because: "it is read first")
}

extension Key {
  /// The key's name and schema, for a table that only checks names.
  fileprivate var unread: Key<Void> { .readElsewhere(name, summary, schema) }
}
