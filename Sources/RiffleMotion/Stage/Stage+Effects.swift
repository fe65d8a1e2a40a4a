import RiffleCore

// The steps that change how a card looks, and leave the order alone.
extension Stage {
  /// The card that a step acts on: the one at `index`, else the card `lead` if it is loaded, else the top one.
  func subject(_ index: Int?, lead: Int?) throws -> CardEntry? {
    if let index { return try order.entry(atIndex: index) }
    let figure = tableau.flying.last { $0.id == lead } ?? tableau.pile.first { $0.id == lead }
    return figure.map { CardEntry(index: $0.index, id: $0.id) } ?? order.remaining.first
  }

  mutating func flip(_ card: CardEntry?, _ flip: Flip) throws {
    try AllowedRange.positive.check(flip.perspective, "the flip's perspective")
    try AllowedRange.share.check(flip.shade, "the flip's shade")
    let now = now
    let isPicked = tableau.round.map { $0.picked == card?.id && !now.hasReached($0.end) } ?? false
    try alter(card, "flip") { figure in
      if isPicked || figure.isFlipping(at: now) { throw Self.clash("flip", figure) }
      let reach = flip.reach(of: figure.frame.size)
      if !flip.pullsBack, let perspective = flip.perspective, perspective <= reach {
        throw RiffleError.input(
          "a perspective of \(perspective.plain) puts the eye in the way of a card that reaches \(reach.plain) toward it",
          remedy: "use a perspective above \(reach.plain), or turn pullBack on")
      }
      if figure.flip != nil { figure.face = figure.face.other }
      figure.flip = flip
    }
  }

  mutating func zoomFade(_ card: CardEntry?, reverse: Bool, _ timing: Timing) throws {
    try alter(card, "zoom-fade") { figure in
      if figure.isMoving(.vanish, at: timing.start) { throw Self.clash("zoom-fade", figure) }
      figure.set(.vanish, to: reverse ? 1 : 0)
      figure.move(.vanish, to: reverse ? 0 : 1, timing, now: timing.start)
    }
  }

  mutating func animate(_ card: CardEntry?, to transform: Transform, _ timing: Timing) throws {
    try transform.validate()
    let targets: [(Figure.Channel, Double?)] = [
      (.x, transform.x), (.y, transform.y), (.scale, transform.scale), (.rotate, transform.rotate),
      (.opacity, transform.opacity),
    ]
    try alter(card, "animate") { figure in
      for case (let channel, let target?) in targets {
        if figure.isMoving(channel, at: timing.start) { throw Self.clash("animate \"\(channel)\" of", figure) }
        figure.move(channel, to: target, timing, now: timing.start)
      }
    }
    // A card that leaves its cell passes over its neighbours, not under them.
    if layout.isGrid, let place = tableau.pile.firstIndex(where: { $0.id == card?.id }) {
      tableau.pile.insert(tableau.pile.remove(at: place), at: 0)
    }
  }

  mutating func tap(_ index: Int?, duration: Double?, curve: Curve) throws {
    guard let card = try subject(index, lead: nil) else { return warnOfNoCard("tap") }
    if let round = tableau.round, !now.hasReached(round.end) { return }
    guard let figure = tableau.pile.first(where: { $0.id == card.id }), layout.isGrid || card.index == order.topIndex
    else {
      return warn("card \(card.index) is not the top card, so the tap does nothing", remedy: "leave \"card\" out")
    }
    if layout.isStack {
      _ = timing(duration ?? 0)
    } else {
      if figure.isFlipping(at: now) { throw Self.clash("flip", figure) }
      let length = timing(duration ?? MotionDefaults.roundDuration).duration
      tableau.round = Tableau.Round(picked: card.id, start: now, duration: length, curve: curve)
    }
    tableau.lift = (figure.pose(at: now, stackOffset: layout.stack.offset).center, now)
    report(.didSelect, index: card.index)
  }

  private mutating func alter(_ card: CardEntry?, _ step: String, _ body: (inout Figure) throws -> Void) throws {
    guard let card else { return warnOfNoCard(step) }
    for group in [\Tableau.pile, \.flying, \.sinking] {
      guard let place = tableau[keyPath: group].firstIndex(where: { $0.id == card.id }) else { continue }
      tableau[keyPath: group][place].isAltered = true
      return try body(&tableau[keyPath: group][place])
    }
    var figure = try summon(card)
    figure.isAltered = true
    try body(&figure)
    offstage[card.id] = figure
    warn(
      "card \(card.index) is not on the canvas, so this step is not seen",
      remedy: "the card keeps the change for when it appears", severity: .note)
  }

  private static func clash(_ verb: String, _ figure: Figure) -> RiffleError {
    .input("two steps \(verb) card \(figure.index) at once", remedy: "run them one after the other")
  }
}

extension Figure {
  fileprivate func isFlipping(at time: Double) -> Bool { flip.map { !time.hasReached($0.timing.end) } ?? false }
}
