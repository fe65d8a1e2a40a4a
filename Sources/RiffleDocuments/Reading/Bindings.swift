import RiffleCore

/// Where placeholders get their values: from `--set`, else the row, else `vars`, else their own fallback.
struct Bindings {
  private(set) var overrides: [String: String] = [:]
  private(set) var variables: [String: Term] = [:]
  private(set) var lets: [Node.Member] = []
  private(set) var letPositions: [String: Int] = [:]
  private(set) var components: [String: Node] = [:]
  private(set) var symbols: [Node.Member] = []
  /// The variables that the timeline animates, by key.
  private(set) var animatedVariables: Set<String> = []
  /// What the names that `column()` works out are known to start with.
  private(set) var columnPrefixes: Set<String> = []
  /// Every name in a placeholder or an expression.
  var names = ColumnNames()
  /// The columns of the data and of the rows that the timeline adds.
  var columns = ColumnList()
  /// The names met in reading the scene, as first spelt.
  var used = ColumnList()
  /// Those of them that stand where a row could fill them.
  var usedInRows = ColumnList()
  /// A note for each name that has only its default, while an unused column is spelt much like it.
  var nearMisses: [Diagnostic] = []
  /// The names that `let`, `with` and `as` give, anywhere in the scene.
  private var localNames: Set<String> = []

  /// Takes the definitions and the placeholders' names from a scene. Their faults are found later, with all the others.
  init(root: Node, input: SceneInput) {
    for (name, value) in input.overrides.sorted(by: <) { overrides[ColumnNames.key(for: name)] = value }
    for member in root["vars"]?.members ?? [] {
      variables[ColumnNames.key(for: member.key)] = Term(
        DataValue(member.value), from: DataRow.Origin(path: member.location.file))
    }
    (lets, symbols) = (root["let"]?.members ?? [], root["symbols"]?.members ?? [])
    for (position, member) in lets.enumerated() { letPositions[ColumnNames.key(for: member.key)] = position }
    for member in root["components"]?.members ?? [] { components[member.key] = member.value }
    localNames = Set(letPositions.keys)
    let parts = (root.members ?? []).filter { $0.key != "data" && $0.key != "vars" }
    for member in parts { addDefinitions(in: member.value) }
    for member in parts { addNames(in: member.value, isWhole: member.key == "let") }
    for case let condition? in [root["data"]?["where"]?.text, input.condition] {
      addNames(in: PlaceholderText.braced(condition), isWhole: true)
    }
    if case .matching(let column, _)? = input.rows { names.add(column, isRequired: true) }
  }

  /// The names that the scene does not give a value itself.
  var rowNames: [String] {
    names.slots.keys.filter { !$0.hasPrefix("$") && !localNames.contains(String($0.prefix { $0 != "." })) }
  }

  /// The names that were met in reading the scene, each with its slot and its value under `vars`.
  var fields: [(name: String, slot: Int?, fallback: String?)] {
    used.names.map { name in
      let key = ColumnNames.key(for: name)
      return (name, names.slots[key], variables[key]?.value.text)
    }
  }

  private mutating func addDefinitions(in node: Node) {
    for item in node.items ?? [] { addDefinitions(in: item) }
    for member in node.members ?? [] {
      switch member.key {
      case "as": if let name = member.value.text { localNames.insert(ColumnNames.key(for: name)) }
      case "with": localNames.formUnion((member.value.members ?? []).map { ColumnNames.key(for: $0.key) })
      case "animate": if let name = member.value["var"]?.text { animatedVariables.insert(ColumnNames.key(for: name)) }
      default: break
      }
      addDefinitions(in: member.value)
    }
  }

  /// `isWhole` says that a placeholder here may stand for a list or a mapping.
  private mutating func addNames(in node: Node, isWhole: Bool) {
    switch node.content {
    case .null: break
    case .list(let items): for item in items { addNames(in: item, isWhole: isWhole) }
    case .mapping(let members):
      for member in members where !member.isElement {
        addNames(in: member.value, isWhole: isWhole || member.key == "each" || member.key == "with")
      }
    case .scalar(let text): addNames(in: text, isWhole: isWhole)
    }
  }

  private mutating func addNames(in text: String, isWhole: Bool) {
    guard text.utf8.contains(UInt8(ascii: "{")) else { return }
    for part in (try? PlaceholderText(text))?.parts ?? [] {
      switch part {
      case .literal: break
      case .placeholder(let name, let fallback): add(name, isOptional: fallback != nil, isWhole: isWhole)
      case .expression(let expression, _):
        expression.visit { part, isOptional in
          if case .call("column", let arguments) = part, let name = arguments.first {
            columnPrefixes.insert(ColumnNames.key(for: name.knownStart))
          }
          guard case .name(let path) = part else { return }
          for length in 1...min(path.count, 16) {
            add(path.prefix(length).joined(separator: "."), isOptional: isOptional || path.count > 1, isWhole: true)
          }
        }
      }
    }
  }

  private mutating func add(_ name: String, isOptional: Bool, isWhole: Bool) {
    let key = ColumnNames.key(for: name)
    let root = String(key.prefix { $0 != "." })
    let isGiven =
      overrides[key] != nil || variables[key] != nil || variables[root] != nil || localNames.contains(root)
      || key.hasPrefix("$")
    names.add(name, isRequired: !isOptional && !isGiven, isStructured: isWhole)
  }
}

extension PlaceholderText {
  /// A condition on rows is an expression, whether or not it is written in braces.
  static func braced(_ condition: String) -> String {
    condition.trimmed.hasPrefix("{{") ? condition.trimmed : "{{= \(condition) }}"
  }
}
