/// JSON to be written, with keys in the order given. Stored formats are read back with `JSONDecoder`.
package indirect enum JSON: Sendable {
  case null
  case bool(Bool)
  case number(Double)
  case string(String)
  /// A string that may name options, which a front end spells its own way.
  case message(String)
  case array([JSON])
  case members([(key: String, value: JSON)])

  /// An object in which a nil value is written as `null`.
  package static func object(_ pairs: KeyValuePairs<String, (any JSONConvertible)?>) -> JSON {
    .members(pairs.map { ($0.key, $0.value?.json ?? .null) })
  }

  package static func object(omittingNil pairs: KeyValuePairs<String, (any JSONConvertible)?>) -> JSON {
    .members(pairs.compactMap { pair in pair.value.map { (pair.key, $0.json) } })
  }

  /// The value on one line.
  package var compact: String {
    switch self {
    case .null: "null"
    case .bool(let value): String(value)
    case .number(let value): value.isFinite ? value.plain : "null"
    case .string(let value), .message(let value): Self.quote(value)
    case .array(let items): "[" + items.map(\.compact).joined(separator: ", ") + "]"
    case .members(let members):
      "{" + members.map { "\(Self.quote($0.key)): \($0.value.compact)" }.joined(separator: ", ") + "}"
    }
  }

  /// The value indented, with whatever is short kept on one line, and a final line break.
  package var pretty: String { formatted(indent: "") + "\n" }

  private func formatted(indent: String) -> String {
    let line = compact
    guard indent.utf8.count + line.utf8.count > 100 else { return line }
    let inner = indent + "  "
    switch self {
    case .array(let items):
      return "[\n" + items.map { inner + $0.formatted(indent: inner) }.joined(separator: ",\n") + "\n\(indent)]"
    case .members(let members):
      let lines = members.map { "\(inner)\(Self.quote($0.key)): \($0.value.formatted(indent: inner))" }
      return "{\n" + lines.joined(separator: ",\n") + "\n\(indent)}"
    default: return line
    }
  }

  private static func quote(_ text: String) -> String {
    guard text.utf8.contains(where: { $0 < 0x20 || $0 == 0x22 || $0 == 0x5C || $0 >= 0x7F }) else {
      return "\"\(text)\""
    }
    var quoted = "\""
    for scalar in text.unicodeScalars {
      switch scalar {
      case "\"", "\\": quoted += "\\\(scalar)"
      case "\n": quoted += "\\n"
      // JSON allows the second range, but a terminal would obey it.
      case ..<" ", "\u{7F}"..."\u{9F}":
        quoted += (scalar.value < 16 ? "\\u000" : "\\u00") + String(scalar.value, radix: 16)
      default: quoted.unicodeScalars.append(scalar)
      }
    }
    return quoted + "\""
  }
}

/// A value with one JSON form.
package protocol JSONConvertible {
  var json: JSON { get }
}

extension JSON: JSONConvertible { package var json: JSON { self } }
extension Bool: JSONConvertible { package var json: JSON { .bool(self) } }
extension Int: JSONConvertible { package var json: JSON { .number(Double(self)) } }
extension Double: JSONConvertible { package var json: JSON { .number(self) } }
extension String: JSONConvertible { package var json: JSON { .string(self) } }
extension Point: JSONConvertible { package var json: JSON { [x, y].json } }
extension Rect: JSONConvertible { package var json: JSON { [x, y, width, height].json } }
extension Diagnostic: JSONConvertible {}
extension Array: JSONConvertible where Element: JSONConvertible { package var json: JSON { .array(map(\.json)) } }

extension JSON {
  /// An object with more members at its end.
  package func appending(_ pairs: KeyValuePairs<String, any JSONConvertible>) -> JSON {
    guard case .members(let members) = self else { return self }
    return .members(members + pairs.map { ($0.key, $0.value.json) })
  }
}
