import RiffleCore
import RiffleSyntax

/// Where placeholders get their values: from `--set`, else the row, else `vars`, else their own fallback.
struct Bindings {
  private(set) var overrides: [String: String] = [:]
  private(set) var variables: [String: String] = [:]
  /// Every name in a placeholder.
  private(set) var names = ColumnNames()
  /// The columns of the data and of the rows that the timeline adds.
  var columns = ColumnList()
  /// The names met in reading the scene, as first spelt.
  var used = ColumnList()
  /// Those of them that stand where a row could fill them.
  var usedInRows = ColumnList()
  /// A note for each name that has only its default, while an unused column is spelt much like it.
  var nearMisses: [Diagnostic] = []

  /// Takes `vars` and the placeholders' names from a scene. Their faults are found later, with all the others.
  init(root: Node, overrides: [String: String]) {
    for (name, value) in overrides.sorted(by: <) { self.overrides[ColumnNames.key(for: name)] = value }
    for member in root["vars"]?.members ?? [] { variables[ColumnNames.key(for: member.key)] = member.value.text ?? "" }
    for member in root.members ?? [] where member.key != "data" && member.key != "vars" { addNames(in: member.value) }
  }

  private mutating func addNames(in node: Node) {
    switch node.content {
    case .null: break
    case .list(let items): for item in items { addNames(in: item) }
    case .mapping(let members): for member in members { addNames(in: member.value) }
    case .scalar(let text):
      guard text.utf8.contains(UInt8(ascii: "{")) else { return }
      for case .placeholder(let name, let fallback) in (try? PlaceholderText(text))?.parts ?? [] {
        let key = ColumnNames.key(for: name)
        names.add(name, isRequired: fallback == nil && overrides[key] == nil && variables[key] == nil)
      }
    }
  }
}

extension Compiler {
  /// Finds where each placeholder in `text` gets its value. `decode` is applied to the text between them.
  func bind(_ text: String, as use: ValueUse, decode: (String) -> String, at location: FileLocation) throws
    -> BoundText
  {
    let place: (PlaceholderText.Part) -> FileLocation = { _ in location }
    let parsed = try PlaceholderText(text)
    if parsed.hasDoubleBar {
      warn(
        "|| in \(text.quoted) is not \"or\": the second | becomes part of the fallback",
        remedy: "write {{name | fallback}}, with the fallback in quotes if it should start with |", at: location)
    }
    let parts = try each(parsed.parts, at: place) { part -> BoundText.Part in
      switch part {
      case .literal(let text): return .fixed(decode(text), folder: folder)
      case .placeholder(let name, let fallback): return try bind(name, fallback: fallback, as: use, at: location)
      }
    }
    let bound = BoundText(parts: parts, sceneFolder: folder, limits: limits)
    try expansion.add(bound)
    return bound
  }

  /// A default would otherwise hide a misspelt column.
  private func noteNearColumn(to name: String, at location: FileLocation) {
    guard bindings.used.keys.count <= 100, name.utf8.count > 3 else { return }
    let spare = bindings.columns.names.prefix(200).filter { bindings.names.slots[ColumnNames.key(for: $0)] == nil }
    guard let column = name.nearest(in: spare) else { return }
    let message = "no column is named \(name.quoted), so every row gets its default"
    bindings.nearMisses.append(Diagnostic(.note, message, remedy: "did you mean {{\(column)}}?", at: location))
  }

  private func bind(_ name: String, fallback: String?, as use: ValueUse, at location: FileLocation) throws
    -> BoundText.Part
  {
    let key = ColumnNames.key(for: name)
    let isFirstUse = !bindings.used.keys.contains(key)
    bindings.used.add(name, key: key, isUsed: true)
    if case .rows = scope { bindings.usedInRows.add(name, key: key, isUsed: true) }
    func fixed(_ value: String, folder: String) -> BoundText.Part {
      let text = value.isBlank ? fallback ?? value : value
      return .fixed(use == .xml ? text.xmlEscaped : text, folder: value.isBlank ? self.folder : folder)
    }
    let (variable, isColumn) = (bindings.variables[key], bindings.columns.keys.contains(key))
    if let value = bindings.overrides[key] {
      // A form sends its blank fields too, and they mean what an empty cell does.
      return fixed(value.isBlank && use == .setting ? variable ?? value : value, folder: "")
    }
    if case .rows = scope, isColumn, let slot = bindings.names.slots[key] {
      return .cell(BoundText.Cell(name: name, slot: slot, variable: variable, fallback: fallback))
    }
    if let value = variable ?? fallback {
      if isFirstUse, !isColumn { noteNearColumn(to: name, at: location) }
      return fixed(value, folder: folder)
    }

    let defaults = "define it under `vars`, set it with \(option: "set"), or give it a default: {{\(name) | default}}"
    if case .noRows(let reason) = scope, isColumn || bindings.columns.names.isEmpty {
      throw RiffleError.input("{{\(name)}} cannot come from a row here, as \(reason)", remedy: defaults)
    }
    let known = bindings.columns.names + bindings.variables.keys + bindings.overrides.keys
    let guess = name.nearest(in: known.prefix(2000)).map { "did you mean {{\($0)}}?" }
    guard bindings.columns.names.isEmpty else {
      throw RiffleError.input(
        "no column is named \(name.quoted); the columns are \(bindings.columns.shown)",
        remedy: guess ?? "add the column, \(defaults)")
    }
    throw RiffleError.input(
      "{{\(name)}} has no value, as the scene has no data", remedy: guess ?? "add `data`, \(defaults)")
  }
}
