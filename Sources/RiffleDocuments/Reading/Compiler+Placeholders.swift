import RiffleCore
import RiffleSyntax
import RiffleSystem

extension Compiler {
  /// The parts of `text`, with what is doubtful in them on record.
  func parse(_ text: String, at location: FileLocation) throws -> [PlaceholderText.Part] {
    let parsed = try PlaceholderText(text)
    for remark in RiffleError(.input, parsed.remarks).placed(at: location).diagnostics { report(remark) }
    return parsed.parts
  }

  /// Finds where each placeholder in `text` gets its value. `decode` is applied to the text between them.
  func bind(_ text: String, as use: ValueUse, decode: (String) -> String, at location: FileLocation) throws
    -> BoundText
  {
    let (written, folder) = (try parse(text, at: location), folder(of: location))
    var escape = use == .xml ? BoundText.Escape.xml : nil
    if use == .path, written.count > 1, case .literal(let start) = written[0], Self.startsSVG(start) {
      escape = .xmlInURI
    }
    // In a style, an SVG is a `data:` URI inside a `url()`.
    if use == .xml, written.count > 1, case .literal(let start) = written[0], !start.trimmed.hasPrefix("<"),
      start.mentionsURL
    {
      escape = .xmlInURI
    }
    let place: (PlaceholderText.Part) -> FileLocation = { _ in location }
    let parts = try each(written, at: place) { part -> BoundText.Part in
      switch part {
      case .literal(let text): return .literal(decode(text))
      case .expression(let expression, let source):
        return try self.part(bind(expression, at: location), source: source, as: use, at: location)
      case .placeholder(let name, let fallback) where isComputed(name):
        return try self.part(bind(name, fallback: fallback, at: location), source: name, as: use, at: location)
      case .placeholder(let name, let fallback): return try bind(name, fallback: fallback, as: use, at: location)
      }
    }
    let bound = BoundText(parts: parts, sceneFolder: folder, limits: limits, escape: escape)
    try expansion.add(bound)
    return bound
  }

  /// Records that the scene uses a name, and says whether this is the first time.
  @discardableResult
  func noteUse(of name: String) -> Bool {
    let key = ColumnNames.key(for: name)
    let isFirst = !bindings.used.keys.contains(key)
    bindings.used.add(name, key: key, isUsed: true)
    if case .rows = scope { bindings.usedInRows.add(name, key: key, isUsed: true) }
    return isFirst
  }

  /// A default would otherwise hide a misspelt column.
  func noteNearColumn(to name: String, at location: FileLocation) {
    guard bindings.used.keys.count <= 100, name.utf8.count > 3 else { return }
    let spare = bindings.columns.names.prefix(200).filter { bindings.names.slots[ColumnNames.key(for: $0)] == nil }
    guard let column = name.nearest(in: spare) else { return }
    let message = "no column is named \(name.quoted), so every row gets its default"
    bindings.nearMisses.append(Diagnostic(.note, message, remedy: "did you mean {{\(column)}}?", at: location))
  }

  func unknownName(_ name: String, isInExpression: Bool) -> RiffleError {
    noteUse(of: name)
    let example = isInExpression ? "\(Expression.source(ofName: name)) ?? 'default'" : "{{\(name) | default}}"
    let defaults = "define it under `vars`, set it with \(option: "set"), or give it a default: \(example)"
    let isColumn = bindings.columns.keys.contains(ColumnNames.key(for: name))
    if case .noRows(let reason) = scope, isColumn || bindings.columns.names.isEmpty {
      return .input("{{\(name)}} cannot come from a row here, as \(reason)", remedy: defaults)
    }
    let known =
      bindings.columns.names + bindings.variables.keys + bindings.overrides.keys + template.locals.keys
      + bindings.letPositions.keys
    let guess =
      habit(in: name, isInExpression: isInExpression)
      ?? name.nearest(in: known.prefix(2000)).map {
        "did you mean \(isInExpression ? Expression.source(ofName: $0) : "{{\($0)}}")?"
      }
    guard bindings.columns.names.isEmpty else {
      return .input(
        "no column is named \(name.quoted); the columns are \(bindings.columns.shown)",
        remedy: guess ?? "add the column, \(defaults)")
    }
    return .input("{{\(name)}} has no value, as the scene has no data", remedy: guess ?? "add `data`, \(defaults)")
  }

  /// The remedy for a name that is a mistake of a known kind.
  private func habit(in name: String, isInExpression: Bool) -> String? {
    if bindings.letPositions[ColumnNames.key(for: name)] != nil {
      return "a `let` sees only those above it, so move it up"
    }
    if isInExpression {
      let whole = bindings.columns.names.first { $0.lowercased().hasPrefix(name.lowercased() + "-") }
      return whole.map { "write `\($0)` between ` marks, or the - is a minus" }
    }
    if name.hasPrefix("#") || name.hasPrefix("/") { return "to drop or repeat a view, give it `if` or `each`" }
    switch try? ExpressionParser.parse(name) {
    case .name?, .literal?, nil: return nil
    case .binary(.minus, _, _)? where !name.contains(" "): return nil
    default: return "an expression starts with =, as in {{= \(name)}}"
    }
  }

  /// What a path in the scene, or in a file that it includes, is relative to.
  func folder(of location: FileLocation) -> String {
    location.file == path ? folder : Path.parent(of: location.file)
  }

  /// Whether text is the start of an SVG document that is written out in a `data:` URI.
  private static func startsSVG(_ text: String) -> Bool {
    let start = text.trimmed.prefix(200).lowercased()
    return start.hasPrefix("data:image/svg+xml") && (start.contains("<") || start.contains("%3c"))
  }

  private func part(_ expression: BoundExpression, source: String, as use: ValueUse, at location: FileLocation) throws
    -> BoundText.Part
  {
    let drawn = BoundExpression(isConstant: expression.isConstant) { row in
      let term = try expression.evaluate(row)
      return term.with(.text(try BoundText.text(of: term, as: use)))
    }.placed(at: location, source: source)
    guard drawn.isConstant else { return .expression(drawn, source: source) }
    switch drawn.result(for: DataRow()) {
    case .success(let term): return .fixed(term.value.text, folder: term.origin?.folder ?? folder(of: location))
    // The `if` above it may be there to keep this very error from happening.
    case .failure where template.conditionDepth > 0: return .expression(drawn, source: source)
    case .failure(let error): throw error
    }
  }

  private func bind(_ name: String, fallback: String?, as use: ValueUse, at location: FileLocation) throws
    -> BoundText.Part
  {
    let (key, isFirstUse, here) = (ColumnNames.key(for: name), noteUse(of: name), folder(of: location))
    func fixed(_ value: String, folder: String) -> BoundText.Part {
      value.isBlank ? .fixed(fallback ?? value, folder: here) : .fixed(value, folder: folder)
    }
    let (variable, isColumn) = (bindings.variables[key]?.value.text, bindings.columns.keys.contains(key))
    if let value = bindings.overrides[key] {
      // A form sends its blank fields too, and they mean what an empty cell does.
      return fixed(value.isBlank && use == .setting ? variable ?? value : value, folder: "")
    }
    if case .rows = scope, isColumn, let slot = bindings.names.slots[key] {
      return .cell(BoundText.Cell(name: name, slot: slot, variable: variable, fallback: fallback))
    }
    guard let value = variable ?? fallback else { throw unknownName(name, isInExpression: false) }
    if isFirstUse, !isColumn { noteNearColumn(to: name, at: location) }
    return fixed(value, folder: bindings.variables[key]?.origin?.folder ?? here)
  }
}
