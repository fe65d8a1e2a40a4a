import RiffleCore

// What the steps share that change how a card looks, and leave the order alone.
extension Animator {
  /// The card that a step acts on: the one at `index`, else the card `lead` if it is loaded, else the top one.
  func subject(_ index: Int?, lead: Int?) throws -> CardEntry? {
    if let index { return try order.entry(atIndex: index) }
    let animated = state.flying.last { $0.id == lead } ?? state.pile.first { $0.id == lead }
    return animated.map { CardEntry(index: $0.index, id: $0.id) } ?? order.remaining.first
  }

  mutating func alter(_ card: CardEntry?, _ step: String, _ body: (inout AnimatedCard) throws -> Void) throws {
    guard let card else { return warnOfNoCard(step) }
    for group in [\AnimationState.pile, \.flying, \.sinking] {
      guard let place = state[keyPath: group].firstIndex(where: { $0.id == card.id }) else { continue }
      state[keyPath: group][place].isAltered = true
      return try body(&state[keyPath: group][place])
    }
    var animated = try takeOrLoad(card)
    animated.isAltered = true
    try body(&animated)
    offCanvas[card.id] = animated
    warn(
      "card \(card.index) is not on the canvas, so this step is not seen",
      remedy: "the card keeps the change for when it appears", severity: .note)
  }

  static func clash(_ verb: String, _ animated: AnimatedCard) -> RiffleError {
    .input("two steps \(verb) card \(animated.index) at once", remedy: "run them one after the other")
  }
}

extension AnimatedCard {
  func isFlipping(at time: Double) -> Bool { flip.map { !time.hasReached($0.timing.end) } ?? false }
}
