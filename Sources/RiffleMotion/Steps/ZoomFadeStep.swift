import RiffleCore

extension Step {
  /// Shrinks a card to nothing as it fades, in 0.7 s.
  ///
  /// With `reverse` the card appears instead. If no earlier step has moved it, it is out of sight until then.
  public static func zoomFade(
    card: Int? = nil, reverse: Bool = false, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    Step(ZoomFadeStep(card: card, reverse: reverse), duration: duration, curve: curve)
  }

  /// Zoom-fades several cards, each in 0.7 s and `stagger` seconds after the one before.
  public static func zoomFade(
    cards: CardSelection, stagger: Double = 0, reverse: Bool = false, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    var action = ZoomFadeStep(reverse: reverse)
    (action.cards, action.stagger) = (cards, stagger)
    return Step(action, duration: duration, curve: curve)
  }
}

/// Shrinks and fades a card, or brings it in.
package struct ZoomFadeStep: CardStep {
  package var cards: CardSelection?
  package var stagger = 0.0
  package var reverse: Bool

  package init(card: Int? = nil, reverse: Bool = false) {
    cards = card.map { [$0] }
    self.reverse = reverse
  }

  package var isEntrance: Bool { reverse }

  package func movedCard(_ step: Step, on animator: Animator, lead: Int?) throws -> CardEntry? {
    try animator.subject(card, lead: lead)
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    let timing = animator.timing(step.duration ?? MotionDefaults.zoomFadeDuration, step.resolvedCurve)
    try animator.zoomFade(animator.subject(card, lead: lead), reverse: reverse, timing)
  }
}

extension Animator {
  fileprivate mutating func zoomFade(_ card: CardEntry?, reverse: Bool, _ timing: Timing) throws {
    try alter(card, "zoom-fade") { animated in
      if animated.isMoving(.vanish, at: timing.start) { throw Self.clash("zoom-fade", animated) }
      animated.set(.vanish, to: reverse ? 1 : 0)
      animated.move(.vanish, to: reverse ? 0 : 1, timing, now: timing.start)
    }
  }
}
