/// Finds the cards that come in by a reverse zoom-fade. They stay out of sight until then, or they would blink.
///
/// A card that an earlier step has moved was meant to be seen, so it makes no entrance.
struct Entrances {
  /// When each such card starts to appear, by its `id`.
  private(set) var times: [Int: Double] = [:]
  private var firstMoves: [Int: Double] = [:]

  /// Takes note of a step that is about to start on `stage`.
  mutating func note(_ step: Step, on stage: Stage, lead: Int?) throws {
    let card: CardEntry?
    switch step.action {
    case .zoomFade(let index, let reverse):
      card = try stage.subject(index, lead: lead)
      if reverse, let card, isUnseen(card, on: stage) { times[card.id] = stage.now }
    case .flip(let index, _, _, _, _), .animate(let index, _):
      // A step that takes no time only gets the card ready.
      card = step.duration == 0 ? nil : try stage.subject(index, lead: lead)
    case .swipe, .drag: card = stage.order.remaining.first
    default: card = nil
    }
    if let card, firstMoves[card.id] == nil { firstMoves[card.id] = stage.now }
  }

  /// A round of pick-a-card moves every card.
  private func isUnseen(_ card: CardEntry, on stage: Stage) -> Bool {
    stage.tableau.round == nil && firstMoves[card.id, default: stage.now].hasReached(stage.now)
  }
}
