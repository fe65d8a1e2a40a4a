import RiffleCore

extension Step {
  /// Moves, scales, turns or fades a card in 0.7 s. Whatever is nil stays as it is.
  ///
  /// `x` and `y` are points from the card's place at rest, and `rotate` is degrees clockwise.
  public static func animate(
    card: Int? = nil, x: Double? = nil, y: Double? = nil, scale: Double? = nil, rotate: Double? = nil,
    opacity: Double? = nil, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    var target = Transform()
    (target.x, target.y, target.scale, target.rotate, target.opacity) = (x, y, scale, rotate, opacity)
    return Step(AnimateStep(card: card, target: target), duration: duration, curve: curve)
  }
}

/// Moves, scales, turns or fades a card.
package struct AnimateStep: StepAction {
  package var card: Int?
  package var target: Transform

  package init(card: Int? = nil, target: Transform = Transform()) {
    self.card = card
    self.target = target
  }

  package func movedCard(_ step: Step, on animator: Animator, lead: Int?) throws -> CardEntry? {
    // A step that takes no time only gets the card ready.
    step.duration == 0 ? nil : try animator.subject(card, lead: lead)
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    let timing = animator.timing(step.duration ?? MotionDefaults.animateDuration, step.pace)
    try animator.animate(animator.subject(card, lead: lead), to: target, timing)
  }
}

/// Where an `animate` step takes a card. Whatever is nil stays as it is.
package struct Transform: Sendable, Hashable {
  /// The offset from the card's place at rest, in points.
  package var x: Double?
  package var y: Double?
  package var scale: Double?
  /// Degrees clockwise.
  package var rotate: Double?
  package var opacity: Double?

  package init() {}
}

extension Transform {
  func validate() throws {
    try AllowedRange.any.check(x, "x")
    try AllowedRange.any.check(y, "y")
    try AllowedRange(0...1000).check(scale, "scale")
    try AllowedRange.any.check(rotate, "rotate")
    try AllowedRange.share.check(opacity, "opacity")
  }
}

extension Animator {
  fileprivate mutating func animate(_ card: CardEntry?, to transform: Transform, _ timing: Timing) throws {
    try transform.validate()
    let targets: [(AnimatedCard.Channel, Double?)] = [
      (.x, transform.x), (.y, transform.y), (.scale, transform.scale), (.rotate, transform.rotate),
      (.opacity, transform.opacity),
    ]
    try alter(card, "animate") { animated in
      for case (let channel, let target?) in targets {
        if animated.isMoving(channel, at: timing.start) { throw Self.clash("animate \"\(channel)\" of", animated) }
        animated.move(channel, to: target, timing, now: timing.start)
      }
    }
    // A card that leaves its cell passes over its neighbours, not under them.
    if layout.isGrid, let place = state.pile.firstIndex(where: { $0.id == card?.id }) {
      state.pile.insert(state.pile.remove(at: place), at: 0)
    }
  }
}
