import RiffleCore
import RiffleSyntax
import Synchronization

/// A list of Tailwind 4's classes, read into declarations.
package struct Tailwind: Sendable {
  /// A declaration, with the CSS that it was read from.
  package struct Entry: Sendable {
    package let name: String
    package let value: String
    package let declaration: Declaration
  }

  /// A class and what it sets.
  private struct Rule {
    let source: TailwindClass
    let rank: Int
    let settings: [Utility.Setting]

    /// A rule of a higher tier beats one of a lower, even where it is a shorthand and the other refines it.
    var tier: (Int, Double, Double) {
      (source.isImportant ? 1 : 0, source.widths.lowerBound, -source.widths.upperBound)
    }

    /// The order of Tailwind's stylesheet. The order of the list makes no difference.
    func precedes(_ other: Rule) -> Bool {
      if tier != other.tier { return tier < other.tier }
      return rank != other.rank ? rank < other.rank : source.name.precedesNaturally(other.source.name)
    }
  }

  /// What the classes with no breakpoint say.
  package let entries: [Entry]
  /// What all the classes say, from each width of the canvas on. Empty if none has a breakpoint.
  private let byWidth: [(least: Double, entries: [Entry])]
  private let text: String

  private static let (mostClasses, mostBreakpoints) = (200, 16)

  private struct CacheKey: Hashable {
    var list: ExactString
    var dpi: Double?
    var isForCard: Bool
  }

  /// A server gets the same design again and again with other text, and reading it costs as much as painting it.
  private static let cache = Mutex(LRUCache<CacheKey, Tailwind>(budget: 2 << 20))

  /// Reads `list` in the current ``CSSContext``.
  package init(_ list: String, forCard: Bool = false) throws {
    let key = CacheKey(list: ExactString(list), dpi: CSSContext.current.dpi, isForCard: forCard)
    if let known = Self.cache.withLock({ $0.value(for: key) }) {
      self = known
      return
    }
    let read = try Tailwind(parsing: list, forCard: forCard)
    self = read
    // What a `url()` names depends on the scene's folder, and on whether it may name a file at all.
    guard list.utf8.count <= 2000, !list.lowercased().contains("url(") else { return }
    let cost = read.allEntries.reduce(256 + list.utf8.count) { $0 + 512 + $1.value.utf8.count }
    Self.cache.withLock { $0.insert(read, for: key, cost: cost) }
  }

  private init(parsing list: String, forCard: Bool) throws {
    let names = TailwindClass.names(in: list)
    guard names.count <= Self.mostClasses else {
      throw RiffleError.input("tw has over \(Self.mostClasses) classes", remedy: "use fewer")
    }
    let rules = try names.map { try Self.rule(for: TailwindClass($0)) }.sorted { $0.precedes($1) }
    let conditional = rules.map(\.source.widths).filter { $0 != TailwindClass.allWidths }
    let edges = Set(conditional.flatMap { [0, $0.lowerBound, $0.upperBound] }).filter(\.isFinite)
    guard edges.count <= Self.mostBreakpoints + 1 else {
      throw RiffleError.input("tw has over \(Self.mostBreakpoints) breakpoints", remedy: "use fewer")
    }
    text = list
    entries = try Self.entries(of: rules.filter { $0.source.widths == TailwindClass.allWidths }, forCard: forCard)
    byWidth = try edges.sorted().map { width in
      (width, try Self.entries(of: rules.filter { $0.source.widths.contains(width) }, forCard: forCard))
    }
  }

  /// What it says at any width.
  package var allEntries: [Entry] { entries + byWidth.flatMap(\.entries) }

  package var hasBreakpoints: Bool { !byWidth.isEmpty }

  package func apply(to style: inout Style) {
    for entry in entries { style.apply(entry.declaration) }
    guard hasBreakpoints else { return }
    // The font size and the colour are worked out before the values that are relative to them.
    for (name, isEarly) in [("fontSize", true), ("tw", false)] {
      let pending = PendingDeclaration(name: name, text: text) { [byWidth] style in
        let width = CSSContext.current.surroundings?.viewport.width ?? 0
        for entry in byWidth.last(where: { $0.least <= width })?.entries ?? []
        where isEarly == (entry.name == "fontSize" || entry.name == "color") {
          style.apply(entry.declaration)
          if let relative = style.pending.popLast() { try relative.apply(&style) }
        }
      }
      style.pending.append(pending)
    }
  }

  static let theme = Dictionary(
    themeText.utf8.split(separator: .newline).map { line in
      let name = line.prefix { $0 != .space }
      return (String(bytes: name), String(bytes: line.dropFirst(name.count + 1)))
    }
  ) { first, _ in first }

  /// By their roots.
  static let utilities: [String: [(rank: Int, utility: Utility)]] = {
    let groups = Utility.layout + Utility.text + Utility.paint + Utility.effects
    let ranked = groups.enumerated().flatMap { rank, group in group.map { (rank: rank, utility: $0) } }
    return Dictionary(grouping: ranked, by: \.utility.root)
  }()

  static func settings(of name: String) -> (rank: Int, settings: [Utility.Setting])? {
    for (root, argument) in TailwindClass.readings(of: name) {
      for (rank, utility) in utilities[root] ?? [] {
        if let settings = utility.read(argument) { return (rank, settings) }
      }
    }
    return nil
  }

  private static let propertyOrder = Dictionary(Style.properties.enumerated().map { ($1.name, $0) }) { first, _ in first
  }

  private static func rule(for source: TailwindClass) throws -> Rule {
    guard !source.name.contains("var(--") else { throw unknown(source) }
    if let (name, value) = source.arbitraryProperty {
      let property = try blaming([source]) { try StyleText.property(named: name) }
      return Rule(source: source, rank: -1, settings: [(property.name, value)])
    }
    guard let (rank, settings) = settings(of: source.name) else { throw unknown(source) }
    return Rule(source: source, rank: rank, settings: settings)
  }

  private static func entries(of rules: [Rule], forCard: Bool) throws -> [Entry] {
    var (winners, parts, partRules) = ([String: (value: String, rules: [Int])](), [String: String](), [String: Int]())
    for (index, rule) in rules.enumerated() {
      for (name, value) in rule.settings {
        if name.utf8.first == UInt8(ascii: "-") {
          let part = String(bytes: name.utf8.dropFirst(2))
          (parts[part], partRules[part]) = (value, index)
        } else {
          winners[name] = (value, [index])
        }
      }
    }
    for (name, value, used) in TailwindParts.properties(from: parts) {
      let sources = Set(used.compactMap { partRules[$0] }).sorted()
      if let whole = winners[name]?.rules.last, let last = sources.last, rules[whole].tier >= rules[last].tier {
        continue
      }
      winners[name] = (value, sources)
    }
    let ordered = winners.map { (name: $0.key, winner: $0.value, place: propertyOrder[$0.key] ?? -1) }.sorted { a, b in
      let (first, second) = (rules[a.winner.rules.last ?? 0].tier, rules[b.winner.rules.last ?? 0].tier)
      return first != second ? first < second : (a.place, a.name) < (b.place, b.name)
    }
    return try ordered.compactMap { name, winner, _ in
      try blaming(winner.rules.map { rules[$0].source }) {
        if forCard { try StyleText.property(named: name).checkAppliesToCards() }
        return try StyleText.declaration(name, winner.value).map {
          Entry(name: name, value: winner.value, declaration: $0)
        }
      }
    }
  }

  private static func blaming<Value>(_ classes: @autoclosure () -> [TailwindClass], _ body: () throws -> Value) throws
    -> Value
  {
    do {
      return try body()
    } catch {
      let cause = RiffleError(error).diagnostics[0]
      let isPlain = cause.message.hasPrefix("Riffle cannot draw")
      throw Self.error(
        for: classes().map(\.text).joined(separator: " "), isPlain ? nil : cause.message, remedy: cause.remedy)
    }
  }
}

extension String {
  /// Compares bytes, and runs of digits by their values, so that `p-2` comes before `p-10`.
  fileprivate func precedesNaturally(_ other: String) -> Bool {
    var (a, b) = (utf8[...], other.utf8[...])
    while let first = a.first, let second = b.first {
      let (digits, otherDigits) = (a.prefix(while: \.isDigit).count, b.prefix(while: \.isDigit).count)
      if digits > 0, otherDigits > 0, digits != otherDigits { return digits < otherDigits }
      if first != second { return first < second }
      (a, b) = (a.dropFirst(), b.dropFirst())
    }
    return !b.isEmpty
  }
}

extension ViewConvertible {
  /// Applies Tailwind 4's classes, as in `"flex items-center gap-4 rounded-2xl bg-slate-900 p-8"`.
  ///
  /// It throws for a class that Riffle cannot draw. A later ``style(_:)`` overrides what the classes set.
  public func tw(_ classes: String) throws -> View {
    var (view, context) = (view, CSSContext())
    context.resolveURL = { $0 }
    try context.run { try Tailwind(classes) }.apply(to: &view.style)
    return view
  }
}
