import RiffleCore
import RiffleSystem

// The stages of reading a whole scene, which `CompiledScene` runs in order.
extension Compiler {
  /// Applies those of `keys` that the scene has. One with a fault is left out, and `finish` will throw.
  func read<Target>(_ keys: [Key<Target>], of root: Node, from start: Target) -> Resolved<Target> {
    staged {
      let edits = keys.compactMap { entry -> Edit<Target>? in
        guard let node = root[entry.name] else { return nil }
        return attempt(at: node.location) { try reading(entry.name) { try entry.compile(node, self) } }
      }
      return attempt(at: root.location) { try .editing(start, with: edits) } ?? .constant(start)
    }
  }

  /// Reads the keys that come before the data. A file that `input` names takes the place of the scene's own.
  func readSetup(of root: Node, input: SceneInput) -> SceneKeys.Setup {
    var members = root.members ?? []
    if input.dataPath != nil, let index = members.firstIndex(where: { $0.key == "data" }) {
      members[index].value = members[index].value.without(["file"])
      if members[index].value.members?.isEmpty == true { members.remove(at: index) }
    }
    let read = read(SceneKeys.setup, of: Node(.mapping(members), at: root.location), from: SceneKeys.Setup())
    var setup = attempt(at: root.location) { try read.value(for: DataRow()) } ?? SceneKeys.Setup()
    setup.data.path = input.dataPath ?? setup.data.path
    return setup
  }

  /// `node` is the scene's `data`.
  func loadTable(_ options: DataOptions, encoding: String?, from node: Node?, files: any FileSource) throws -> Table? {
    var table: Table?
    template.dateOrder = options.dateOrder
    do {
      table = try self.table(options, encoding: encoding, from: node, files: files)
      // Which columns `column()` may want is known only now, and rows hold only the columns that the scene names.
      let wanted = (table?.columns.names ?? []).filter { name in
        bindings.columnPrefixes.contains(where: ColumnNames.key(for: name).hasPrefix)
      }
      for name in wanted { bindings.names.add(name, isRequired: false, isStructured: true) }
      if !wanted.isEmpty { table = try self.table(options, encoding: encoding, from: node, files: files) }
      bindings.columns = table?.columns ?? ColumnList()
      if let whole = table, let condition = node?["where"] {
        guard let text = condition.text else {
          throw reading("where") { wrongKind(condition, expected: "an expression", remedy: "put it in quotes") }
        }
        let test = rowCondition(text, named: "where", at: condition.location)
        table = try test.map { try whole.keeping(where: $0, limits: limits) } ?? whole
      }
    } catch let error as RiffleError where error.kind == .input {
      let place = node?.text != nil ? node : node?["file"]
      for diagnostic in error.placed(at: place?.location).diagnostics { report(diagnostic) }
    }
    for remark in table?.remarks ?? [] { report(remark) }
    template.rowCount = table?.count ?? 1
    if table == nil, options.path != nil || node != nil {
      // The data's fault is on record already.
      supposeEveryColumn()
    }
    return table
  }

  /// Lets the scene's own faults be found with no data.
  func supposeEveryColumn() {
    for key in bindings.names.slots.keys { bindings.columns.add(key, key: key, isUsed: true) }
  }

  private func table(_ options: DataOptions, encoding: String?, from node: Node?, files: any FileSource) throws
    -> Table?
  {
    let (names, limits) = (bindings.names, limits)
    if let path = options.path {
      let source = DataSource(
        path: path, files: files, encoding: encoding, names: names, limits: limits, options: options)
      return try Table(source)
    }
    if let node, node.members != nil, node["file"] == nil, !diagnostics.contains(where: { $0.severity == .error }) {
      throw RiffleError.input(
        "data has no file", remedy: "add `file`, or give one with \(option: "data")", at: node.location)
    }
    guard let node, let items = node.items else { return nil }
    return try Table(at: node.location, limits: limits) { NodeRows(items, path: node.location.file, names: names) }
  }

  /// The card also sees the columns of the rows that the timeline adds, and has its own count of views.
  func prepareForCard() {
    for name in addedColumns.names { bindings.columns.add(name, key: ColumnNames.key(for: name), isUsed: true) }
    viewCount = 0
  }

  /// Added cards are all held at once, so together they may have the views of ten cards at the limit.
  func checkAddedCards(at location: FileLocation?) {
    _ = attempt(at: location) {
      try limits.check(.rows, addedRows.count, of: "what the timeline adds")
      try expansion.check(addedRows)
      try limits.check(.views, addedRows.count * viewCount / 10, of: "a tenth of the views that the timeline adds")
    }
  }

  /// Defaults would otherwise hide data that fills nothing. Rows with no columns can only be meant as a count.
  func checkColumns(of table: Table?) {
    let wanted = bindings.usedInRows
    guard let table, !table.columns.keys.isEmpty, !wanted.keys.isEmpty, wanted.keys.isDisjoint(with: table.columns.keys)
    else {
      for note in bindings.nearMisses { report(note) }
      return
    }
    let guesses = bindings.nearMisses.compactMap(\.remedy)
    warn(
      "the scene uses no column of the data, so every row gets the defaults; the columns are \(table.columns.shown)",
      remedy: guesses.isEmpty
        ? "name the columns, in a CSV file's first line, after the placeholders: \(wanted.shown)"
        : guesses.joined(separator: " "),
      at: table.location)
  }

  func warnOfUnused(in root: Node, arrange: SceneKeys.Arrange, overrides: [String: String]) {
    for member in root.members ?? [] where ["stack", "grid"].contains(member.key) && member.key != arrange.rawValue {
      warn("\(member.key) does nothing here", remedy: "add `arrange: \(member.key)`, or remove it", at: member.location)
    }
    if let canvas = root["canvas"] { warnOfIdleLayout(in: canvas, arrange: arrange) }
    for name in overrides.keys.sorted() where !bindings.used.keys.contains(ColumnNames.key(for: name)) {
      let names = bindings.used.names
      let remedy = names.isEmpty ? "the scene has no placeholders, so remove it" : name.suggestion(from: names)
      warn(
        "no placeholder uses \(name.quoted), from \(option: "set")", remedy: remedy,
        at: FileLocation(file: root.location.file))
    }
  }

  /// Cards are not the canvas's children, so on a canvas with no content these keys can only be meant for them.
  private func warnOfIdleLayout(in canvas: Node, arrange: SceneKeys.Arrange) {
    guard ["children", "text", "image", "use", "qr", "svg", "element"].allSatisfy({ canvas[$0] == nil }) else { return }
    let idle = StyleKeys.covering(canvas).names(in: .padding, .flow)
    let remedy =
      arrange == .single
      ? "the card is centred, so give it a `width` and a `height` to leave room around it"
      : "place the cards with the keys under `\(arrange)`, such as `insets`"
    for member in canvas.members ?? [] where idle.contains(member.key) {
      warn("\(member.key) does nothing on a canvas with no children", remedy: remedy, at: member.location)
    }
  }
}
