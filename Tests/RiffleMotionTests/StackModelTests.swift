import RiffleCore
import RiffleMotion
import RiffleScene
import TestSupport
import Testing

/// A stack as three plain arrays of names. It stores no index, so it has none to renumber.
private struct Model {
  var names: [Int]
  var remaining: [Int]
  var swiped: [(name: Int, direction: SwipeDirection)] = []
  var heard: [String] = []

  func index(of name: Int) -> Int { names.firstIndex(of: name) ?? -1 }

  mutating func swipe(_ direction: SwipeDirection) {
    guard !remaining.isEmpty else { return }
    heard.append("swipe \(index(of: remaining[0])) \(direction)")
    swiped.append((remaining.removeFirst(), direction))
    if remaining.isEmpty { heard.append("all") }
  }

  mutating func undo() {
    guard let (name, direction) = swiped.popLast() else { return }
    heard.append("undo \(index(of: name)) \(direction)")
    remaining.insert(name, at: 0)
  }

  mutating func shift(_ distance: Int) {
    for _ in 0..<abs(distance) where !remaining.isEmpty {
      if distance > 0 {
        remaining.append(remaining.removeFirst())
      } else {
        remaining.insert(remaining.removeLast(), at: 0)
      }
    }
  }

  mutating func delete(_ doomed: [Int]) {
    names.removeAll(where: doomed.contains)
    remaining.removeAll(where: doomed.contains)
    swiped.removeAll { doomed.contains($0.name) }
  }
}

/// Does the same random things to a stack and to the model.
private struct Player {
  let deck = Deck(8)
  let stack: CardStack
  var model = Model(names: Array(0..<8), remaining: Array(0..<8))
  var random: SeededRandom
  var nextName = 8
  var refusals = 0

  init(seed: UInt64, options: StackOptions) throws {
    stack = try deck.makeStack(options)
    random = SeededRandom(seed: seed)
  }

  mutating func pick(_ range: ClosedRange<Int>) -> Int { Int.random(in: range, using: &random) }

  mutating func act() throws {
    let way = pick(0...3)
    let direction = [SwipeDirection.left, .right, .up, .down][way]
    let heading = [point(-1, 0), point(1, 0), point(0, -1), point(0, 1)][way]
    switch pick(0...19) {
    case 0...2:
      try stack.swipe(direction, animated: pick(0...1) == 0)
      model.swipe(direction)
    case 3...4 where !stack.isDragging:
      let (distance, speed) = (pick(1...300), pick(-1500...1500))
      try stack.drag(by: heading * Double(distance), velocity: heading * Double(speed))
      if distance > 187 || speed >= 1100 { model.swipe(direction) }
    case 3...4: try stack.endDrag()
    case 5 where !stack.isDragging: try stack.drag(by: heading * 100, release: false)
    case 5...7:
      try stack.undoLastSwipe(animated: pick(0...1) == 0)
      model.undo()
    case 8...9:
      let distance = pick(-30...30)
      try stack.shift(withDistance: distance, animated: pick(0...1) == 0)
      model.shift(distance)
    case 10...11: try insert()
    case 12...13: try append()
    case 14...16: try delete(byPosition: way < 2)
    case 17: try stack.advance(by: Double(pick(0...8)) / 10)
    case 18:
      try stack.tap()
      if let top = model.remaining.first { model.heard.append("select \(model.index(of: top))") }
    default:
      guard pick(0...9) == 0 else { return }
      try stack.reloadData()
      (model.remaining, model.swiped) = (model.names, [])
    }
  }

  /// Each edit draws from just past both ends of what is allowed, and must throw exactly when it went past.
  private mutating func insert() throws {
    let (index, position) = (pick(-1...model.names.count + 1), pick(-1...model.remaining.count + 1))
    let isValid = (0...model.names.count).contains(index) && (0...model.remaining.count).contains(position)
    if isValid {
      model.names.insert(nextName, at: index)
      model.remaining.insert(nextName, at: position)
      nextName += 1
    }
    try edit(isValid) { try $0.insertCard(atIndex: index, position: position) }
  }

  private mutating func append() throws {
    let count = pick(0...3)
    let indices = (0..<count).map { _ in pick(-1...model.names.count + count) }
    let isValid = Set(indices).count == count && indices.allSatisfy((0..<model.names.count + count).contains)
    if isValid {
      let cards = Array(zip(indices, nextName...))
      for (index, name) in cards.sorted(by: { $0.0 < $1.0 }) { model.names.insert(name, at: index) }
      model.remaining += cards.map(\.1)
      nextName += count
    }
    try edit(isValid) { try $0.appendCards(atIndices: indices) }
  }

  private mutating func delete(byPosition: Bool) throws {
    let list = byPosition ? model.remaining : model.names
    let places = (0..<pick(0...(list.count > 15 ? 6 : 2))).map { _ in pick(-1...list.count) }
    let isValid = places.allSatisfy(list.indices.contains)
    if isValid { model.delete(places.map { list[$0] }) }
    try edit(isValid) { try byPosition ? $0.deleteCards(atPositions: places) : $0.deleteCards(atIndices: places) }
  }

  private mutating func edit(_ isValid: Bool, _ call: (CardStack) throws -> Void) throws {
    deck.names = model.names
    guard !isValid else { return try call(stack) }
    refusals += 1
    let stack = stack
    #expect(throws: RiffleError.self) { try call(stack) }
  }
}

struct StackModelTests {
  @Test(arguments: [(UInt64(1), 2, 0.0), (2, 4, 12)])
  func tenThousandRandomOperationsMatchPlainArrays(seed: UInt64, visible: Int, offset: Double) throws {
    var options = StackOptions()
    (options.visible, options.offset) = (visible, point(0, offset))
    var player = try Player(seed: seed, options: options)
    var emptied = 0
    for turn in 1...10_000 {
      try player.act()
      let (stack, model) = (player.stack, player.model)
      try #require(stack.remainingCards() == model.remaining.map(model.index), "turn \(turn)")
      try #require(stack.swipedCards() == model.swiped.map { model.index(of: $0.name) }, "turn \(turn)")
      try #require(player.deck.heard == model.heard, "turn \(turn)")
      try #require(stack.heldCardCount <= visible + 1, "turn \(turn)")
      let front = Array(model.remaining.prefix(visible))
      let shown = stack.visibleCards.filter { front.contains($0.card.row ?? -1) }
      try #require(shown.map(\.card.row) == front && shown.map(\.index) == front.map(model.index), "turn \(turn)")
      if !stack.isAnimating, !stack.isDragging {
        let places = front.indices.map { point(375, 525 + offset * Double($0)) }
        try #require(stack.visibleCards.map(\.center) == places, "turn \(turn)")
        try #require(shown.map(\.scale) == front.indices.map { $0 == 0 ? 1 : 0.95 }, "turn \(turn)")
        try #require(shown.allSatisfy { $0.rotation == 0 && $0.overlayOpacities.values.max() == 0 }, "turn \(turn)")
      }
      if model.heard.contains("all") { emptied += 1 }
      (player.deck.heard, player.model.heard) = ([], [])
    }
    #expect(player.refusals > 100 && emptied > 10)
  }
}
