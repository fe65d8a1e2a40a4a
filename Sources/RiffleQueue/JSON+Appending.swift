import RiffleCore

extension JSON {
  /// An object with more members at its end.
  package func appending(_ pairs: KeyValuePairs<String, any JSONConvertible>) -> JSON {
    guard case .members(let members) = self else { return self }
    return .members(members + pairs.map { ($0.key, $0.value.json) })
  }
}
