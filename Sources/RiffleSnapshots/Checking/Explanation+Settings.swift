import RiffleCore
import RiffleSystem

// A baseline from 0.1 has no settings, and then nothing is said of them.
extension Explanation {
  private typealias Step = Manifest.Settings.Step

  var steps: [String] {
    guard let before = old.settings?.steps, let now = new.settings?.steps else { return [] }
    var (removed, added) = ([Step](), [Step]())
    // A step that is put in renumbers the rest, and does not change them.
    for change in now.difference(from: before, by: { ($0.kind, $0.values) == ($1.kind, $1.values) }) {
      switch change {
      case .remove(_, let step, _): removed.insert(step, at: 0)
      case .insert(_, let step, _): added.append(step)
      }
    }
    let changes = added.flatMap { step -> [String] in
      guard let index = removed.firstIndex(where: { $0.kind == step.kind }) else {
        return ["step \(step.number): the \(step.kind) is new"]
      }
      var (was, lines) = (removed.remove(at: index).values, [String]())
      if step.kind == "flip", let from = was["edge"], let to = step.values["edge"], from != to {
        (was["edge"], lines) = (to, ["the flip is from the \(to), not the \(from.printable)"])
      }
      lines += Self.changes(from: was, to: step.values).map { "the \(step.kind)'s \($0)" }
      return lines.map { "step \(step.number): \($0)" }
    }
    return changes + removed.map { "the \($0.kind.printable) that was step \($0.number.printable) is gone" }
  }

  /// Those of the scene, its cards and their views.
  var styles: [String] {
    guard let before = old.settings, let now = new.settings else { return [] }
    var lines = Self.changes(from: before.scene, to: now.scene).map { "the scene's \($0)" }
    for (number, values) in now.cards.sorted(by: { ($0.key.count, $0.key) < ($1.key.count, $1.key) }) {
      let name = now.cards.count == 1 ? "the card" : "card \(number)"
      lines += Self.changes(from: before.cards[number] ?? values, to: values).map { "\(name): its \($0)" }
    }
    let earlier = Dictionary(Self.keyed(old.views)) { first, _ in first }
    for (key, view) in Self.keyed(new.views) {
      guard let was = earlier[key] else { continue }
      lines += Self.changes(from: was.style ?? [:], to: view.style ?? [:]).map { "\(name(of: view)): its \($0)" }
    }
    return lines
  }

  private static func changes(from old: [String: String], to new: [String: String]) -> [String] {
    Set(old.keys).union(new.keys).sorted().compactMap { key in
      switch (old[key]?.printable, new[key]?.printable) {
      case (let before?, let now?): before == now ? nil : "\(key.printable) is \(now), not \(before)"
      case (let before?, nil): "\(key.printable) is the default, not \(before)"
      case (nil, let now): "\(key) is \(now ?? ""), not the default"
      }
    }
  }
}
