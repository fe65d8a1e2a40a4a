import RiffleCore

// What the steps share that change which cards remain.
extension Animator {
  /// Where a swipe in `direction` leaves a card, from its place at rest.
  func swipeEnd(of animated: AnimatedCard, _ direction: SwipeDirection) -> (offset: Point, rotation: Double) {
    let travel = layout.canvas.longerSide + animated.frame.size.diagonal
    return (direction.vector * travel, 2 * animated.traits.options.maximumRotationAngle * direction.vector.x)
  }

  /// Takes the top card, whose flight has been set, off the pile, and moves the others up after `delay`.
  mutating func dismissTop(_ direction: SwipeDirection, flight: Timing, delay: Double) throws {
    var top = state.pile.removeFirst()
    top.exit = flight.end
    state.flying.append(top)
    try change(.swipe(direction))
    let rise = state.pile.isEmpty ? 0 : behind(layout.stack.animation.swipeDuration, halfOf: flight)
    try restack(timing(rise, flight.curve, delay: delay))
    advance(to: now)
    report(.didSwipe, index: top.index, direction: direction)
  }

  /// Reports that the last card has gone. It is apart from the swipe, so that a delegate can add cards in between.
  package mutating func reportIfEmpty() {
    if order.remainingCount == 0 { report(.didSwipeAllCards) }
  }

  /// Inserts or deletes at once.
  package mutating func edit(_ edit: StackOrder.Edit) throws { try self.edit(edit, as: Step(WaitStep())) }

  /// Inserts or deletes. The cards take their new places at once, unless `step` has a duration.
  mutating func edit(_ edit: StackOrder.Edit, as step: Step) throws {
    guard layout.isStack else {
      throw RiffleError.input("only a stack can gain or lose cards", remedy: "set \"arrange: stack\"")
    }
    try change(edit)
    if order.remaining.first?.id != state.pile.first?.id { cancelDrag() }
    // A card that is deleted in flight finishes its flight under the last index that it had.
    for (place, animated) in state.flying.enumerated() {
      state.flying[place].index = order.swiped.last { $0.id == animated.id }?.index ?? animated.index
    }
    try restack(timing(step.duration ?? 0, step.resolvedCurve))
  }

  /// Makes the pile match the order, and sends each card to its position. A card that was not loaded comes out from
  /// under the one in front of it, or with `newCardsRise` from the back of the pile.
  mutating func restack(_ timing: Timing, newCardsRise: Bool = false) throws {
    keepAltered(state.sinking)
    state.sinking = []
    var loaded = Dictionary(state.pile.map { ($0.id, $0) }) { first, _ in first }
    var pile: [AnimatedCard] = []
    let entries = order.remaining.prefix(layout.stack.visible)
    for (position, entry) in entries.enumerated() {
      let scale = layout.scale(atPosition: position)
      let known = loaded.removeValue(forKey: entry.id)
      var animated = try known ?? takeOrLoad(entry)
      if known == nil {
        animated.set(.depth, to: newCardsRise ? Double(entries.count - 1) : pile.last?.value(.depth, at: now) ?? 0)
        animated.set(.depthScale, to: newCardsRise ? layout.stack.scale : scale)
      }
      animated.index = entry.index
      animated.move(.depth, to: Double(position), timing, now: now)
      animated.move(.depthScale, to: scale, timing, now: now)
      pile.append(animated)
    }
    keepAltered(Array(loaded.values))
    state.pile = pile
  }

  /// How long the cards behind take. What is not animated is not animated for them either.
  func behind(_ override: Double?, halfOf card: Timing) -> Double {
    card.duration > 0 ? override ?? card.duration / 2 : 0
  }

  func requirePile(_ step: String) throws {
    guard layout.isGrid else { return }
    throw RiffleError.input(
      "a grid has no top card for \"\(step)\" to act on",
      remedy: "set \"arrange: stack\", or use tap, flip, zoomFade or animate")
  }

  mutating func warnOfNoCard(_ step: String) {
    warn("no card remains to \(step), so this step does nothing", remedy: "add cards, or remove the step")
  }
}
