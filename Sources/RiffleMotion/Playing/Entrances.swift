/// Finds the cards that come in by a reverse zoom-fade. They stay out of sight until then, or they would blink.
///
/// A card that an earlier step has moved was meant to be seen, so it makes no entrance.
struct Entrances {
  /// When each such card starts to appear, by its `id`.
  private(set) var times: [Int: Double] = [:]
  private var firstMoves: [Int: Double] = [:]

  /// Takes note of a step that is about to start on `animator`.
  mutating func note(_ step: Step, on animator: Animator, lead: Int?) throws {
    guard let card = try step.action.movedCard(step, on: animator, lead: lead) else { return }
    if step.action.isEntrance, isUnseen(card, on: animator) { times[card.id] = animator.now }
    if firstMoves[card.id] == nil { firstMoves[card.id] = animator.now }
  }

  /// A round of pick-a-card moves every card.
  private func isUnseen(_ card: CardEntry, on animator: Animator) -> Bool {
    animator.state.round == nil && firstMoves[card.id, default: animator.now].hasReached(animator.now)
  }
}
