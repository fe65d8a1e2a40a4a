import RiffleCore
import RiffleSyntax

/// A value's text, split at its `{{placeholders}}`.
struct PlaceholderText: Sendable {
  enum Part: Sendable {
    case literal(String)
    case placeholder(name: String, fallback: String?)
  }

  private(set) var parts: [Part] = []
  /// Whether a placeholder has `||`, whose second bar is the start of its fallback.
  private(set) var hasDoubleBar = false

  /// The text around the placeholders.
  var literalText: String { parts.map { if case .literal(let text) = $0 { text } else { "" } }.joined() }

  init(_ text: String) throws {
    var rest = Array(text.utf8)[...]
    while let open = rest.firstPair(of: "{") {
      guard let close = rest[open...].firstPair(of: "}") else {
        throw RiffleError.input(
          "a placeholder in \(text.quoted) is never closed",
          remedy: "end it with }}, or write {{\"{{\"}} for the braces")
      }
      // In `{{{x}}}` the outer braces are text.
      var start = open
      while rest[start + 2] == UInt8(ascii: "{") { start += 1 }
      if start > rest.startIndex { parts.append(.literal(String(bytes: rest[..<start]))) }
      let inside = rest[(start + 2)..<close]
      let part = try Self.part(between: inside)
      if case .placeholder = part, inside.drop(while: { $0 != .bar }).starts(with: [.bar, .bar]) {
        hasDoubleBar = true
      }
      parts.append(part)
      rest = rest[(close + 2)...]
    }
    if !rest.isEmpty { parts.append(.literal(String(bytes: rest))) }
  }

  private static func part(between bytes: ArraySlice<UInt8>) throws -> Part {
    let halves = bytes.split(separator: .bar, maxSplits: 1, omittingEmptySubsequences: false)
      .map { String(bytes: $0).trimmed }
    if halves.count == 1, let literal = unquoted(halves[0]) { return .literal(literal) }
    guard !halves[0].isEmpty else {
      throw RiffleError.input("a placeholder has no name", remedy: "name a column, as in {{title}}")
    }
    if halves.count == 2, isFilter(halves[1]) {
      throw RiffleError.input(
        "\(halves[1].quoted) looks like a filter, but what follows | is only a fallback value",
        remedy: "write {{name | fallback}}, with the fallback in quotes if this is what it should be")
    }
    return .placeholder(name: halves[0], fallback: halves.count == 2 ? unquoted(halves[1]) ?? halves[1] : nil)
  }

  /// What people bring from Liquid and Jinja.
  private static func isFilter(_ text: String) -> Bool {
    ["upcase", "downcase", "upper", "capitalize"].contains(text)
      || ["default", "truncate", "date"].contains { text.hasPrefix($0 + ":") || text.hasPrefix($0 + "(") }
  }

  private static func unquoted(_ text: String) -> String? {
    guard text.count >= 2, text.first == text.last, text.first == "\"" || text.first == "'" else { return nil }
    return String(text.dropFirst().dropLast())
  }
}
