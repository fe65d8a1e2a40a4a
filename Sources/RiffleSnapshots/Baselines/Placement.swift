import Riffle

/// How a card is posed in one frame, as numbers: its centre, then those that ``names`` lists.
struct Placement: Equatable {
  /// Zeros at the end are left out, down to this many numbers.
  static let leastCount = 6
  private static let names = [
    "scale", "rotation", "flip angle", "opacity", "overlay's opacity", "pull-back", "shade", "perspective",
  ]

  let values: [Double]

  private subscript(field: Int) -> Double { field < values.count ? values[field] : 0 }

  /// What differs from `old`, as phrases.
  func changes(from old: Placement) -> [String] {
    func differs(_ field: Int) -> Bool { abs(self[field] - old[field]) > Double.storedTolerance }
    let centre = "its centre is at \(values.point), not \(old.values.point)"
    let others = zip(2..., Self.names).filter { differs($0.0) }.map {
      "its \($1) is \(self[$0].plain), not \(old[$0].plain)"
    }
    return (differs(0) || differs(1) ? [centre] : []) + others
  }
}

extension Placement {
  fileprivate init(_ pose: CardPose) {
    var values = [pose.center.x, pose.center.y, pose.scale, pose.rotation, pose.turn?.angle ?? 0, pose.opacity]
    values.append(pose.overlays.values.max() ?? 0)
    if let turn = pose.turn { values += [turn.pullBack, turn.shade, turn.perspective] }
    while values.count > Self.leastCount, values.last?.stored == 0 { values.removeLast() }
    self.init(values: values.map(\.stored))
  }
}

/// The cards on the canvas, by number.
struct Placements {
  private(set) var cards: [Int: Placement] = [:]

  init(_ poses: [CardPose] = []) {
    for pose in poses.reversed() { cards[pose.source] = Placement(pose) }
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

extension [Double] {
  /// The first two numbers, as "(40, 680)".
  var point: String { "(\(self[0].plain), \(self[1].plain))" }
}
