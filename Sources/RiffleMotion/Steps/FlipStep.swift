import RiffleCore

extension Step {
  /// Turns a card over in 0.7 s.
  ///
  /// - Parameters:
  ///   - edge: The edge that comes toward the viewer.
  ///   - card: The card's index. The default is the top card.
  ///   - perspective: The eye's distance in points. The default is 2.5 times the card's longer side.
  ///   - pullBack: Whether the card moves away as it turns, so that its near edge never grows.
  ///   - shade: How much darker the face is when edge on, from 0 to 1.
  ///   - duration: Seconds, in place of 0.7.
  ///   - curve: The pace, in place of `easeInOut`.
  /// - Returns: The step.
  public static func flip(
    from edge: Edge = .right, card: Int? = nil, perspective: Double? = nil, pullBack: Bool = true,
    shade: Double = 0.3, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    Step(
      FlipStep(card: card, edge: edge, perspective: perspective, pullBack: pullBack, shade: shade), duration: duration,
      curve: curve)
  }

  /// Turns several cards over, each in 0.7 s and `stagger` seconds after the one before.
  public static func flip(
    from edge: Edge = .right, cards: CardSelection, stagger: Double = 0, perspective: Double? = nil,
    pullBack: Bool = true, shade: Double = 0.3, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    var action = FlipStep(edge: edge, perspective: perspective, pullBack: pullBack, shade: shade)
    (action.cards, action.stagger) = (cards, stagger)
    return Step(action, duration: duration, curve: curve)
  }
}

/// Turns a card over.
package struct FlipStep: CardStep {
  package var cards: CardSelection?
  package var stagger = 0.0
  package var edge: Edge
  package var perspective: Double?
  package var pullBack: Bool
  package var shade: Double

  package init(
    card: Int? = nil, edge: Edge = .right, perspective: Double? = nil, pullBack: Bool = true,
    shade: Double = MotionDefaults.flipShade
  ) {
    cards = card.map { [$0] }
    self.edge = edge
    self.perspective = perspective
    self.pullBack = pullBack
    self.shade = shade
  }

  package func turnsCards(in arrangement: Arrangement) -> Bool { true }

  package func movedCard(_ step: Step, on animator: Animator, lead: Int?) throws -> CardEntry? {
    // A step that takes no time only gets the card ready.
    step.duration == 0 ? nil : try animator.subject(card, lead: lead)
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    let timing = animator.timing(step.duration ?? MotionDefaults.flipDuration, step.resolvedCurve)
    let flip = Flip(timing: timing, from: edge, perspective: perspective, pullsBack: pullBack, shade: shade)
    try animator.flip(animator.subject(card, lead: lead), flip)
  }
}

extension Animator {
  fileprivate mutating func flip(_ card: CardEntry?, _ flip: Flip) throws {
    try AllowedRange.positive.check(flip.perspective, "the flip's perspective")
    try AllowedRange.share.check(flip.shade, "the flip's shade")
    let now = now
    let isPicked = state.round.map { $0.picked == card?.id && !now.hasReached($0.end) } ?? false
    try alter(card, "flip") { animated in
      if isPicked || animated.isFlipping(at: now) { throw Self.clash("flip", animated) }
      let reach = flip.reach(of: animated.frame.size)
      if !flip.pullsBack, let perspective = flip.perspective, perspective <= reach {
        throw RiffleError.input(
          "a perspective of \(perspective.plain) puts the eye in the way of a card that reaches \(reach.plain) toward it",
          remedy: "use a perspective above \(reach.plain), or turn pullBack on")
      }
      if animated.flip != nil { animated.face = animated.face.other }
      animated.flip = flip
    }
  }
}
