import RiffleCore

extension Step {
  /// Sends the top card off the canvas.
  public static func swipe(
    _ direction: SwipeDirection, animated: Bool = true, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    Step(SwipeStep(direction: direction, animated: animated), duration: duration, curve: curve)
  }
}

/// Sends the top card off the canvas.
package struct SwipeStep: StepAction {
  package var direction: SwipeDirection
  package var animated: Bool

  package init(direction: SwipeDirection, animated: Bool = true) {
    self.direction = direction
    self.animated = animated
  }

  package func movedCard(_ step: Step, on animator: Animator, lead: Int?) throws -> CardEntry? {
    animator.order.remaining.first
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    try animator.swipe(direction, duration: animated ? step.duration : 0, curve: step.resolvedCurve)
  }
}

extension Animator {
  fileprivate mutating func swipe(_ direction: SwipeDirection, duration: Double?, curve: Curve) throws {
    try requirePile("swipe")
    guard let top = state.pile.first else { return warnOfNoCard("swipe") }
    liftFinger()
    let options = top.traits.options
    let flight = timing(duration ?? options.totalSwipeDuration, curve)
    let fade = options.relativeSwipeOverlayFadeDuration
    let wait = top.traits.overlays.contains(direction) ? fade : 0
    let end = swipeEnd(of: top, direction)
    state.pile[0].showOverlay(direction, flight.during(0...wait))
    state.pile[0].moveSwipe(to: end.offset, rotation: end.rotation, flight.during(wait...1))
    try dismissTop(direction, flight: flight, delay: flight.duration * fade)
  }
}
