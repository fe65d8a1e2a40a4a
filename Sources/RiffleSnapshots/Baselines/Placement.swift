import Riffle

/// Where a card is in one frame: its centre, scale, rotation, flip and opacity.
struct Placement: Equatable {
  static let fieldCount = 6

  let values: [Double]

  /// What differs from `old`, as phrases. A difference in the last stored digit is only rounding.
  func changes(from old: Placement) -> [String] {
    func differs(_ field: Int) -> Bool { abs(values[field] - old.values[field]) > 0.0015 }
    let centre = "its centre is at \(values.point), not \(old.values.point)"
    let others = zip(2..., ["scale", "rotation", "flip angle", "opacity"]).filter { differs($0.0) }.map {
      "its \($1) is \(values[$0].plain), not \(old.values[$0].plain)"
    }
    return (differs(0) || differs(1) ? [centre] : []) + others
  }
}

/// The cards on the canvas, by number.
struct Placements {
  private(set) var cards: [Int: Placement] = [:]

  init(_ poses: [CardPose] = []) {
    for pose in poses.reversed() {
      let values = [pose.center.x, pose.center.y, pose.scale, pose.rotation, pose.turn?.angle ?? 0, pose.opacity]
      cards[pose.source] = Placement(values: values.map(\.stored))
    }
  }

  /// What a manifest stores to get here from `previous`.
  func steps(from previous: Placements) -> [[Double]]? {
    let changed = numbers(with: previous).filter { cards[$0] != previous.cards[$0] }
    return changed.isEmpty ? nil : changed.map { [Double($0)] + (cards[$0]?.values ?? []) }
  }

  mutating func apply(_ steps: [[Double]]?) {
    for step in steps ?? [] {
      cards[Int(saturating: step[0])] = step.count == 1 ? nil : Placement(values: Array(step.dropFirst()))
    }
  }

  /// A sentence for each card that is not where it was in `old`.
  func changes(from old: Placements) -> [String] {
    numbers(with: old).compactMap { number in
      guard let now = cards[number] else { return "card \(number) is no longer on the canvas" }
      guard let before = old.cards[number] else { return "card \(number) was not on the canvas" }
      let changes = now.changes(from: before)
      return changes.isEmpty ? nil : "card \(number): \(changes.joined(separator: "; "))"
    }
  }

  private func numbers(with other: Placements) -> [Int] { Set(cards.keys).union(other.cards.keys).sorted() }
}

extension Double {
  /// To three decimals, which is finer than can be seen and keeps a manifest short.
  var stored: Double { (self * 1000).isFinite ? (self * 1000).rounded() / 1000 : 0 }
}

extension [Double] {
  /// The first two numbers, as "(40, 680)".
  var point: String { "(\(self[0].plain), \(self[1].plain))" }
}
