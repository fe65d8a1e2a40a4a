/// What a cell holds. Text stays as it was typed.
enum DataValue: Sendable {
  case text(String)
  case list([DataValue])

  /// What a placeholder draws.
  var text: String {
    switch self {
    case .text(let text): text
    case .list(let items): items.map(\.text).joined(separator: ", ")
    }
  }
}
