import Riffle

/// What a timeline does in one frame beyond placing cards: to variables, to views, and to the cards' tilt and stretch.
///
/// A manifest stores each value under the words that a report calls it by.
struct AnimatedValues {
  /// Keeps the manifest of a large grid small. Further views are not stored.
  private static let mostValues = 500

  private var values: [String: String] = [:]

  init() {}

  init(_ inspection: Inspection) {
    for (name, value) in inspection.variables {
      values["the variable \(name.quoted)"] =
        if case .number(let number) = value { number.stored.plain } else { value.text }
    }
    add(inspection.canvasViews, on: "the canvas")
    for card in inspection.cards.sorted(by: { $0.pose.source < $1.pose.source }) {
      for (name, value) in card.pose.tiltAndStretch {
        values["the \(name) of card \(card.pose.source)"] = value.stored.plain
      }
      add(card.views, on: "card \(card.pose.source)")
    }
  }

  private mutating func add(_ views: [Inspection.ViewState], on owner: String) {
    var seen: [String: Int] = [:]
    for view in views where values.count < Self.mostValues {
      guard let id = view.id, let motion = view.motion else { continue }
      seen[id, default: 0] += 1
      let name = "view \(id.quoted)" + (seen[id] == 1 ? "" : " (number \(seen[id, default: 0]))")
      let fields = [
        ("x", motion.offset.x), ("y", motion.offset.y), ("scale", motion.scale), ("rotation", motion.rotation),
        ("opacity", motion.opacity),
      ]
      for (field, value) in fields { values["the \(field) of \(name) on \(owner)"] = value.stored.plain }
    }
  }

  /// What a manifest stores to get here from `previous`. An empty value is one that has gone.
  func steps(from previous: AnimatedValues) -> [String: String]? {
    var changed = values.filter { previous.values[$0.key] != $0.value }
    for name in previous.values.keys where values[name] == nil { changed[name] = "" }
    return changed.isEmpty ? nil : changed
  }

  mutating func apply(_ steps: [String: String]?) {
    for (name, value) in steps ?? [:] { values[name] = value.isEmpty ? nil : value }
  }

  /// A sentence for each value that is not as it was in `old`. A difference in the last stored digit is only rounding.
  func changes(from old: AnimatedValues) -> [String] {
    Set(values.keys).union(old.values.keys).sorted().compactMap { name in
      guard let now = values[name] else { return "\(name.printable) is no longer animated" }
      guard let before = old.values[name] else { return "\(name) is \(now), and was not animated" }
      if let a = Double(now), let b = Double(before), abs(a - b) <= Double.storedTolerance { return nil }
      return now == before ? nil : "\(name) is \(now), not \(before.printable)"
    }
  }
}
