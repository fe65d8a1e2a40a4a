import RiffleCore
import RiffleMotion
import RiffleScene
import RiffleSyntax
import RiffleSystem

/// A scene file with every key read and checked. Only the rows' values are still to be put in.
struct CompiledScene: Sendable {
  let limits: Limits
  let arrange: SceneKeys.Arrange
  private(set) var table: Table?
  let hasTimeline: Bool
  let placeholders: [String]
  let warnings: [Diagnostic]
  let name: Resolved<String>?
  let copies: Resolved<Int>
  let rows: RowPlan
  /// Each placeholder's name, the slot of its cell, and what it is where a row has none.
  let fields: [(name: String, slot: Int?, fallback: String?)]
  /// What the cards of one output share.
  private let shared: Resolved<SceneKeys.Shared>
  private let card: Resolved<Card>
  private let addedRows: [DataRow]
  private let isCardOnly: Bool
  private let animatesVariables: Bool
  /// Gives physical units their size.
  private let units: CSSContext
  let expansion: Expansion

  /// Unless it `readsData`, it supposes that the data has every column, and is good only for finding faults.
  init(_ file: SceneFile, input: SceneInput, files: any FileSource, limits: Limits, readsData: Bool = true) throws {
    guard let members = ElementScene.expanding(file.root, for: input).members?.filter({ !SceneKeys.isIgnored($0.key) })
    else {
      throw RiffleError.input(
        "a scene is a mapping, not \(file.root.shown)", remedy: "give it keys such as `canvas` and `card`",
        at: file.root.location)
    }
    let root = Node(.mapping(members), at: file.root.location)
    let compiler = Compiler(
      path: input.path, bindings: Bindings(root: root, input: input), limits: limits)
    for diagnostic in file.diagnostics { compiler.report(diagnostic) }
    compiler.warnOfIdleSize(in: file.root, input: input)
    _ = compiler.attempt(at: root.location) { try SceneKeys.all.edits(in: root, by: compiler) }

    let setup = compiler.readSetup(of: root, input: input)
    if readsData {
      table = try compiler.loadTable(setup.data, encoding: input.dataEncoding, from: root["data"], files: files)
    } else {
      compiler.supposeEveryColumn()
    }

    let units = CSSContext(dpi: compiler.readDPI(of: root))
    self.units = units
    if setup.arrange != .single { compiler.scope = .noRows(because: "all the cards of a \(setup.arrange) share it") }
    shared = units.run { compiler.read(SceneKeys.shared, of: root, from: SceneKeys.Shared()) }
    name = root["name"] == nil ? nil : compiler.read([SceneKeys.name], of: root, from: "")
    let folder = root["folder"] == nil ? nil : compiler.read([TemplateKeys.folder], of: root, from: "")
    compiler.scope = .rows
    copies = compiler.read([SceneKeys.copies], of: root, from: 1)
    compiler.prepareForCard()
    card = units.run { compiler.read([SceneKeys.card], of: root, from: Card()) }
    isCardOnly = root["canvas"] == nil
    if isCardOnly { compiler.checkCardStandsAlone(in: root, arrange: setup.arrange) }
    compiler.checkAddedCards(at: root["timeline"]?.location)
    rows = RowPlan(input, file: file, table: table, folder: folder, by: compiler)
    compiler.checkColumns(of: table)
    compiler.warnOfUnused(in: root, arrange: setup.arrange, overrides: input.overrides)
    try compiler.finish()

    (self.limits, arrange, addedRows) = (limits, setup.arrange, compiler.addedRows)
    (placeholders, warnings) = (compiler.bindings.used.names, compiler.diagnostics)
    (expansion, animatesVariables) = (compiler.expansion, !compiler.bindings.animatedVariables.isEmpty)
    fields = compiler.bindings.fields
    hasTimeline = root["timeline"]?.items?.isEmpty == false
    for row in addedRows { _ = try card(for: row) }
  }

  /// The scene of one output: a single row's, or a stack or a grid of `rows`. `variables` are the animated ones.
  func scene(of rows: [DataRow], variables: [String: String] = [:]) throws -> Scene {
    var scene: Scene
    if arrange == .single {
      let row = rows[0].with(variables)
      let card = try card(for: row)
      scene = try self.scene(for: row, cards: CardList(count: 1) { _ in card })
    } else {
      let cards = CardList(count: rows.count) { try card(for: rows[$0].with(variables)) }
      scene = try self.scene(for: DataRow().with(variables), cards: cards)
    }
    if animatesVariables { scene.rebuild = { try self.scene(of: rows, variables: $0.mapValues(\.text)) } }
    return scene
  }

  /// The same scene over another version of its data file, or nil if that has other columns or more rows.
  func refilled(from files: any FileSource) throws -> CompiledScene? {
    guard let old = table, var source = old.source else { return nil }
    source.files = files
    var refilled = self
    refilled.table = try Table(source)
    return refilled.table?.columns.keys == old.columns.keys && refilled.table?.count == old.count ? refilled : nil
  }

  /// The scene whose cards are `cards`, and whose other values come from `row`.
  func scene(for row: DataRow, cards: CardList) throws -> Scene {
    let shared = try units.run { try self.shared.value(checking: row) }
    var scene = shared.scene
    switch arrange {
    case .single: scene.arrangement = .single
    case .stack: scene.arrangement = .stack(shared.stack)
    case .grid: scene.arrangement = .grid(shared.grid)
    }
    (scene.cards, scene.row) = (cards, row.number)
    scene.addedCards = try addedRows.map { try card(for: $0.with(row.variables)) }
    if isCardOnly { (scene.size, scene.printing.isCardOnly) = (try cards.card(0).printSize(), true) }
    return scene
  }

  func card(for row: DataRow) throws -> Card {
    try expansion.check([row])
    var made = try units.run { try card.value(checking: row) }
    made.row = row.number
    return made
  }
}

extension DataRow {
  fileprivate func with(_ variables: [String: String]) -> DataRow {
    var row = self
    row.variables = variables
    return row
  }
}

extension Compiler {
  /// The points in an inch, which must be known before any length is read.
  fileprivate func readDPI(of root: Node) -> Double {
    let outer = scope
    scope = .noRows(because: "every length depends on it")
    defer { scope = outer }
    let keys = SceneKeys.shared.filter { $0.name == "dpi" }
    return read(keys, of: root, from: SceneKeys.Shared()).constant?.scene.dpi ?? CSSContext.defaultDPI
  }
}
