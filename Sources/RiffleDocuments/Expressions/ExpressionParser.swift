import RiffleCore
import RiffleSyntax

/// Parses an expression by precedence climbing.
struct ExpressionParser {
  private struct Token {
    enum Kind { case number, text, word, quotedName, sign, end }
    var kind: Kind
    var text: String
    /// In characters from the start of the expression.
    var offset: Int
  }

  private static let (mostTokens, mostDepth) = (400, 32)
  private static let signs = ["===", "!==", "==", "!=", "<=", ">=", "??", "&&", "||"]
  private static let habits = [
    "&&": "write `and`", "||": "write `or`, or ?? for a default", "!": "write `not`", "=": "compare with ==",
    "===": "compare with ==", "!==": "compare with !=", "&": "join text with ~", "if": "write test ? a : b",
    "in": "write contains(list, item)", "contains": "write contains(list, item)",
    "{": "write a name without braces inside an expression", "‘": "use straight quotes", "“": "use straight quotes",
    "’": "use straight quotes", "”": "use straight quotes",
  ]

  private let source: String
  private var tokens: [Token] = []
  private var index = 0
  private var depth = 0

  static func parse(_ source: String) throws -> Expression {
    var parser = ExpressionParser(source: source)
    try parser.scan()
    let expression = try parser.expression()
    guard parser.next.kind == .end else { throw parser.unexpected(wanting: "an operator") }
    return expression
  }

  private init(source: String) { self.source = source }

  private var next: Token { tokens[index] }

  private mutating func scan() throws {
    let all = Array(source.unicodeScalars)
    var position = 0
    func take(while belongs: (Unicode.Scalar) -> Bool) -> String {
      let run = all[position...].prefix(while: belongs)
      position += run.count
      return String(String.UnicodeScalarView(run))
    }
    let isDigit = { (scalar: Unicode.Scalar) in ("0"..."9").contains(scalar) }
    while case _ = take(while: \.properties.isWhitespace), position < all.count {
      let (start, first) = (position, all[position])
      guard tokens.count < Self.mostTokens else {
        throw error(
          "there are over \(Self.mostTokens) parts", remedy: "move some of it under `let` or `vars`", at: start)
      }
      var token = Token(kind: .sign, text: "", offset: start)
      if isDigit(first) || (first == "." && !followsValue && all.dropFirst(start + 1).first.map(isDigit) == true) {
        // In `rows.0.name` the number is a whole one.
        let isMember = tokens.last?.kind == .sign && tokens.last?.text == "."
        (token.kind, token.text) = (.number, take { isDigit($0) || ($0 == "." && !isMember) })
      } else if first == "$" || first == "_" || first.properties.isXIDStart {
        (token.kind, token.text) = (.word, take { $0 == "$" || $0.properties.isXIDContinue })
      } else if first == "'" || first == "\"" || first == "`" {
        position += 1
        while true {
          token.text += take { $0 != first && $0 != "\\" }
          guard position < all.count, all[position] == first || position + 1 < all.count else {
            throw error("a quote is never closed", remedy: "end it with \(first)", at: start)
          }
          position += 1
          if all[position - 1] == first { break }
          let escaped = all[position]
          token.text += escaped == "n" ? "\n" : escaped == first || escaped == "\\" ? "\(escaped)" : "\\\(escaped)"
          position += 1
        }
        token.kind = first == "`" ? .quotedName : .text
      } else {
        token.text = Self.signs.first { all[start...].starts(with: $0.unicodeScalars) } ?? String(first)
        position += token.text.unicodeScalars.count
      }
      tokens.append(token)
    }
    tokens.append(Token(kind: .end, text: "", offset: all.count))
  }

  private var followsValue: Bool { tokens.last.map { $0.kind != .sign || $0.text == ")" || $0.text == "]" } ?? false }

  private mutating func expression() throws -> Expression {
    let condition = try operation(above: 0)
    guard skip("?") else { return condition }
    let then = try nested { try $0.expression() }
    try expect(":")
    return .choice(condition, then: then, otherwise: try nested { try $0.expression() })
  }

  private mutating func operation(above least: Int) throws -> Expression {
    var left = skip("not") ? .not(try nested { try $0.operation(above: max(least, 3)) }) : try operand()
    var hasCompared = false
    while next.kind == .sign || next.kind == .word, let sign = Expression.Operator(rawValue: next.text),
      sign.precedence > least
    {
      let compares = sign.precedence == Expression.Operator.equal.precedence
      guard !(compares && hasCompared) else {
        throw error("comparisons cannot be chained", remedy: "write a < b and b < c", at: next.offset)
      }
      index += 1
      (left, hasCompared) = (.binary(sign, left, try operation(above: sign.precedence)), compares)
    }
    return left
  }

  private mutating func operand() throws -> Expression {
    if skip("-") { return .binary(.minus, .literal(.number(0)), try nested { try $0.operand() }) }
    var value = try primary()
    while true {
      if skip("[") {
        value = .member(value, key: try nested { try $0.expression() })
        try expect("]")
      } else if skip(".") {
        let member = next
        guard [.word, .quotedName, .number].contains(member.kind) else { throw unexpected(wanting: "a name") }
        index += 1
        guard !skip("(") else {
          throw error("values have no methods", remedy: "call a function, as in upper(name)", at: member.offset)
        }
        if case .name(let path) = value {
          value = .name(path + [member.text])
        } else {
          value = .member(value, key: .literal(.text(member.text)))
        }
      } else {
        return value
      }
    }
  }

  private mutating func primary() throws -> Expression {
    if skip("[") { return .list(try items(upTo: "]")) }
    if skip("(") {
      let inner = try nested { try $0.expression() }
      try expect(")")
      return inner
    }
    let token = next
    guard token.kind != .sign, token.kind != .end, token.kind != .word || !["and", "or"].contains(token.text) else {
      throw unexpected(wanting: "a value")
    }
    index += 1
    switch token.kind {
    case .number:
      guard let number = Double(token.text), number.isFinite else {
        throw error("\(token.text.quoted) is not a number", remedy: "put text in quotes", at: token.offset)
      }
      return .literal(.number(number))
    case .text: return .literal(.text(token.text))
    case .word where token.text == "true" || token.text == "false": return .literal(.flag(token.text == "true"))
    case .word where skip("("): return .call(token.text, try items(upTo: ")"))
    default: return .name([token.text])
    }
  }

  private mutating func items(upTo close: String) throws -> [Expression] {
    var items: [Expression] = []
    while !skip(close) {
      items.append(try nested { try $0.expression() })
      if skip(",") { continue }
      try expect(close)
      break
    }
    return items
  }

  private mutating func nested(_ read: (inout Self) throws -> Expression) throws -> Expression {
    depth += 1
    defer { depth -= 1 }
    guard depth <= Self.mostDepth else {
      throw error("it nests over \(Self.mostDepth) deep", remedy: "move some of it under `let`", at: next.offset)
    }
    return try read(&self)
  }

  private mutating func skip(_ text: String) -> Bool {
    guard next.kind == .sign || next.kind == .word, next.text == text else { return false }
    index += 1
    return true
  }

  private mutating func expect(_ text: String) throws {
    if !skip(text) { throw unexpected(wanting: text) }
  }

  private func unexpected(wanting wanted: String) -> RiffleError {
    guard next.kind != .end else { return error("\(wanted) is missing", remedy: "add it", at: next.offset) }
    var remedy = next.kind == .text ? nil : Self.habits[next.text]
    if next.kind == .sign, next.text == "|" {
      let (before, after) = (
        source.unicodeScalars.prefix(next.offset), source.unicodeScalars.dropFirst(next.offset + 1)
      )
      let call = LiquidFilter.expression(applying: String(after), to: String(before).trimmed)
      remedy = call.map { "there are no filters, so write {{= \($0)}}" } ?? "write ?? for a default"
    }
    let general = next.kind == .word ? "put a name that has spaces between ` marks, and join text with ~" : "correct it"
    return error("\(next.text.quoted) stands where \(wanted) should", remedy: remedy ?? general, at: next.offset)
  }

  private func error(_ cause: String, remedy: String, at offset: Int) -> RiffleError {
    .input("\(cause), at character \(offset + 1) of the expression \(source.quoted)", remedy: remedy)
  }
}
