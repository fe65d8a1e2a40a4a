import RiffleMotion

extension Scene {
  /// Ends the timeline with a step that puts `card` into a stack, at `position` among the cards that remain.
  ///
  /// The card takes `index`, and every index at or above it goes up by one.
  public mutating func insertCard(_ card: Card, atIndex index: Int, position: Int) {
    timeline.append(Step(InsertStep(index: index, position: position, source: addedCards.count)))
    addedCards.append(card)
  }

  /// Ends the timeline with a step that puts `cards` at the bottom of a stack, with the next free indices.
  public mutating func appendCards(_ cards: [Card]) {
    timeline.append(Step(AppendStep(addedSources: Array(addedCards.count..<addedCards.count + cards.count))))
    addedCards += cards
  }
}
