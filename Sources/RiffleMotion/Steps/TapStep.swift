import RiffleCore

extension Step {
  /// Plays a 2 s round of pick-a-card in a grid or on a single card. On a stack it only selects the top card.
  public static func tap(card: Int? = nil, duration: Double? = nil, curve: Curve? = nil) -> Step {
    Step(TapStep(card: card), duration: duration, curve: curve)
  }
}

/// Selects a card, and outside a stack plays a round of pick-a-card.
package struct TapStep: StepAction {
  package var card: Int?

  package init(card: Int? = nil) {
    self.card = card
  }

  package func turnsCards(in arrangement: Arrangement) -> Bool {
    if case .stack = arrangement { false } else { true }
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    try animator.tap(card, duration: step.duration, curve: step.resolvedCurve)
  }
}

extension Animator {
  fileprivate mutating func tap(_ index: Int?, duration: Double?, curve: Curve) throws {
    guard let card = try subject(index, lead: nil) else { return warnOfNoCard("tap") }
    if let round = state.round, !now.hasReached(round.end) { return }
    guard let animated = state.pile.first(where: { $0.id == card.id }), layout.isGrid || card.index == order.topIndex
    else {
      return warn("card \(card.index) is not the top card, so the tap does nothing", remedy: "leave \"card\" out")
    }
    if layout.isStack {
      _ = timing(duration ?? 0)
    } else {
      if animated.isFlipping(at: now) { throw Self.clash("flip", animated) }
      let length = timing(duration ?? MotionDefaults.roundDuration).duration
      state.round = AnimationState.Round(picked: card.id, start: now, duration: length, curve: curve)
    }
    state.lift = (animated.pose(at: now, stackOffset: layout.stack.offset).center, now)
    report(.didSelect, index: card.index)
  }
}
