import RiffleCore

extension Step {
  /// Brings back the card that was swiped last. With nothing swiped it does nothing.
  public static func undo(animated: Bool = true, duration: Double? = nil, curve: Curve? = nil) -> Step {
    Step(UndoStep(animated: animated), duration: duration, curve: curve)
  }
}

/// Brings back the card that was swiped last.
package struct UndoStep: StepAction {
  package var animated: Bool

  package init(animated: Bool = true) {
    self.animated = animated
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    try animator.undo(duration: animated ? step.duration : 0, curve: step.resolvedCurve)
  }
}

extension Animator {
  fileprivate mutating func undo(duration: Double?, curve: Curve) throws {
    try requirePile("undo")
    guard let last = order.swiped.last else { return }
    cancelDrag()
    let isInFlight = state.flying.contains { $0.id == last.id }
    var animated = try takeOrLoad(CardEntry(index: last.index, id: last.id))
    if !isInFlight {
      let end = swipeEnd(of: animated, last.direction)
      animated.moveSwipe(to: end.offset, rotation: end.rotation, timing(0))
      animated.showOverlay(last.direction, timing(0))
    }
    let options = animated.traits.options
    let flight = timing(duration ?? options.totalReverseSwipeDuration, curve)
    let arrival = 1 - options.relativeReverseSwipeOverlayFadeDuration
    animated.moveSwipe(to: .zero, rotation: 0, flight.during(0...arrival))
    animated.showOverlay(nil, flight.during(arrival...1))
    let retreat = timing(behind(layout.stack.animation.undoDuration, halfOf: flight), curve)
    // With an offset the last card's edge shows, and would blink out if it went at once.
    let pushedOut = layout.stack.offset != .zero && state.pile.count == layout.stack.visible
    var sinking = pushedOut ? [state.pile.removeLast()] : []
    state.pile.insert(animated, at: 0)
    try change(.undo)
    try restack(retreat)
    for place in sinking.indices { sinking[place].exit = retreat.end }
    state.sinking = sinking
    advance(to: now)
    report(.didUndo, index: last.index, direction: last.direction)
  }
}
