import RiffleCore
import RiffleSyntax
import RiffleViews

// The keys that decide whether a view is there and what it is made from. They apply in the order `each`, `with`, `if`,
// `use`, so each sees the names of those before it.
extension Compiler {
  typealias PlainView = (Node) throws -> Resolved<ViewDraft>

  /// Reads `with`, `if`, `else` and `use`, and leaves the other keys to `plain`.
  func templatedView(_ node: Node, plain: PlainView) throws -> Resolved<ViewDraft?> {
    let isPlain = !(node.members ?? []).contains { TemplateKeys.structural.contains($0.key) }
    return try isPlain ? plain(node).map { Optional($0) } : parameterizedView(node, plain: plain)
  }

  /// It is kept apart, since its large frame would otherwise be on the stack for each level of plain views.
  @inline(never)
  private func parameterizedView(_ node: Node, plain: PlainView) throws -> Resolved<ViewDraft?> {
    for member in node.members ?? [] {
      switch member.key {
      case "each":
        throw RiffleError.input(
          "each makes several views, and there is room for one here",
          remedy: "put this view in a box, as in {children: [{each: …}]}", at: member.location)
      case "as": throw RiffleError.input("as names the item of an `each`", remedy: "add `each`", at: member.location)
      case "else" where node["if"] == nil:
        throw RiffleError.input(
          "else has no `if`", remedy: "put it in the view that has the `if`, beside that key", at: member.location)
      default: break
      }
    }
    let (locals, assignments) = try parameters(in: node["with"])
    let view = try binding(locals) { try conditionalView(node, plain: plain) }
    guard !assignments.isEmpty, view.constant == nil else { return view }
    return .perRow { row in
      var inner = row
      for (slot, value) in assignments { inner.locals[slot] = value.result(for: row) }
      return try view.value(for: inner)
    }
  }

  /// The views that one item of `children` makes.
  fileprivate func repeatedView(_ node: Node) throws -> Resolved<[View]> {
    let single = { (node: Node) in try Reader<View?>.view.read(node, self).map { $0.map { [$0] } ?? [] } }
    guard let source = node["each"] else { return try single(node) }
    let (itemSlot, indexSlot, viewsBefore) = (template.newSlot(), template.newSlot(), viewCount)
    var locals = ["$index": BoundExpression.local(indexSlot)]
    if let name = node["as"] {
      locals[try reading("as") { try localKey(name.text, at: name.location) }] = .local(itemSlot)
    }
    let items = attempt(at: source.location) { try reading("each") { try self.items(of: source) } }
    // With no `if`, the `else` is for a list with nothing in it.
    let whenEmpty = node["if"] == nil ? node["else"] : nil
    template.conditionDepth += 1
    defer { template.conditionDepth -= 1 }
    let body = try binding(locals) { try single(node.without(["each", "as"] + (whenEmpty == nil ? [] : ["else"]))) }
    let viewsInBody = max(1, viewCount - viewsBefore)
    let none = try whenEmpty.map(single) ?? .constant([])
    guard let items else { throw Abandoned() }
    return .perRow { row in
      let list = try items.evaluate(row)
      guard case .list(let values) = list.value, !values.isEmpty else { return try none.value(for: row) }
      do {
        try row.budget?.spend(views: values.count * viewsInBody)
      } catch {
        throw RiffleError(error).placed(at: source.location)
      }
      var row = row
      return try values.enumerated().flatMap { index, value in
        (row.locals[itemSlot], row.locals[indexSlot]) = (
          .success(list.with(value)), .success(Term(.number(Double(index))))
        )
        return try body.value(for: row)
      }
    }
  }

  private func items(of node: Node) throws -> BoundExpression {
    if let text = node.text, !text.contains("{{"), case let key = ColumnNames.key(for: text),
      bindings.columns.keys.contains(key) || bindings.variables[key] != nil
    {
      warn("each reads \(text.quoted) as a list of that one word", remedy: "write \"{{\(text)}}\"", at: node.location)
    }
    return applying(to: [try value(of: node)]) { [limits] terms in
      let term = terms[0]
      let isCount =
        if case .text(let text) = term.value { Double(decimal: text.trimmed) != nil } else { term.numberIfAny != nil }
      return term.with(isCount ? try limits.range(term.count()) : .list(try term.items()))
    }.placed(at: node.location, source: "each: \(node.text ?? "…")")
  }

  private func conditionalView(_ node: Node, plain: PlainView) throws -> Resolved<ViewDraft?> {
    guard let condition = node["if"] else { return try componentView(node, plain: plain) }
    let isShown = attempt(at: condition.location) { try reading("if") { try self.condition(condition) } }
    template.conditionDepth += 1
    defer { template.conditionDepth -= 1 }
    let view = attempt(at: node.location) { try componentView(node, plain: plain) }
    let other = try node["else"].map { node in try reading("else") { try templatedView(node, plain: plain) } }
    guard let isShown, let view else { throw Abandoned() }
    let otherwise = other ?? .constant(nil)
    if let isShown = isShown.constant { return isShown ? view : otherwise }
    return .perRow { try (isShown.value(for: $0) ? view : otherwise).value(for: $0) }
  }

  /// An expression that stands alone is tested as it is, so a look-up that finds nothing is false, not an error.
  func condition(_ node: Node) throws -> Resolved<Bool> {
    let parsed = try node.text.map { try PlaceholderText($0.trimmed) }
    let isComputed =
      switch parsed?.parts.first {
      case .expression?: true
      case .placeholder(let name, _)?: self.isComputed(name)
      default: false
      }
    if isComputed, parsed?.parts.count == 1, let text = node.text {
      let value = try value(of: Node(.scalar(text.trimmed), at: node.location))
      if value.isConstant, let term = try? value.evaluate(DataRow()) { return .constant(term.isTrue) }
      return .perRow { try value.evaluate($0).isTrue }
    }
    let isShown = try Scalar.condition.reader.read(node, self)
    if !node.isCutByComment, let text = node.text, !["true", "1"].contains(text.trimmed.lowercased()),
      let literal = parsed?.literalText, (try? Scalar.condition.parse(literal)) == true
    {
      warn(
        "if reads \(text.quoted) as text, which counts as true",
        remedy: "write a placeholder alone, as in \"{{badge}}\": the view is dropped when that is empty, false or 0. "
          + "To compare or negate, write an expression, as in \"{{= cost > 3}}\"",
        at: node.location)
    }
    return isShown
  }

  private func componentView(_ node: Node, plain: PlainView) throws -> Resolved<ViewDraft?> {
    let own = node.without(TemplateKeys.structural)
    guard let use = node["use"] else {
      // The canvas's table has no `if`, and must see it to refuse it.
      let kept = key == "canvas" ? node.without(["with"]) : own
      return try plain(kept).map { Optional($0) }
    }
    guard let name = use.text, let component = bindings.components[name] else {
      let names = bindings.components.keys.sorted()
      throw RiffleError.input(
        "there is no component \(use.shown)",
        remedy: use.text?.contains("{{") == true
          ? "a value cannot choose a component, so choose with `if` and `else`"
          : names.isEmpty ? "define it under `components`" : (use.text ?? "").suggestion(from: names), at: use.location)
    }
    guard let members = component.members else { throw Abandoned() }
    guard !template.uses.contains(where: { $0 === use }) else {
      throw RiffleError.input(
        "the component \(name.quoted) uses itself", remedy: "repeat with `each`", at: use.location)
    }
    template.uses.append(use)
    defer { template.uses.removeLast() }
    try limits.check(.nesting, template.uses.count, of: "the chain of components", at: use.location)

    let given = node["with"]?.members ?? []
    let keys = Set(given.map { ColumnNames.key(for: $0.key) })
    var merged = members.filter { own[$0.key] == nil } + (own.members ?? [])
    // A component's own `with` holds its defaults, unless it is for another component that this one uses.
    if component["use"] == nil, let index = merged.firstIndex(where: { $0.key == "with" }),
      let defaults = merged[index].value.members
    {
      let rest = defaults.filter { !keys.contains(ColumnNames.key(for: $0.key)) }
      merged[index].value = Node(.mapping(rest), at: merged[index].value.location)
    }
    let usedBefore = template.usedLocals
    template.usedLocals.subtract(keys)
    defer { template.usedLocals.formUnion(usedBefore) }
    let view = try templatedView(Node(.mapping(merged), at: node.location), plain: plain)
    for member in given where !template.usedLocals.union(usedBefore).contains(ColumnNames.key(for: member.key)) {
      warn(
        "the component \(name.quoted) does not use \(member.key.quoted)", remedy: "correct or remove it",
        at: member.location)
    }
    return view
  }

  private func parameters(in node: Node?) throws -> ([String: BoundExpression], [(slot: Int, value: BoundExpression)]) {
    guard let node else { return ([:], []) }
    guard let members = node.members else {
      throw reading("with") { wrongKind(node, expected: "a mapping", remedy: "write it as {label: New}") }
    }
    var (locals, assignments) = ([String: BoundExpression](), [(slot: Int, value: BoundExpression)]())
    _ = try each(members, at: \.value.location) { member in
      let key = try localKey(member.key, at: member.location)
      let value = try reading(member.key) { try self.value(of: member.value) }
      let slot = template.newSlot()
      locals[key] = value.isConstant ? value : .local(slot)
      if !value.isConstant { assignments.append((slot, value)) }
    }
    return (locals, assignments)
  }

  /// The key of a name that the scene gives to a value.
  func localKey(_ name: String?, at location: FileLocation) throws -> String {
    guard let name, !name.isBlank, !name.contains(where: ".{}|$".contains) else {
      throw RiffleError.input(
        "\((name ?? "").quoted) cannot name a value", remedy: "use a plain word, such as tag", at: location)
    }
    return ColumnNames.key(for: name)
  }
}

extension Reader<[View]> {
  static let children = Reader(schema: Reader<View?>.view.schema) { try $1.repeatedView($0) }
    .list(like: "[{text: Hello}]").map { Array($0.joined()) }
}

extension Node {
  /// The same mapping, less some keys.
  func without(_ keys: [String]) -> Node {
    Node(.mapping((members ?? []).filter { !keys.contains($0.key) }), at: location)
  }
}
