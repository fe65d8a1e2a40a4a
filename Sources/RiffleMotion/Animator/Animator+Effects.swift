import RiffleCore

// The steps that change how a card looks, and leave the order alone.
extension Animator {
  /// The card that a step acts on: the one at `index`, else the card `lead` if it is loaded, else the top one.
  func subject(_ index: Int?, lead: Int?) throws -> CardEntry? {
    if let index { return try order.entry(atIndex: index) }
    let animated = state.flying.last { $0.id == lead } ?? state.pile.first { $0.id == lead }
    return animated.map { CardEntry(index: $0.index, id: $0.id) } ?? order.remaining.first
  }

  mutating func flip(_ card: CardEntry?, _ flip: Flip) throws {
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

  mutating func zoomFade(_ card: CardEntry?, reverse: Bool, _ timing: Timing) throws {
    try alter(card, "zoom-fade") { animated in
      if animated.isMoving(.vanish, at: timing.start) { throw Self.clash("zoom-fade", animated) }
      animated.set(.vanish, to: reverse ? 1 : 0)
      animated.move(.vanish, to: reverse ? 0 : 1, timing, now: timing.start)
    }
  }

  mutating func animate(_ card: CardEntry?, to transform: Transform, _ timing: Timing) throws {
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

  mutating func tap(_ index: Int?, duration: Double?, curve: Curve) throws {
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

  private mutating func alter(_ card: CardEntry?, _ step: String, _ body: (inout AnimatedCard) throws -> Void) throws {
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

  private static func clash(_ verb: String, _ animated: AnimatedCard) -> RiffleError {
    .input("two steps \(verb) card \(animated.index) at once", remedy: "run them one after the other")
  }
}

extension AnimatedCard {
  fileprivate func isFlipping(at time: Double) -> Bool { flip.map { !time.hasReached($0.timing.end) } ?? false }
}
