import RiffleCore

/// A CSS `calc()`, `min()`, `max()` or `clamp()`, worked out as far as it can be without knowing what 100% is.
public struct Calculation: Sendable, Hashable {
  fileprivate indirect enum Term: Sendable, Hashable {
    case linear(fixed: Double, percent: Double)
    case sum(Term, Term)
    case scaled(Term, Double)
    case least([Term])
    case greatest([Term])

    func value(whole: Double) -> Double {
      switch self {
      case .linear(let fixed, let percent): fixed + whole * percent / 100
      case .sum(let a, let b): a.value(whole: whole) + b.value(whole: whole)
      case .scaled(let term, let factor): term.value(whole: whole) * factor
      case .least(let terms): terms.map { $0.value(whole: whole) }.min() ?? 0
      case .greatest(let terms): terms.map { $0.value(whole: whole) }.max() ?? 0
      }
    }

    var constant: Double? { if case .linear(let fixed, 0) = self { fixed } else { nil } }

    func times(_ factor: Double) -> Term {
      guard case .linear(let fixed, let percent) = self else { return .scaled(self, factor) }
      return .linear(fixed: fixed * factor, percent: percent * factor)
    }

    func plus(_ other: Term) -> Term {
      guard case .linear(let a, let b) = self, case .linear(let c, let d) = other else { return .sum(self, other) }
      return .linear(fixed: a + c, percent: b + d)
    }
  }

  fileprivate var term: Term
  /// `px` for a length or a percentage, `deg` for an angle, and empty for a number.
  package fileprivate(set) var unit: String

  fileprivate init(_ term: Term, unit: String) { (self.term, self.unit) = (term, unit) }

  /// A length of `points` plus a percentage, as in `calc(100% - 20px)`.
  public init(points: Double, percent: Double) { self.init(.linear(fixed: points, percent: percent), unit: "px") }

  package init?(css text: String) {
    // The limit on length also bounds the depth of every recursion here.
    guard text.utf8.count <= 500, text.utf8.last == UInt8(ascii: ")"), text.utf8.first?.isLetter == true else {
      return nil
    }
    var parser = CalculationParser(rest: Array(text.lowercased().utf8)[...])
    guard let parsed = parser.factor(), parser.rest.isEmpty, parsed.term.value(whole: 100).isFinite else { return nil }
    self = parsed
  }

  /// The value where 100% is `whole`. It is always finite.
  package func value(whole: Double) -> Double {
    let value = term.value(whole: whole)
    return value.isNaN ? 0 : value.clamped(to: -32 * .largestLength...32 * .largestLength)
  }

  package func minus(_ other: Calculation) -> Calculation { Calculation(term.plus(other.term.times(-1)), unit: unit) }

  /// The value and its unit, if one number can say it.
  package var simplified: (value: Double, unit: String)? {
    guard case .linear(let fixed, let percent) = term else { return nil }
    return percent == 0 ? (fixed, unit) : fixed == 0 ? (percent, "%") : nil
  }
}

private struct CalculationParser {
  var rest: ArraySlice<UInt8>
  var depth = 0

  mutating func factor() -> Calculation? {
    rest = rest.drop(while: \.isSpace)
    let name = String(bytes: rest.prefix(while: \.isLetter))
    rest = rest.dropFirst(name.utf8.count)
    guard take("(") else {
      // Tailwind's `rounded-full` is `calc(infinity * 1px)`.
      if name == "infinity" { return Calculation(.linear(fixed: .largestLength, percent: 0), unit: "") }
      return name.isEmpty ? number() : nil
    }
    depth += 1
    defer { depth -= 1 }
    var arguments: [Calculation] = []
    repeat {
      guard depth <= 16, let argument = sum(), argument.unit == (arguments.first ?? argument).unit else { return nil }
      arguments.append(argument)
    } while take(",")
    guard take(")") else { return nil }
    let (terms, unit) = (arguments.map(\.term), arguments[0].unit)
    func folded(_ term: Calculation.Term) -> Calculation {
      let isConstant = terms.allSatisfy { $0.constant != nil }
      return Calculation(isConstant ? .linear(fixed: term.value(whole: 0), percent: 0) : term, unit: unit)
    }
    switch (name, terms.count) {
    case ("", 1), ("calc", 1): return arguments[0]
    case ("min", _): return folded(.least(terms))
    case ("max", _): return folded(.greatest(terms))
    case ("clamp", 3): return folded(.greatest([terms[0], .least([terms[1], terms[2]])]))
    default: return nil
    }
  }

  private mutating func sum() -> Calculation? {
    guard var total = product() else { return nil }
    while let sign = take("+") ? 1.0 : take("-") ? -1.0 : nil {
      guard let next = product(), next.unit == total.unit else { return nil }
      total.term = total.term.plus(next.term.times(sign))
    }
    return total
  }

  private mutating func product() -> Calculation? {
    guard var total = factor() else { return nil }
    while let divides = take("/") ? true : take("*") ? false : nil {
      guard var next = factor() else { return nil }
      if !divides, total.unit.isEmpty { swap(&total, &next) }
      guard next.unit.isEmpty, let number = next.term.constant, !divides || number != 0 else { return nil }
      total.term = total.term.times(divides ? 1 / number : number)
    }
    return total
  }

  private mutating func number() -> Calculation? {
    let sign = rest.first == UInt8(ascii: "-") || rest.first == UInt8(ascii: "+") ? 1 : 0
    let length = sign + rest.dropFirst(sign).prefix { $0.isDigit || $0.isLetter || ".%".utf8.contains($0) }.count
    guard let quantity = Quantity(String(bytes: rest.prefix(length))) else { return nil }
    rest = rest.dropFirst(length)
    switch quantity.unit {
    case "%": return Calculation(points: 0, percent: quantity.value)
    case "", "px": return Calculation(.linear(fixed: quantity.value, percent: 0), unit: quantity.unit)
    default: return quantity.degrees.map { Calculation(.linear(fixed: $0, percent: 0), unit: "deg") }
    }
  }

  private mutating func take(_ character: Unicode.Scalar) -> Bool {
    rest = rest.drop(while: \.isSpace)
    guard rest.first == UInt8(ascii: character) else { return false }
    rest.removeFirst()
    return true
  }
}
