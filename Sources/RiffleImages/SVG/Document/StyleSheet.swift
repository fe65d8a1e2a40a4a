import RiffleCore
import RiffleSyntax

/// The rules in a document's `style` elements.
struct StyleSheet {
  private struct Rule {
    var selector: CSSSelector
    var declarations: [CSSDeclaration]
    var order: Int
  }

  /// By their selectors' keys.
  private var rules: [String: [Rule]] = [:]
  private var count = 0
  private let size: Size
  /// The families of `@font-face` rules, in lower case.
  private(set) var fontFamilies = Set<String>()
  /// What it has that cannot be applied, as a message names it.
  private(set) var unsupported: [String] = []

  /// `size` is the picture's, for media queries.
  init(in root: SVGElement, size: Size) {
    self.size = size
    for element in root.all where element.kind == "style" && applies(element["media"] ?? "all") {
      add(element.children.compactMap(\.text).joined(), depth: 0)
    }
  }

  /// Gives each element its declarations. Returns whether librsvg would have missed any of them.
  func apply(to root: SVGElement, budget: WorkBudget) throws -> Bool {
    try apply(to: CSSSelector.Subject([root], at: 0, in: nil), budget: budget)
  }

  private func apply(to subject: CSSSelector.Subject, budget: WorkBudget) throws -> Bool {
    let element = subject.element
    var found: [CSSDeclaration] = []
    if !rules.isEmpty {
      let keys = Set(["*", element.kind, "#" + (element["id"] ?? "")] + subject.classes.map { "." + $0 })
      let matching = try keys.flatMap { rules[$0] ?? [] }.filter { try $0.selector.matches(subject, budget: budget) }
      found = matching.sorted { ($0.selector.specificity, $0.order) < ($1.selector.specificity, $1.order) }
        .flatMap(\.declarations)
      try budget.spend(found.reduce(0) { $0 + 50 + $1.value.utf8.count })
    }
    if let style = element["style"] { found += CSSDeclaration.list(in: style) }
    element.declarations =
      found.contains(where: \.isImportant) ? found.filter { !$0.isImportant } + found.filter(\.isImportant) : found
    var isMissed = found.contains(where: \.isHiddenFromLibRSVG)
    let children = element.children.filter { $0.text == nil }
    for position in children.indices {
      if try apply(to: CSSSelector.Subject(children, at: position, in: subject), budget: budget) { isMissed = true }
    }
    return isMissed
  }

  private mutating func add(_ text: String, depth: Int) {
    for (prelude, body) in CSSText(text).blocks where depth < 8 {
      let keyword = prelude.prefix { $0 != " " && $0 != "(" }.lowercased()
      switch keyword {
      case "@media": if applies(String(prelude.dropFirst(keyword.count))) { add(body, depth: depth + 1) }
      case "@supports", "@layer": if !prelude.hasPrefix("@supports not") { add(body, depth: depth + 1) }
      case "@font-face":
        let family = CSSDeclaration.list(in: body).last { $0.property == "font-family" }
        if let family { fontFamilies.insert(family.value.unquoted.lowercased()) }
      default: if !keyword.hasPrefix("@") { addRule(prelude, body: body, isNested: depth > 0) }
      }
    }
  }

  private mutating func addRule(_ selectors: String, body: String, isNested: Bool) {
    if !CSSText(body).blocks.isEmpty { unsupported.append("nested CSS rules") }
    let declarations = CSSDeclaration.list(in: body)
    for text in CSSText(selectors).commaSeparated {
      guard let selector = CSSSelector(text) else {
        unsupported.append("the selector \(text.quoted)")
        continue
      }
      var rule = Rule(selector: selector, declarations: declarations, order: count)
      if isNested || selector.isHiddenFromLibRSVG, !declarations.isEmpty {
        rule.declarations[0].isHiddenFromLibRSVG = true
      }
      rules[selector.key, default: []].append(rule)
      count += 1
    }
  }

  /// Whether a list of media queries holds for a screen with a light theme.
  private func applies(_ queries: String) -> Bool {
    CSSText(queries.lowercased()).commaSeparated.contains { query in
      let words = CSSText(query).replacingCalls { _, feature in holds(feature) ? " all " : " none " }.listItems
      return words.allSatisfy(["not", "only", "and", "all", "screen"].contains) != (words.first == "not")
    }
  }

  private func holds(_ feature: String) -> Bool {
    let parts = feature.split(separator: ":").map(\.trimmed)
    guard parts.count == 2 else { return false }
    guard let length = SVGStyle().length(parts[1]) else { return ["light", "no-preference"].contains(parts[1]) }
    let side = parts[0].hasSuffix("width") ? size.width : size.height
    return parts[0].hasPrefix("min-") ? side >= length : parts[0].hasPrefix("max-") ? side <= length : side == length
  }
}
