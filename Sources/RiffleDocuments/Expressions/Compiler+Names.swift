import RiffleCore

// What a name stands for: a value of `each` or `with`, else of `let`, else of `--set`, the row or `vars`.
extension Compiler {
  /// Whether a placeholder with this name needs more than a cell's or a variable's text.
  func isComputed(_ name: String) -> Bool {
    let key = ColumnNames.key(for: name)
    let root = String(key.prefix { $0 != "." })
    if template.locals[root] != nil || visibleLet(root) != nil || animatedVariables.contains(key) { return true }
    if bindings.overrides[key] != nil { return false }
    if bindings.columns.keys.contains(key) { return bindings.names.structured.contains(key) }
    if ["$row", "$rows", "$index"].contains(key) { return true }
    if case .text? = bindings.variables[key]?.value { return false }
    return bindings.variables[key] != nil || (root != key && bindings.variables[root]?.isStructured == true)
  }

  func bind(path: [String], isOptional: Bool, at location: FileLocation) throws -> BoundExpression {
    var found = try local(ColumnNames.key(for: path[0])).map { (value: $0, length: 1) }
    // A column's own name may have dots in it.
    for length in (1...min(path.count, 16)).reversed() where found == nil {
      found = try global(path.prefix(length).joined(separator: ".")).map { ($0, length) }
    }
    guard var (value, length) = found else {
      let name = path.joined(separator: ".")
      guard isOptional else { throw unknownName(name, isInExpression: true) }
      if noteUse(of: name) { noteNearColumn(to: name, at: location) }
      return .constant(Term(.missing("no column is named \(name.quoted)")))
    }
    while length < path.count {
      let (name, key) = (path.prefix(length).joined(separator: "."), Term(.text(path[length])))
      value = applying(to: [value]) { try $0[0].member(key, name: name) }
      length += 1
    }
    return value
  }

  /// The value of a node under `let`, `with` or `each`. A placeholder that stands alone keeps its list or its number.
  func value(of node: Node) throws -> BoundExpression {
    template.needsBudget = true
    let origin = DataRow.Origin(path: node.location.file)
    switch node.content {
    case .null:
      if node.isCutByComment { throw wrongKind(node, expected: "a value", remedy: Node.commentRemedy) }
      return .constant(Term(.text("")))
    case .list(let items): return list(of: try each(items, at: \.location, value(of:)))
    case .mapping(let members):
      return list(
        of: try each(members.map(\.value), at: \.location, value(of:)),
        keys: members.map { ColumnNames.key(for: $0.key) })
    case .scalar(let text):
      warnIfCut(node)
      let parts = try parse(text, at: node.location).map { part -> BoundExpression in
        switch part {
        case .literal(let text): .constant(Term(.text(text), from: origin))
        case .expression(let expression, let source):
          try bind(expression, at: node.location).placed(at: node.location, source: source)
        case .placeholder(let name, let fallback): try bind(name, fallback: fallback, at: node.location)
        }
      }
      return parts.count == 1 ? parts[0] : joining(parts).placed(at: node.location, source: text)
    }
  }

  /// `{{name | fallback}}` as an expression.
  func bind(_ name: String, fallback: String?, at location: FileLocation) throws -> BoundExpression {
    template.needsBudget = true
    let path = name.split(separator: ".", maxSplits: 32, omittingEmptySubsequences: false).map(String.init)
    let value = try bind(path: path, isOptional: fallback != nil, at: location)
    guard let fallback else { return value }
    return binary(.fallback, value, .constant(Term(.text(fallback), from: DataRow.Origin(path: location.file))))
  }

  /// A `let` sees only those above it, so none can depend on itself, and one may reshape a column of its own name.
  private func visibleLet(_ key: String) -> Int? {
    bindings.letPositions[key].flatMap { $0 < template.visibleLets ? $0 : nil }
  }

  private func local(_ key: String) throws -> BoundExpression? {
    if let local = template.locals[key] {
      template.usedLocals.insert(key)
      return local
    }
    return try visibleLet(key).map(boundLet)
  }

  /// Reads a `let` where it is first used, so that each part of the scene works out only those that it needs.
  func boundLet(at position: Int) throws -> BoundExpression {
    if let known = template.stage.lets[position] { return try known ?? { throw Abandoned() }() }
    let member = bindings.lets[position]
    let outer = (template.locals, template.visibleLets)
    (template.locals, template.visibleLets) = ([:], position)
    defer { (template.locals, template.visibleLets) = outer }
    var bound = attempt(at: member.value.location) { try reading(member.key) { try value(of: member.value) } }
    if let value = bound, !value.isConstant {
      let slot = template.newSlot()
      template.stage.assignments.append((slot, value))
      bound = .local(slot)
    }
    template.stage.lets[position] = .some(bound)
    template.readLets.insert(position)
    return try bound ?? { throw Abandoned() }()
  }

  private func global(_ name: String) throws -> BoundExpression? {
    let key = ColumnNames.key(for: name)
    guard let value = givenValue(key) else { return try builtIn(key) }
    noteUse(of: name)
    guard animatedVariables.contains(key) else { return value }
    // An empty cell is no value to start from.
    let first = bindings.variables[key].map { binary(.fallback, value, .constant($0)) } ?? value
    return BoundExpression { row in try row.variables[key].map { Term(.text($0)) } ?? first.evaluate(row) }
  }

  private func givenValue(_ key: String) -> BoundExpression? {
    if let text = bindings.overrides[key] { return .constant(Term(.text(text), from: DataRow.Origin(path: ""))) }
    let variable = bindings.variables[key]
    guard case .rows = scope, bindings.columns.keys.contains(key), let slot = bindings.names.slots[key] else {
      return variable.map(BoundExpression.constant)
    }
    return BoundExpression { row in row.cells[slot].map { Term($0, from: row.origin) } ?? variable ?? Term(.text("")) }
  }

  private func builtIn(_ key: String) throws -> BoundExpression? {
    switch key {
    case "$index": throw RiffleError.input("$index has a value only inside `each`", remedy: "$row is the row's number")
    case "$rows":
      guard let count = template.rowCount else {
        throw RiffleError.input("$rows is not known until the data has been read", remedy: "use it in a view")
      }
      template.usesRowCount = true
      return .constant(Term(.number(Double(count))))
    case "$row":
      if case .noRows(let reason) = scope {
        throw RiffleError.input("$row has no value here, as \(reason)", remedy: "use it in the card")
      }
      template.usesRowNumber = true
      // A row that the timeline adds has an origin and no number.
      return BoundExpression { row in
        Term(row.number.map { .number(Double($0)) } ?? (row.origin == nil ? .number(1) : .text("")))
      }
    default: return nil
    }
  }
}

extension Term {
  fileprivate var isStructured: Bool { if case .text = value { false } else { true } }
}
