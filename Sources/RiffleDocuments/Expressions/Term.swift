import RiffleCore
import RiffleSyntax

/// A value in an expression, and the file that it came from.
struct Term: Sendable {
  var value: DataValue
  /// It decides what a path is relative to, and whether `1,5` is a number.
  var origin: DataRow.Origin?

  init(_ value: DataValue, from origin: DataRow.Origin? = nil) { (self.value, self.origin) = (value, origin) }

  /// Another value from the same file.
  func with(_ value: DataValue) -> Term { Term(value, from: origin) }

  var isTrue: Bool {
    switch value {
    case .flag(let flag): flag
    case .number(let number), .formatted(_, let number, nil): number != 0
    case .text(let text): (try? Scalar.condition.parse(text)) == true
    default: !value.isEmpty
    }
  }

  /// The value as a message shows it.
  var shown: String {
    switch value {
    case .list: "a list"
    case .mapping: "a mapping"
    default: value.isEmpty ? "an empty value" : value.text.quoted
    }
  }

  func text() throws -> String {
    switch value {
    case .missing(let cause):
      throw RiffleError.input(cause, remedy: "add it, or give a default with ??, as in colors[kind] ?? 'gray'")
    case .mapping(let members):
      throw RiffleError.input(
        "a mapping is not text", remedy: "name one value in it, as in .\(members.keys.min() ?? "name")")
    case .list(let items): return try items.map { try with($0).text() }.joined(separator: ", ")
    default: return value.text
    }
  }

  /// Nil if it is not a number.
  var numberIfAny: Double? {
    switch value {
    case .number(let number), .formatted(_, let number, _): return number
    case .text(let text):
      let number = Double(decimal: BoundText.withDecimalPoint(text.trimmed, separator: origin?.separator))
      return number?.isFinite == true ? number : nil
    default: return nil
    }
  }

  func number() throws -> Double {
    if hasDoubtfulPoint {
      throw RiffleError.input(
        "the point in \(shown) may mark thousands, as it often does in a file with semicolons",
        remedy: "write it with no point for thousands, and with a comma for decimals")
    }
    if let numberIfAny { return numberIfAny }
    if case .missing = value { _ = try text() }
    throw RiffleError.input(
      "\(shown) is not a number",
      remedy: value.isEmpty
        ? "fill in the cell, or give a default, as in (cost ?? 0)"
        : "write digits with a point for decimals and no unit, and join text with ~")
  }

  private var hasDoubtfulPoint: Bool {
    guard origin?.separator == UInt8(ascii: ";"), case .text(let text) = value else { return false }
    let halves = text.trimmed.trimmingPrefix("-").utf8.split(separator: UInt8(ascii: "."))
    return halves.count == 2 && halves[0].count <= 3 && halves[0].first != UInt8(ascii: "0") && halves[1].count == 3
      && halves.joined().allSatisfy(\.isDigit)
  }

  func count() throws -> Int {
    let number = try number()
    guard number >= 0, number == number.rounded() else {
      throw RiffleError.input("\(shown) is not a whole number of 0 or more", remedy: "round it, as in round(x)")
    }
    return Int(saturating: number)
  }

  /// A list's items, or text cut at each separator, with no empty parts.
  func items(separator: String = ",") throws -> [DataValue] {
    if case .list(let items) = value { return items }
    if value.isEmpty { return [] }
    return try text().parts(between: separator).map(\.trimmed).filter { !$0.isEmpty }.map(DataValue.text)
  }

  func date(order: CivilDate.Order?) throws -> CivilDate {
    if case .formatted(_, _, let date?) = value { return date }
    return try CivilDate(text().trimmed, order: order)
  }

  /// A mapping's member or a list's item. `name` is what messages call this value.
  func member(_ key: Term, name: String) throws -> Term {
    if case .missing = value { return self }
    if case .missing = key.value { return key }
    let missing = { with(.missing("\(name) has no \(key.value.text.quoted)")) }
    if case .mapping(let members) = value {
      return members[ColumnNames.key(for: try key.text())].map(with) ?? missing()
    }
    guard let number = key.numberIfAny, number == number.rounded() else { return missing() }
    let items = try items()
    let index = Int(saturating: number) + (number < 0 ? items.count : 0)
    return items.indices.contains(index) ? with(items[index]) : missing()
  }

  func equals(_ other: Term) throws -> Bool {
    switch (value, other.value) {
    case (.number, _), (_, .number): numberIfAny == other.numberIfAny
    case (.flag, _), (_, .flag): isTrue == other.isTrue
    case (.missing, _), (_, .missing): value.isEmpty && other.value.isEmpty
    default: try text() == other.text()
    }
  }

  /// Numbers compare as numbers, dates as dates, and other text by its characters.
  func precedes(_ other: Term, order: CivilDate.Order?) throws -> Bool {
    if !isDateCell, !other.isDateCell {
      if numberIfAny != nil || other.numberIfAny != nil { return try number() < other.number() }
      guard readsAsDate || other.readsAsDate else { return try text() < other.text() }
    }
    return try date(order: order).instant < other.date(order: order).instant
  }

  private var isDateCell: Bool { if case .formatted(_, _, .some) = value { true } else { false } }

  private var readsAsDate: Bool {
    CivilDate.Order.allCases.contains { (try? date(order: $0)) != nil }
  }
}
