import RiffleCore

// From a parsed expression to a function of the row. Whatever no row can change is worked out here, once.
extension Compiler {
  /// `isOptional` says that there is a default, so that an unknown name is no error.
  func bind(_ expression: Expression, isOptional: Bool = false, at location: FileLocation) throws -> BoundExpression {
    template.needsBudget = true
    template.depth += 1
    defer { template.depth -= 1 }
    guard template.depth < 250 else {
      throw RiffleError.input("expressions depend on each other too deeply", remedy: "shorten the chain under `let`")
    }
    let limits = limits
    switch expression {
    case .literal(let value): return .constant(Term(value, from: DataRow.Origin(path: location.file)))
    case .name(let path): return try bind(path: path, isOptional: isOptional, at: location)
    case .list(let items): return list(of: try items.map { try bind($0, at: location) })
    case .member(let base, let key):
      let name = if case .name(let path) = base { path.joined(separator: ".") } else { "the value" }
      let parts = [try bind(base, isOptional: isOptional, at: location), try bind(key, at: location)]
      return applying(to: parts) { try $0[0].member($0[1], name: name) }
    case .call("column", let arguments) where arguments.count == 1:
      return try column(named: arguments[0], isOptional: isOptional, at: location)
    case .call(let name, let arguments):
      let function = try function(named: name, argumentCount: arguments.count)
      return applying(to: try arguments.map { try bind($0, at: location) }) { [order = template.dateOrder] terms in
        terms[0].with(try function.body(Function.Call(terms: terms, limits: limits, dateOrder: order)))
      }
    case .not(let inner): return applying(to: [try bind(inner, at: location)]) { Term(.flag(!$0[0].isTrue)) }
    case .choice(let condition, let then, let otherwise):
      let parts = try [condition, then, otherwise].map { try bind($0, at: location) }
      return folding(parts) { try parts[parts[0].evaluate($0).isTrue ? 1 : 2].evaluate($0) }
    case .binary(let sign, let left, let right):
      return binary(
        sign, try bind(left, isOptional: sign == .fallback, at: location),
        try bind(right, isOptional: sign == .fallback && isOptional, at: location))
    }
  }

  func binary(_ sign: Expression.Operator, _ left: BoundExpression, _ right: BoundExpression) -> BoundExpression {
    let (parts, order) = ([left, right], template.dateOrder)
    func test(_ holds: @escaping @Sendable (Term, Term) throws -> Bool) -> BoundExpression {
      applying(to: parts) { Term(.flag(try holds($0[0], $0[1]))) }
    }
    func arithmetic(_ operation: @escaping @Sendable (Double, Double) -> Double) -> BoundExpression {
      applying(to: parts) { terms in
        let (first, second) = (try terms[0].number(), try terms[1].number())
        guard case let result = operation(first, second), result.isFinite else {
          throw RiffleError.input(
            second == 0 ? "a number is divided by zero" : "a number is too large",
            remedy: "test it first, as in n == 0 ? 0 : total / n")
        }
        return Term(.number(result))
      }
    }
    switch sign {
    case .or: return folding(parts) { Term(.flag(try left.evaluate($0).isTrue || right.evaluate($0).isTrue)) }
    case .and: return folding(parts) { Term(.flag(try left.evaluate($0).isTrue && right.evaluate($0).isTrue)) }
    case .fallback:
      return folding(parts) { row in
        let first = try left.evaluate(row)
        return first.value.isEmpty ? try right.evaluate(row) : first
      }
    case .join: return joining(parts)
    case .equal: return test { try $0.inDecimal.equals($1.inDecimal) }
    case .unequal: return test { try !$0.inDecimal.equals($1.inDecimal) }
    case .less: return test { try $0.inDecimal.precedes($1.inDecimal, order: order) }
    case .greater: return test { try $1.inDecimal.precedes($0.inDecimal, order: order) }
    case .atMost: return test { try !$1.inDecimal.precedes($0.inDecimal, order: order) }
    case .atLeast: return test { try !$0.inDecimal.precedes($1.inDecimal, order: order) }
    case .plus: return arithmetic { $0 + $1 }
    case .minus: return arithmetic { $0 - $1 }
    case .times: return arithmetic { $0 * $1 }
    case .over: return arithmetic { $0 / $1 }
    case .remainder: return arithmetic { $0 - $1 * ($0 / $1).rounded(.down) }
    }
  }

  /// The parts as one text, which comes from the file that supplies its start.
  func joining(_ parts: [BoundExpression]) -> BoundExpression {
    applying(to: parts) { [limits] terms in
      try limits.checkGrowth(of: terms)
      return Term(.text(try terms.map { try $0.text() }.joined()), from: terms.first { !$0.value.isEmpty }?.origin)
    }
  }

  /// A list of the items or, with `keys`, a mapping.
  func list(of items: [BoundExpression], keys: [String]? = nil) -> BoundExpression {
    applying(to: items) { [limits] terms in
      try limits.checkGrowth(of: terms)
      let values = terms.map(\.value)
      guard values.allSatisfy({ $0.isShallower(than: 32) }) else {
        throw RiffleError.input("lists nest too deeply", remedy: "keep them to a few levels")
      }
      return Term(keys.map { .mapping(Dictionary(zip($0, values)) { $1 }) } ?? .list(values), from: terms.first?.origin)
    }
  }

  /// An operation on the values of all of `parts`.
  func applying(to parts: [BoundExpression], _ operation: @escaping @Sendable ([Term]) throws -> Term)
    -> BoundExpression
  {
    folding(parts) { row in
      let terms = try parts.map { try $0.evaluate(row) }
      try row.budget?.spend(bytes: terms.reduce(0) { $0 + $1.value.size })
      return try operation(terms)
    }
  }

  private func folding(_ parts: [BoundExpression], _ evaluate: @escaping @Sendable (DataRow) throws -> Term)
    -> BoundExpression
  {
    let expression = BoundExpression(evaluate: evaluate)
    guard parts.allSatisfy(\.isConstant) else { return expression }
    let result = expression.result(for: DataRow(budget: constantBudget))
    return BoundExpression(isConstant: true) { _ in try result.get() }
  }

  private func function(named name: String, argumentCount: Int) throws -> Function {
    guard let function = Function.named[name] else {
      throw name == "column"
        ? RiffleError.input("column takes one value", remedy: "write column('name_' ~ lang)")
        : RiffleError.input(
          "there is no function \(name.quoted)",
          remedy: name.suggestion(from: ["column"] + Function.named.keys.sorted()))
    }
    guard function.arity.contains(argumentCount) else {
      throw RiffleError.input(
        "\(name) cannot take \(argumentCount.counting("value"))", remedy: "write it as \(function.usage)")
    }
    return function
  }

  /// `column(name)`, which may be any column that starts as `name` is known to.
  private func column(named name: Expression, isOptional: Bool, at location: FileLocation) throws -> BoundExpression {
    let bound = try bind(name, at: location)
    if bound.isConstant, let text = try? bound.evaluate(DataRow()).text() {
      return try bind(path: [text], isOptional: isOptional, at: location)
    }
    let start = ColumnNames.key(for: name.knownStart)
    let keys = bindings.columns.keys.union(bindings.variables.keys).union(bindings.overrides.keys)
    let choices = try keys.filter { $0.hasPrefix(start) }.sorted().map {
      ($0, try bind(path: [$0], isOptional: true, at: location))
    }
    return BoundExpression { [choices = Dictionary(uniqueKeysWithValues: choices)] row in
      let name = try bound.evaluate(row).text()
      return try choices[ColumnNames.key(for: name)]?.evaluate(row)
        ?? Term(.missing("no column is named \(name.quoted)"))
    }
  }
}

extension Term {
  fileprivate var inDecimal: Term {
    if case .number(let number) = value { with(.number(number.inDecimal)) } else { self }
  }
}

extension DataValue {
  fileprivate func isShallower(than depth: Int) -> Bool {
    switch self {
    case .list(let items): depth > 0 && items.allSatisfy { $0.isShallower(than: depth - 1) }
    case .mapping(let members): depth > 0 && members.values.allSatisfy { $0.isShallower(than: depth - 1) }
    default: true
    }
  }
}

extension Limits {
  fileprivate func checkGrowth(of terms: [Term]) throws {
    let sizes = terms.map { $0.value.size + 2 }
    try checkGrowth(to: sizes.reduce(0, +), from: sizes.max() ?? 0)
  }
}
