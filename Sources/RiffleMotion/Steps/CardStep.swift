import RiffleCore

/// A step that acts on one card, or on several in turn.
package protocol CardStep: StepAction {
  /// Nil for the top card.
  var cards: CardSelection? { get set }
  /// Seconds from the start of one card to the start of the next.
  var stagger: Double { get }

  /// What it does to one of several targets. `share` runs from 0 for the first to 1 for the last.
  func forTarget(share: Double) -> Self
}

extension CardStep {
  /// The one card that is left once ``group(_:on:)`` has split the step.
  var card: Int? { cards?.indices?.first }

  package func forTarget(share: Double) -> Self { self }

  package func group(_ step: Step, on animator: Animator) throws -> StepGroup? {
    try AllowedRange.notNegative.check(stagger, "stagger")
    guard let cards, cards.indices?.count != 1 else { return nil }
    let indices = try animator.indices(of: cards)
    let parts = indices.enumerated().map { place, index in
      var action = forTarget(share: Double(share: place, of: indices.count))
      action.cards = [index]
      return Step(action).delayed(by: Double(place) * stagger)
    }
    return StepGroup(steps: parts, isParallel: true)
  }
}

extension Double {
  /// Where the target at `place` lies among `count`, from 0 to 1. A lone target lies in the middle.
  init(share place: Int, of count: Int) { self = count > 1 ? Double(place) / Double(count - 1) : 0.5 }
}

extension Animator {
  func indices(of cards: CardSelection) throws -> [Int] {
    guard let indices = cards.indices else {
      return layout.isGrid ? state.pile.map(\.index).sorted() : state.pile.map(\.index)
    }
    var seen = Set<Int>()
    for index in indices {
      _ = try order.entry(atIndex: index)
      guard seen.insert(index).inserted else {
        throw RiffleError.input("card \(index) is in the list twice", remedy: "name each card once")
      }
    }
    return indices
  }
}
