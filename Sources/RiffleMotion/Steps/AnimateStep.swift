import RiffleCore

extension Step {
  /// Moves, scales, turns or fades a card in 0.7 s. Whatever is nil stays as it is.
  ///
  /// `x` and `y` are points from the card's place at rest, and `rotate` is degrees clockwise.
  public static func animate(
    card: Int? = nil, x: Double? = nil, y: Double? = nil, scale: Double? = nil, rotate: Double? = nil,
    opacity: Double? = nil, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    func value(_ number: Double?) -> MotionValue? { number.map { MotionValue($0) } }
    let target = MotionValues(
      x: value(x), y: value(y), scale: value(scale), rotate: value(rotate), opacity: value(opacity))
    return Step(AnimateStep(cards: card.map { [$0] }, to: target), duration: duration, curve: curve)
  }

  /// Animates cards in 0.7 s, each `stagger` seconds after the one before. With nil, it animates the top card.
  ///
  /// A value that is only in `from` ends as it is now. The first `from` of a value also holds before its step begins.
  public static func animate(
    cards: CardSelection?, from: MotionValues = MotionValues(), to: MotionValues = MotionValues(), stagger: Double = 0,
    duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    Step(AnimateStep(cards: cards, from: from, to: to, stagger: stagger), duration: duration, curve: curve)
  }
}

/// Moves, scales, turns or fades cards.
package struct AnimateStep: CardStep {
  package var cards: CardSelection?
  package var from: MotionValues
  package var to: MotionValues
  package var stagger: Double

  package init(cards: CardSelection?, from: MotionValues = MotionValues(), to: MotionValues, stagger: Double = 0) {
    (self.cards, self.from, self.to, self.stagger) = (cards, from, to, stagger)
  }

  package func turnsCards(in arrangement: Arrangement) -> Bool {
    [from[.rotateX], from[.rotateY], to[.rotateX], to[.rotateY]].flatMap { $0?.ends ?? [] }.contains { abs($0) > 90 }
  }

  package func forTarget(share: Double) -> AnimateStep {
    AnimateStep(cards: cards, from: from.forTarget(share: share), to: to.forTarget(share: share))
  }

  package func movedCard(_ step: Step, on animator: Animator, lead: Int?) throws -> CardEntry? {
    // A step that takes no time only gets the card ready.
    step.duration == 0 ? nil : try animator.subject(card, lead: lead)
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    try from.validate()
    try to.validate()
    let timing = animator.timing(step.duration ?? MotionDefaults.animateDuration, step.resolvedCurve)
    try animator.animate(animator.subject(card, lead: lead), self, timing)
  }
}

extension Animator {
  fileprivate mutating func animate(_ card: CardEntry?, _ step: AnimateStep, _ timing: Timing) throws {
    var starts: [(channel: AnimatedCard.Channel, from: Double?)] = []
    try alter(card, "animate") { animated in
      for property in MotionValues.Property.allCases where step.from[property] != nil || step.to[property] != nil {
        let channel = AnimatedCard.Channel.animated(property)
        if animated.isMoving(channel, at: timing.start) { throw Self.clash("animate \"\(property)\" of", animated) }
        let from = step.from[property]?.value(share: 0.5)
        let target = step.to[property]?.value(share: 0.5) ?? animated.value(channel, at: timing.start)
        if let from { animated.set(channel, to: from) }
        animated.move(channel, to: target, timing, now: timing.start)
        starts.append((channel, from))
      }
    }
    guard let card else { return }
    for (channel, from) in starts where tracks.firstMoves[card.id]?[channel] == nil {
      tracks.firstMoves[card.id, default: [:]][channel] = (from, timing.start)
    }
    // A card that leaves its cell passes over its neighbours, not under them.
    if layout.isGrid, let place = state.pile.firstIndex(where: { $0.id == card.id }) {
      state.pile.insert(state.pile.remove(at: place), at: 0)
    }
  }
}
