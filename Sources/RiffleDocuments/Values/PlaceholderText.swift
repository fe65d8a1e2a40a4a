import RiffleCore
import RiffleSyntax

/// A value's text, split at its `{{placeholders}}` and `{{= expressions}}`.
struct PlaceholderText: Sendable {
  enum Part: Sendable {
    case literal(String)
    case placeholder(name: String, fallback: String?)
    case expression(Expression, source: String)
  }

  private(set) var parts: [Part] = []
  /// Warnings and notes about what may not be meant.
  private(set) var remarks: [Diagnostic] = []

  /// The text around the placeholders.
  var literalText: String { parts.map { if case .literal(let text) = $0 { text } else { "" } }.joined() }

  init(_ text: String) throws {
    var rest = Array(text.utf8)[...]
    while let open = rest.firstPair(of: "{") {
      // In `{{{x}}}` the outer braces are text.
      var start = open
      while start + 2 < rest.endIndex, rest[start + 2] == UInt8(ascii: "{") { start += 1 }
      let inside = rest[(start + 2)...]
      let expression = inside.drop(while: \.isSpace)
      let isExpression = expression.first == UInt8(ascii: "=")
      guard let close = (isExpression ? Self.endOfExpression(in: inside) : nil) ?? inside.firstPair(of: "}") else {
        throw RiffleError.input(
          "a placeholder in \(text.quoted) is never closed",
          remedy: "end it with }}, or write {{\"{{\"}} for the braces")
      }
      if start > rest.startIndex { parts.append(.literal(String(bytes: rest[..<start]))) }
      if isExpression {
        let source = String(bytes: expression[..<close].dropFirst()).trimmed
        parts.append(.expression(try ExpressionParser.parse(source), source: source))
      } else {
        parts.append(try part(between: inside[..<close], of: text))
      }
      rest = rest[(close + 2)...]
    }
    if !rest.isEmpty { parts.append(.literal(String(bytes: rest))) }
  }

  /// The first `}}` outside quotes.
  private static func endOfExpression(in bytes: ArraySlice<UInt8>) -> Int? {
    var (quote, index): (UInt8?, Int) = (nil, bytes.startIndex)
    while index + 1 < bytes.endIndex {
      let byte = bytes[index]
      if quote == nil {
        if byte == UInt8(ascii: "}"), bytes[index + 1] == byte { return index }
        if "'\"`".utf8.contains(byte) { quote = byte }
      } else if byte == quote {
        quote = nil
      } else if byte == UInt8(ascii: "\\") {
        index += 1
      }
      index += 1
    }
    return nil
  }

  private mutating func part(between bytes: ArraySlice<UInt8>, of text: String) throws -> Part {
    let halves = bytes.split(separator: .bar, maxSplits: 1, omittingEmptySubsequences: false)
      .map { String(bytes: $0).trimmed }
    let name = halves[0]
    if halves.count == 1, let literal = Self.unquoted(name) { return .literal(literal) }
    guard !name.isEmpty else {
      throw RiffleError.input("a placeholder has no name", remedy: "name a column, as in {{title}}")
    }
    guard halves.count == 2 else { return .placeholder(name: name, fallback: nil) }
    let fallback = halves[1]
    if let quoted = Self.unquoted(fallback) { return .placeholder(name: name, fallback: quoted) }
    if case let pieces = fallback.parts(between: "{{"), pieces.count > 1, !pieces[1].isEmpty {
      throw RiffleError.input(
        "a fallback is plain text, so the one in \(text.quoted) cannot hold a placeholder",
        remedy: "write {{= \(Expression.source(ofName: name)) ?? \(Expression.source(ofName: pieces[1].trimmed))}}")
    }
    if let remark = LiquidFilter.diagnostic(forFallback: fallback, of: name) {
      guard remark.severity != .error else { throw RiffleError(.input, [remark]) }
      remarks.append(remark)
    }
    if remarks.count < 10, bytes.drop(while: { $0 != .bar }).starts(with: [.bar, .bar]) {
      remarks.append(
        Diagnostic(
          .warning, "|| in \(text.quoted) is not \"or\": the second | becomes part of the fallback",
          remedy: "write {{name | fallback}}, with the fallback in quotes if it should start with |"))
    }
    return .placeholder(name: name, fallback: fallback)
  }

  private static func unquoted(_ text: String) -> String? {
    guard text.count >= 2, text.first == text.last, text.first == "\"" || text.first == "'" else { return nil }
    return String(text.dropFirst().dropLast())
  }
}
