import RiffleCore
import RiffleMotion
import RiffleScene

/// A scene file with every key read and checked. Only the rows' values are still to be put in.
struct Blueprint: Sendable {
  let limits: Limits
  let arrange: SceneKeys.Arrange
  let table: Table?
  let hasTimeline: Bool
  let placeholders: [String]
  let warnings: [Diagnostic]
  let name: Resolved<String>?
  let copies: Resolved<Int>
  private let stage: Resolved<SceneKeys.Stage>
  private let card: Resolved<Card>
  private let addedRows: [Row]
  let expansion: Expansion

  init(_ input: SceneInput, files: any FileSource, limits: Limits) throws {
    let file = try SceneFile(path: input.path, files: files, limits: limits)
    guard let members = file.root.members?.filter({ !SceneKeys.isIgnored($0.key) }) else {
      throw RiffleError.input(
        "a scene is a mapping, not \(file.root.shown)", remedy: "give it keys such as `canvas` and `card`",
        at: file.root.location)
    }
    let root = Node(.mapping(members), at: file.root.location)
    let compiler = Compiler(
      path: input.path, bindings: Bindings(root: root, overrides: input.overrides), limits: limits)
    for diagnostic in file.diagnostics { compiler.report(diagnostic) }
    _ = compiler.attempt(at: root.location) { try SceneKeys.all.edits(in: root, by: compiler) }

    let keys = SceneKeys.setup.filter { $0.name != "data" || input.dataPath == nil }
    let setup = compiler.read(keys, of: root, from: SceneKeys.Setup()).constant ?? SceneKeys.Setup()
    table = try compiler.loadTable(path: input.dataPath ?? setup.dataPath, inline: root["data"], files: files)

    if setup.arrange != .single { compiler.reach = .noRows(because: "all the cards of a \(setup.arrange) share it") }
    stage = compiler.read(SceneKeys.stage, of: root, from: SceneKeys.Stage())
    name = root["name"] == nil ? nil : compiler.read([SceneKeys.name], of: root, from: "")
    compiler.reach = .rows
    copies = compiler.read([SceneKeys.copies], of: root, from: 1)
    compiler.prepareForCard()
    card = compiler.read([SceneKeys.card], of: root, from: Card())
    compiler.checkAddedCards(at: root["timeline"]?.location)
    compiler.warnOfUnused(in: root, arrange: setup.arrange, overrides: input.overrides)
    try compiler.finish()

    (self.limits, arrange, addedRows) = (limits, setup.arrange, compiler.addedRows)
    (placeholders, warnings) = (compiler.bindings.used.names, compiler.diagnostics)
    expansion = compiler.expansion
    hasTimeline = root["timeline"]?.items?.isEmpty == false
    for row in addedRows { _ = try card(for: row) }
  }

  /// The scene whose cards are `cards`, and whose other values come from `row`.
  func scene(for row: Row, cards: CardList) throws -> Scene {
    let stage = try stage.value(checking: row)
    var scene = stage.scene
    switch arrange {
    case .single: scene.arrangement = .single
    case .stack: scene.arrangement = .stack(stage.stack)
    case .grid: scene.arrangement = .grid(stage.grid)
    }
    (scene.cards, scene.addedCards, scene.row) = (cards, try addedRows.map(card(for:)), row.number)
    return scene
  }

  func card(for row: Row) throws -> Card {
    try expansion.check([row])
    var made = try card.value(checking: row)
    made.row = row.number
    return made
  }
}

extension Resolved {
  /// The value for a row, or an error that names the row.
  func value(checking row: Row) throws -> Value {
    do {
      try row.check()
      return try value(for: row)
    } catch {
      throw RiffleError(error).placed(at: row.location, row: row.number)
    }
  }
}

extension Compiler {
  /// Applies those of `keys` that the scene has. One with a fault is left out, and `finish` will throw.
  fileprivate func read<Target>(_ keys: [Key<Target>], of root: Node, from start: Target) -> Resolved<Target> {
    let edits = keys.compactMap { entry -> Edit<Target>? in
      guard let node = root[entry.name] else { return nil }
      key = entry.name
      return attempt(at: node.location) { try entry.compile(node, self) }
    }
    return attempt(at: root.location) { try .editing(start, with: edits) } ?? .constant(start)
  }

  fileprivate func loadTable(path: String?, inline node: Node?, files: any FileSource) throws -> Table? {
    let (names, limits) = (bindings.names, limits)
    var table: Table?
    do {
      if let path {
        table = try Table(at: FileLocation(file: path), limits: limits) {
          try DataFormat.open(path, files: files, names: names, limits: limits)
        }
      } else if let node, let items = node.items {
        table = try Table(at: node.location, limits: limits) { NodeRows(items, path: node.location.file, names: names) }
      }
    } catch let error as RiffleError where error.kind == .input {
      let place = node?.text == nil ? nil : node?.location
      for diagnostic in error.placed(at: place).diagnostics { report(diagnostic) }
    }
    for remark in table?.remarks ?? [] { report(remark) }
    bindings.columns = table?.columns ?? ColumnList()
    if table == nil, path != nil || node != nil {
      // The data's fault is on record. Supposing that it has every column lets the scene's own faults be found too.
      for key in names.slots.keys { bindings.columns.add(key, key: key, isUsed: true) }
    }
    return table
  }

  /// The card also sees the columns of the rows that the timeline adds, and has its own count of views.
  fileprivate func prepareForCard() {
    for name in addedColumns.names { bindings.columns.add(name, key: ColumnNames.key(for: name), isUsed: true) }
    viewCount = 0
  }

  /// Added cards are all held at once, so together they may have the views of ten cards at the limit.
  fileprivate func checkAddedCards(at location: FileLocation?) {
    _ = attempt(at: location) {
      try limits.check(.rows, addedRows.count, of: "what the timeline adds")
      try expansion.check(addedRows)
      try limits.check(.views, addedRows.count * viewCount / 10, of: "a tenth of the views that the timeline adds")
    }
  }

  fileprivate func warnOfUnused(in root: Node, arrange: SceneKeys.Arrange, overrides: [String: String]) {
    for member in root.members ?? [] where ["stack", "grid"].contains(member.key) && member.key != arrange.rawValue {
      warn("\(member.key) does nothing here", remedy: "add `arrange: \(member.key)`, or remove it", at: member.location)
    }
    for name in overrides.keys.sorted() where !bindings.used.keys.contains(ColumnNames.key(for: name)) {
      let names = bindings.used.names
      let remedy = names.isEmpty ? "the scene has no placeholders, so remove it" : name.suggestion(from: names)
      warn("no placeholder uses --set \(name.quoted)", remedy: remedy, at: FileLocation(file: root.location.file))
    }
  }
}
