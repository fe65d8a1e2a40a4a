/// What stands between `{{=` and `}}`, parsed. Its names have no meaning yet.
indirect enum Expression: Sendable {
  case literal(DataValue)
  /// A name and the members after it, as in `author.name`.
  case name([String])
  case list([Expression])
  case member(Expression, key: Expression)
  case call(String, [Expression])
  case not(Expression)
  case binary(Operator, Expression, Expression)
  case choice(Expression, then: Expression, otherwise: Expression)

  enum Operator: String, CaseIterable, Sendable {
    case or, and
    case equal = "=="
    case unequal = "!="
    case less = "<"
    case atMost = "<="
    case greater = ">"
    case atLeast = ">="
    case fallback = "??"
    case join = "~"
    case plus = "+"
    case minus = "-"
    case times = "*"
    case over = "/"
    case remainder = "%"

    /// `not` lies at 3, between `and` and the comparisons.
    var precedence: Int {
      switch self {
      case .or: 1
      case .and: 2
      case .equal, .unequal, .less, .atMost, .greater, .atLeast: 4
      case .fallback: 5
      case .join: 6
      case .plus, .minus: 7
      case .times, .over, .remainder: 8
      }
    }
  }

  /// Calls `body` with this expression and each one in it. `isOptional` says that `??` gives it a default.
  func visit(isOptional: Bool = false, _ body: (Expression, _ isOptional: Bool) -> Void) {
    body(self, isOptional)
    switch self {
    case .literal, .name: break
    case .list(let parts), .call(_, let parts): for part in parts { part.visit(body) }
    case .member(let base, let key):
      base.visit(isOptional: isOptional, body)
      key.visit(body)
    case .not(let inner): inner.visit(body)
    case .binary(let sign, let left, let right):
      left.visit(isOptional: sign == .fallback, body)
      right.visit(isOptional: sign == .fallback && isOptional, body)
    case .choice(let condition, let then, let otherwise): for part in [condition, then, otherwise] { part.visit(body) }
    }
  }

  /// The text that its value is sure to start with.
  var knownStart: String {
    switch self {
    case .literal(let value): value.text
    case .binary(.join, let left, _): left.knownStart
    default: ""
    }
  }
}

extension Expression {
  /// A column's name as it is written in an expression.
  static func source(ofName name: String) -> String {
    name.allSatisfy { $0.isLetter || $0.isNumber || "_.$".contains($0) } ? name : "`\(name)`"
  }
}
