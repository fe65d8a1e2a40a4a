/// Finds the cards that come in by a reverse zoom-fade. They stay out of sight until then, or they would blink.
///
/// A card that an earlier step has moved was meant to be seen, so it makes no entrance.
struct Entrances {
  /// When each such card starts to appear, by its `id`.
  private(set) var times: [Int: Double] = [:]
  private var firstMoves: [Int: Double] = [:]

  /// Takes note of a step that is about to start on `animator`.
  mutating func note(_ step: Step, on animator: Animator, lead: Int?) throws {
    let card: CardEntry?
    switch step.action {
    case .zoomFade(let index, let reverse):
      card = try animator.subject(index, lead: lead)
      if reverse, let card, isUnseen(card, on: animator) { times[card.id] = animator.now }
    case .flip(let index, _, _, _, _), .animate(let index, _):
      // A step that takes no time only gets the card ready.
      card = step.duration == 0 ? nil : try animator.subject(index, lead: lead)
    case .swipe, .drag: card = animator.order.remaining.first
    default: card = nil
    }
    if let card, firstMoves[card.id] == nil { firstMoves[card.id] = animator.now }
  }

  /// A round of pick-a-card moves every card.
  private func isUnseen(_ card: CardEntry, on animator: Animator) -> Bool {
    animator.state.round == nil && firstMoves[card.id, default: animator.now].hasReached(animator.now)
  }
}
