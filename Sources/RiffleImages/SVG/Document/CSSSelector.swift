import RiffleCore
import RiffleSyntax

/// A selector of CSS, as far as it can apply to a picture that nobody points at.
struct CSSSelector {
  /// An element with its place in the document.
  final class Subject {
    let element: SVGElement
    let classes: [String]
    let parent: Subject?
    /// Among the elements that have the same parent.
    let siblings: [SVGElement]
    let position: Int

    init(_ siblings: [SVGElement], at position: Int, in parent: Subject?) {
      (element, self.siblings, self.position, self.parent) = (siblings[position], siblings, position, parent)
      classes = element["class"]?.listItems ?? []
    }
  }

  private enum Test {
    case type(String)
    case className(String)
    case attribute(String, passes: (String) -> Bool)
    case position(step: Int, offset: Int, fromEnd: Bool, ofType: Bool)
    case any([CSSSelector], isNegated: Bool)
    case root
  }

  /// From the left. Each has the combinator that joins it to the one before.
  private var compounds: [(combinator: UInt8, tests: [Test])] = [(.space, [])]
  private(set) var specificity = 0
  private(set) var isHiddenFromLibRSVG = false
  /// An id, a class or a type that its subject must have, written as in CSS, or else `*`.
  private(set) var key = "*"

  private static let neverTrue: Set = [
    "hover", "active", "focus", "focus-visible", "focus-within", "visited", "target", "checked", "disabled", "host",
    "before", "after",
  ]

  /// Nil if it is not understood.
  init?(_ text: String, depth: Int = 0) {
    guard !text.isEmpty, text.utf8.count < 1000, depth < 4 else { return nil }
    var rest = Array(text.utf8)[...]
    func name() -> String {
      var name: [UInt8] = []
      while let byte = rest.first, byte.isLetter || byte.isDigit || byte >= 0x80 || "-_\\".utf8.contains(byte) {
        rest.removeFirst()
        name.append("\\" ~= byte ? rest.popFirst() ?? byte : byte)
      }
      return String(bytes: name)
    }
    func enclosed(by open: Unicode.Scalar, _ close: Unicode.Scalar) -> String {
      var level = 1
      let inner = rest.prefix {
        level += open ~= $0 ? 1 : close ~= $0 ? -1 : 0
        return level > 0
      }
      rest = rest.dropFirst(inner.count + 1)
      return CSSText.string(inner)
    }
    while let byte = rest.first {
      if case let type = name(), !type.isEmpty {
        add(.type(type), weight: 1, key: type)
        continue
      }
      rest.removeFirst()
      switch byte {
      case "*": break
      case ".":
        let name = name()
        add(.className(name), key: "." + name)
      case "#":
        let id = name()
        add(.attribute("id") { $0 == id }, weight: 1 << 20, key: "#" + id)
      case "[": add(Self.attributeTest(enclosed(by: "[", "]")))
      case ":":
        let isPseudoElement = rest.first == byte
        if isPseudoElement { rest.removeFirst() }
        let name = name().lowercased()
        let hasArgument = rest.first == UInt8(ascii: "(")
        if hasArgument { rest.removeFirst() }
        let argument = hasArgument ? enclosed(by: "(", ")") : ""
        guard addPseudoClass(isPseudoElement ? "before" : name, argument: argument, depth: depth) else { return nil }
      case 0...32, ">", "+", "~":
        let run = [byte] + rest.prefix { $0 <= .space || ">+~".utf8.contains($0) }
        rest = rest.dropFirst(run.count - 1)
        compounds.append((run.first { $0 > .space } ?? .space, []))
        key = "*"
      default: return nil
      }
    }
  }

  func matches(_ subject: Subject, budget: WorkBudget) throws -> Bool {
    try matches(subject, upTo: compounds.count - 1, budget: budget)
  }

  private mutating func add(_ test: Test, weight: Int = 1 << 10, key: String? = nil) {
    compounds[compounds.count - 1].tests.append(test)
    specificity += weight
    self.key = key ?? self.key
  }

  private mutating func addPseudoClass(_ name: String, argument: String, depth: Int) -> Bool {
    let ofType = name.hasSuffix("-of-type")
    switch name {
    case "root": add(.root)
    case "is", "where", "not":
      let parts = CSSText(argument).commaSeparated
      let selectors = parts.compactMap { CSSSelector($0, depth: depth + 1) }
      guard selectors.count == parts.count else { return false }
      let weight = name == "where" ? 0 : selectors.map(\.specificity).max() ?? 0
      add(.any(selectors, isNegated: name == "not"), weight: weight)
      isHiddenFromLibRSVG = isHiddenFromLibRSVG || name != "not"
    case "first-child", "first-of-type", "last-child", "last-of-type":
      add(.position(step: 0, offset: 1, fromEnd: name.hasPrefix("last"), ofType: ofType))
    case "only-child", "only-of-type":
      add(.position(step: 0, offset: 1, fromEnd: false, ofType: ofType))
      add(.position(step: 0, offset: 1, fromEnd: true, ofType: ofType), weight: 0)
    case "nth-child", "nth-of-type", "nth-last-child", "nth-last-of-type":
      let formula = ["odd": "2n+1", "even": "2n"][argument] ?? argument.filter { $0 != " " }
      let parts = (formula.contains("n") ? formula : "0n" + formula).split(
        separator: "n", omittingEmptySubsequences: false)
      guard parts.count == 2, let step = Int16(["", "+", "-"].contains(parts[0]) ? parts[0] + "1" : parts[0]),
        let offset = parts[1].isEmpty ? 0 : Int16(parts[1])
      else { return false }
      add(.position(step: Int(step), offset: Int(offset), fromEnd: name.hasPrefix("nth-last"), ofType: ofType))
    default:
      add(.any([], isNegated: false))
      return Self.neverTrue.contains(name)
    }
    return true
  }

  private static func attributeTest(_ text: String) -> Test {
    guard let equals = text.firstIndex(of: "=") else { return .attribute(text) { _ in true } }
    let wanted = String(text[equals...].dropFirst()).unquoted
    let name = text[..<equals].prefix { !"~|^$*".contains($0) }.trimmed
    return switch text[..<equals].last {
    case "~": .attribute(name) { $0.listItems.contains(wanted) }
    case "|": .attribute(name) { ($0 + "-").hasPrefix(wanted + "-") }
    case "^": .attribute(name) { $0.hasPrefix(wanted) }
    case "$": .attribute(name) { $0.hasSuffix(wanted) }
    case "*": .attribute(name) { $0.contains(wanted) }
    default: .attribute(name) { $0 == wanted }
    }
  }

  private func matches(_ subject: Subject, upTo index: Int, budget: WorkBudget) throws -> Bool {
    try budget.spend(10 * (1 + compounds[index].tests.count))
    guard try compounds[index].tests.allSatisfy({ try Self.passes($0, subject, budget: budget) }) else { return false }
    guard index > 0 else { return true }
    let combinator = compounds[index].combinator
    func next(after subject: Subject) -> Subject? {
      if combinator == .space || ">" ~= combinator { return subject.parent }
      return subject.position > 0 ? Subject(subject.siblings, at: subject.position - 1, in: subject.parent) : nil
    }
    let candidates = sequence(first: subject, next: next).dropFirst()
    return try candidates.prefix(">+".utf8.contains(combinator) ? 1 : .max).contains {
      try matches($0, upTo: index - 1, budget: budget)
    }
  }

  private static func passes(_ test: Test, _ subject: Subject, budget: WorkBudget) throws -> Bool {
    switch test {
    case .type(let kind): return subject.element.kind == kind
    case .className(let name): return subject.classes.contains(name)
    case .attribute(let name, let passes):
      guard let value = subject.element[name] else { return false }
      try budget.spend(value.utf8.count)
      return passes(value)
    case .root: return subject.parent == nil
    case .any(let selectors, let isNegated):
      return try selectors.contains { try $0.matches(subject, budget: budget) } != isNegated
    case .position(let step, let offset, let fromEnd, let ofType):
      let counted = fromEnd ? subject.siblings[subject.position...] : subject.siblings[...subject.position]
      if ofType { try budget.spend(counted.count) }
      let distance = (ofType ? counted.count { $0.name == subject.element.name } : counted.count) - offset
      return step == 0 ? distance == 0 : distance % step == 0 && distance / step >= 0
    }
  }
}
