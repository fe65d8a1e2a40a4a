import RiffleCore

/// Rows that are mappings, from JSON, JSON Lines, YAML or the scene itself.
final class NodeRows: RowReader {
  /// A value that should be a row, with the faults met in reading it.
  struct Item {
    var node: Node
    var problems: [Diagnostic] = []
    /// Whether it is a whole document, which may be a wrapper round the rows, and not an element of a list.
    var isDocument = false
  }

  private(set) var columns = ColumnList()
  private let names: ColumnNames
  private let origin: DataRow.Origin
  private let scanner: TextScanner?
  private let nextItem: () throws -> Item?
  private var unwrapped: ArraySlice<Node> = []

  init(path: String, names: ColumnNames, scanner: TextScanner?, next: @escaping () throws -> Item?) {
    self.names = names
    self.scanner = scanner
    origin = DataRow.Origin(path: path)
    nextItem = next
  }

  convenience init(_ nodes: [Node], path: String, names: ColumnNames) {
    var rest = nodes[...]
    self.init(path: path, names: names, scanner: nil) { rest.popFirst().map { Item(node: $0) } }
  }

  var remarks: [Diagnostic] { [scanner?.remark].compactMap { $0 } }

  func next() throws -> DataRow? {
    while let item = try unwrapped.popFirst().map({ Item(node: $0) }) ?? nextItem() {
      if item.node.isNull, item.problems.isEmpty { continue }
      guard item.isDocument, item.problems.isEmpty, let rows = wrappedRows(in: item.node) else {
        return row(from: item)
      }
      unwrapped = rows[...]
    }
    return nil
  }

  /// The list in a document such as `{"count": 2, "results": [...]}`, unless the document itself suits the scene.
  private func wrappedRows(in document: Node) -> [Node]? {
    if let items = document.items { return items }
    var lists = (document.members ?? []).compactMap(\.value.items).filter { $0.allSatisfy { $0.members != nil } }
    // An API often sends `"errors": []` beside its results.
    if lists.count > 1 { lists.removeAll(where: \.isEmpty) }
    guard lists.count == 1 else { return nil }
    let probe = NodeRows([], path: origin.path, names: names)
    func matches(_ node: Node) -> Int { probe.row(from: Item(node: node)).cells.count }
    let own = matches(document)
    return own == 0 || lists[0].prefix(1).contains { matches($0) > own } ? lists[0] : nil
  }

  func row(from item: Item) -> DataRow {
    var row = DataRow(origin: origin, line: item.node.location.line)
    row.diagnostics = item.problems
    if let members = item.node.members {
      for member in members { add(member.value, named: member.key, to: &row) }
    } else if item.problems.isEmpty {
      let remedy = "give each row its column names, as in {\"name\": \"Ada\"}"
      row.diagnostics = [Diagnostic(.error, "a row must be a mapping, not \(item.node.shown)", remedy: remedy)]
    }
    return row
  }

  /// Nested values are columns too, as `author.name` and `tags.0`.
  private func add(_ value: Node, named name: String, to row: inout DataRow) {
    let key = ColumnNames.key(for: name)
    let slot = names.slots[key]
    if slot != nil || value.members == nil { columns.add(name, key: key, isUsed: slot != nil) }
    if let slot { store(value, named: name, in: slot, of: &row) }
    // Joining a huge key to each of many inner ones would take quadratic time.
    guard name.utf8.count < 1000 else { return }
    for member in value.members ?? [] { add(member.value, named: "\(name).\(member.key)", to: &row) }
    if let items = value.items, names.parents.contains(key) {
      for (index, item) in items.enumerated() { add(item, named: "\(name).\(index)", to: &row) }
    }
  }

  private func store(_ value: Node, named name: String, in slot: Int, of row: inout DataRow) {
    func report(_ severity: Diagnostic.Severity, _ fault: String, remedy: String) {
      row.diagnostics.append(Diagnostic(severity, "\(name.quoted) \(fault)", remedy: remedy, at: value.location))
    }
    if row.cells[slot] != nil, row.diagnostics.isEmpty {
      report(.error, "is given twice", remedy: "keep one of the two")
    }
    if value.isCutByComment { report(value.isNull ? .error : .warning, "ends at the #", remedy: Node.commentRemedy) }
    if value.isNull { return }
    if names.structured.contains(ColumnNames.key(for: name)) {
      row.cells[slot] = DataValue(value)
      return
    }
    let parts = value.items ?? [value]
    guard parts.allSatisfy({ $0.text != nil }) else {
      let inner = value.members?.first?.key ?? "0"
      return report(.error, "is \(value.shown), not text", remedy: "name one value in it, as in {{\(name).\(inner)}}")
    }
    row.cells[slot] = value.text.map(DataValue.text) ?? .list(parts.compactMap(\.text).map(DataValue.text))
  }
}
