import RiffleCore

// A finger on the top card.
extension Animator {
  /// Whether a finger holds the top card.
  package var isDragging: Bool { state.finger != nil }

  mutating func drag(_ drag: Drag, duration: Double?, curve: Curve?) throws {
    try requirePile("drag")
    try drag.validate()
    guard let top = state.pile.first else { return warnOfNoCard("drag") }
    if let held = state.finger {
      guard held.releaseVelocity == nil, now.hasReached(held.timing.end) else {
        throw RiffleError.input("two drags move the top card at once", remedy: "run them one after the other")
      }
      if drag.from != nil { warn("the card is already held, so \"from\" does nothing", remedy: "remove it") }
    }
    if !drag.release, drag.velocity != nil {
      warn("the card is not released, so \"velocity\" does nothing", remedy: "give it to the drag that releases")
    }
    var finger = try state.finger ?? land(on: top, at: drag.from)
    finger.move(drag, at: now, duration: duration, curve: curve)
    _ = timing(finger.timing.duration)
    state.finger = finger
  }

  /// Moves the clock to the end of the finger's movement and, unless it holds on, swipes or springs home.
  package mutating func finishDrag() throws {
    guard let finger = state.finger else { return }
    advance(to: finger.timing.end)
    guard let velocity = finger.releaseVelocity, let pull = state.pull(at: now) else { return }
    let top = state.pile[0]
    let options = top.traits.options
    let speed = pull.direction?.component(of: velocity) ?? 0
    let leastSpeed = pull.direction.flatMap { options.minimumSwipeSpeeds[$0] } ?? options.minimumSwipeSpeed
    // A drag of exactly the distance or the speed counts, whatever noise the arithmetic has left in it.
    let isFlick = (speed / leastSpeed).hasReached(1)
    guard let direction = pull.direction, isFlick || pull.share.hasReached(1) else { return try springHome() }
    liftFinger()
    let end = swipeEnd(of: top, direction)
    let stretch = max(1, end.offset.length / max(pull.offset.length, .leastNormalMagnitude.squareRoot()))
    let flight =
      isFlick && options.keepVelocity
      ? timing(pull.offset.length * (stretch - 1) / velocity.length, .linear)
      : timing(isFlick ? leastSpeed / speed : options.totalSwipeDuration)
    state.pile[0].showOverlay(direction, timing(0))
    state.pile[0].moveSwipe(to: pull.offset * stretch, rotation: end.rotation * finger.rotationSign, flight)
    try dismissTop(direction, flight: flight, delay: 0)
  }

  /// Sends a held card home, because another is taking its place on top.
  mutating func cancelDrag() {
    guard isDragging else { return }
    liftFinger()
    _ = returnTopCard()
  }

  /// Leaves the cards where the finger has them, for whatever moves them next.
  mutating func liftFinger() {
    guard let finger = state.finger else { return }
    if !now.hasReached(finger.timing.end) {
      warn("this step takes the card from a drag that has not ended", remedy: "run it after the drag, not together")
    }
    state.pile = state.pulledPile(at: now)
    state.lift = (finger.landing + finger.offset(at: now), now)
    state.finger = nil
  }

  private mutating func springHome() throws {
    liftFinger()
    let spring = returnTopCard()
    try restack(timing(behind(layout.stack.animation.resetDuration, halfOf: spring)))
  }

  private mutating func returnTopCard() -> Timing {
    let options = state.pile[0].traits.options
    let spring = timing(options.totalResetDuration, .spring(damping: options.resetSpringDamping))
    state.pile[0].moveSwipe(to: .zero, rotation: 0, spring)
    state.pile[0].showOverlay(nil, spring)
    return spring
  }

  private func land(on animated: AnimatedCard, at place: Point?) throws -> Finger {
    let size = animated.frame.size
    let grab = place ?? Point(x: size.width / 2, y: size.height / 4)
    try AllowedRange(0...size.width).check(grab.x, "the x of the drag's \"from\" on the card")
    try AllowedRange(0...size.height).check(grab.y, "the y of the drag's \"from\" on the card")
    let pose = animated.pose(at: now, stackOffset: layout.stack.offset)
    return Finger(landing: pose.canvasPoint(of: grab), rotationSign: grab.y < size.height / 2 ? 1 : -1)
  }
}
