extension DefaultStringInterpolation {
  /// Names an option in a message. The library does not know who will read it, so each front end then spells it.
  package mutating func appendInterpolation(option name: String) { appendLiteral("the `\(name)` option") }
}

extension String {
  /// The message with each option in it as `spell` writes it.
  package func spellingOptions(_ spell: (_ name: String) -> String) -> String {
    var (spelt, rest) = ("", self[...])
    while let end = rest.firstRange(of: "` option") {
      let name = rest[..<end.lowerBound].reversed().prefix { $0.isLowercase || $0 == "-" }
      let before = rest[..<end.lowerBound].dropLast(name.count)
      spelt += before.hasSuffix("the `") ? before.dropLast(5) + spell(String(name.reversed())) : rest[..<end.upperBound]
      rest = rest[end.upperBound...]
    }
    return spelt + rest
  }

  /// The message with each option in it as a flag.
  package var withFlags: String { spellingOptions { $0 == "output" ? "-o" : "--\($0)" } }
}

extension JSON {
  /// The value with each of its messages passed through `spell`.
  package func spellingMessages(_ spell: (String) -> String) -> JSON {
    switch self {
    case .message(let text): .string(spell(text))
    case .array(let items): .array(items.map { $0.spellingMessages(spell) })
    case .members(let members): .members(members.map { ($0.key, $0.value.spellingMessages(spell)) })
    default: self
    }
  }
}
