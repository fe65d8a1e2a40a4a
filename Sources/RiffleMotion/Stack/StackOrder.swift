import RiffleCore

/// Which cards remain, in what order, and which were swiped. It knows nothing of time or of looks.
package struct StackOrder: Sendable {
  package enum Edit: Sendable {
    /// Starts again with this many cards.
    case reset(count: Int)
    case swipe(SwipeDirection)
    case undo
    case shift(distance: Int)
    /// `indices` are the new cards' own, once they are all in.
    case insert(indices: [Int], position: Int)
    case deleteIndices([Int])
    case deletePositions([Int])
  }

  private(set) var remaining = CardRuns()
  package private(set) var swiped: [SwipedCard] = []
  /// Cards are numbered as they arrive, so that each can be followed through edits.
  private var nextID = 0

  /// The cards in the data source.
  package var count: Int { remaining.count + swiped.count }
  package var remainingCount: Int { remaining.count }
  package var remainingIndices: [Int] { remaining.runs.flatMap { $0.index..<$0.index + $0.count } }
  package var topIndex: Int? { remaining.first?.index }

  package func index(atPosition position: Int) -> Int? {
    (0..<remaining.count).contains(position) ? remaining.indices(atPositions: [position])[0] : nil
  }

  package func position(ofIndex index: Int) -> Int? {
    var passed = 0
    for run in remaining.runs {
      if (run.index..<run.index + run.count).contains(index) { return passed + index - run.index }
      passed += run.count
    }
    return nil
  }

  /// The card at `index`, whether it remains or was swiped.
  func entry(atIndex index: Int) throws -> CardEntry {
    if let run = remaining.runs.first(where: { ($0.index..<$0.index + $0.count).contains(index) }) {
      return CardEntry(index: index, id: run.id + index - run.index)
    }
    if let card = swiped.last(where: { $0.index == index }) { return CardEntry(index: index, id: card.id) }
    throw outOfRange("there is no card \(index)", choices: count)
  }

  /// Makes the edit, or throws and changes nothing. With no card to act on, a swipe, undo or shift does nothing.
  package mutating func apply(_ edit: Edit) throws {
    switch edit {
    case .reset(let count):
      try AllowedRange.notNegative.check(count, "the number of cards")
      (remaining, swiped) = (CardRuns(), [])
      remaining.append(CardRuns.Run(index: 0, id: nextID, count: count))
      nextID += count
    case .swipe(let direction):
      guard let top = remaining.first else { return }
      swiped.append(SwipedCard(index: top.index, direction: direction, id: top.id))
      remaining = remaining.split(at: 1).back
    case .undo:
      guard let card = swiped.popLast() else { return }
      var front = CardRuns()
      front.append(CardEntry(index: card.index, id: card.id))
      remaining = front + remaining
    case .shift(let distance):
      guard remaining.count > 0 else { return }
      let (front, back) = remaining.split(at: (distance % remaining.count + remaining.count) % remaining.count)
      remaining = back + front
    case .insert(let indices, let position): try insert(indices, at: position)
    case .deleteIndices(let indices):
      if let bad = indices.first(where: { !(0..<count).contains($0) }) {
        throw outOfRange("cannot delete index \(bad)", choices: count)
      }
      delete(Set(indices).sorted())
    case .deletePositions(let positions):
      if let bad = positions.first(where: { !(0..<remaining.count).contains($0) }) {
        throw outOfRange("cannot delete position \(bad)", choices: remaining.count, isPosition: true)
      }
      delete(remaining.indices(atPositions: Set(positions).sorted()).sorted())
    }
  }

  private mutating func insert(_ indices: [Int], at position: Int) throws {
    let sorted = indices.sorted()
    if let bad = indices.first(where: { !(0..<count + indices.count).contains($0) }) {
      throw outOfRange("cannot add a card at index \(bad)", choices: count + indices.count)
    }
    if let (twice, _) = zip(sorted, sorted.dropFirst()).first(where: ==) {
      throw RiffleError.input("index \(twice) is given twice", remedy: "give each new card an index of its own")
    }
    guard (0...remaining.count).contains(position) else {
      throw outOfRange("cannot add a card at position \(position)", choices: remaining.count + 1, isPosition: true)
    }
    let gaps = sorted.enumerated().map { $1 - $0 }
    var (front, back) = remaining.raised(over: gaps).split(at: position)
    for index in indices {
      front.append(CardEntry(index: index, id: nextID))
      nextID += 1
    }
    remaining = front + back
    for place in swiped.indices { swiped[place].index += gaps.count(below: swiped[place].index + 1) }
  }

  private mutating func delete(_ sorted: [Int]) {
    remaining = remaining.removing(sorted)
    swiped = swiped.compactMap { card in
      let below = sorted.count(below: card.index)
      if below < sorted.count, sorted[below] == card.index { return nil }
      return SwipedCard(index: card.index - below, direction: card.direction, id: card.id)
    }
  }

  private func outOfRange(_ problem: String, choices: Int, isPosition: Bool = false) -> RiffleError {
    let amount = isPosition ? remaining.count : count
    let verb = isPosition ? (amount == 1 ? "remains" : "remain") : (amount == 1 ? "exists" : "exist")
    return .input(
      "\(problem): \(amount.counting("card")) \(verb)",
      remedy: choices > 0
        ? "use \(isPosition ? "a position" : "an index") from 0 to \(choices - 1)" : "add a card first")
  }
}
