import RiffleSyntax

/// What a cell, a variable or an expression holds. Text stays as it was typed.
enum DataValue: Sendable {
  case text(String)
  case number(Double)
  case flag(Bool)
  case list([DataValue])
  /// By `ColumnNames.key(for:)`.
  case mapping([String: DataValue])
  /// A workbook's number or date, and the text that its format makes of it.
  case formatted(String, number: Double, date: CivilDate?)
  /// What a look-up gives when it finds nothing. The text says what was looked for.
  case missing(String)

  /// What a placeholder draws.
  var text: String {
    switch self {
    case .text(let text), .formatted(let text, _, _): text
    case .number(let number): DecimalDigits(number).text
    case .flag(let flag): flag ? "true" : "false"
    case .list(let items): items.map(\.text).joined(separator: ", ")
    case .mapping, .missing: ""
    }
  }

  /// Roughly its bytes, which is also the work to go through it.
  var size: Int {
    switch self {
    case .text(let text), .formatted(let text, _, _): text.utf8.count
    case .number, .flag, .missing: 8
    case .list(let items): items.reduce(0) { $0 + 2 + $1.size }
    case .mapping(let members): members.reduce(0) { $0 + $1.key.utf8.count + 2 + $1.value.size }
    }
  }

  var isEmpty: Bool {
    switch self {
    case .text(let text), .formatted(let text, _, _): text.isBlank
    case .number, .flag: false
    case .list(let items): items.isEmpty
    case .mapping(let members): members.isEmpty
    case .missing: true
    }
  }

  /// Text that differs whenever the value does.
  var identity: String {
    switch self {
    case .list(let items): "[\(items.map(\.identity).joined())]"
    case .mapping(let members):
      "{\(members.sorted { $0.key < $1.key }.map { Self.text($0.key).identity + $0.value.identity }.joined())}"
    case .formatted(let text, let number, let date): "\(number),\(date?.seconds ?? 0),\(text.utf8.count):\(text)"
    default: "\(text.utf8.count):\(text)"
    }
  }
}

extension DataValue {
  init(_ node: Node) {
    switch node.content {
    case .null: self = .text("")
    case .scalar(let text): self = .text(text)
    case .list(let items): self = .list(items.map(DataValue.init))
    case .mapping(let members):
      self = .mapping(Dictionary(members.map { (ColumnNames.key(for: $0.key), DataValue($0.value)) }) { $1 })
    }
  }
}
