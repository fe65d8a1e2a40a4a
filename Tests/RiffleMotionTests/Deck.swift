import RiffleCore
import RiffleMotion
import RiffleScene
import RiffleViews

/// A data source of named cards, and a delegate that writes down what it hears.
final class Deck: CardStackDataSource, CardStackDelegate {
  var names: [Int]
  var asked: [Int] = []
  var heard: [String] = []
  var onLoad: (CardStack, Int) throws -> Void = { _, _ in }
  var onSwipe: (CardStack, Int) throws -> Void = { _, _ in }

  init(_ count: Int) { names = Array(0..<count) }

  func makeStack(_ options: StackOptions = StackOptions()) throws -> CardStack {
    try CardStack(size: canvas, options: options, dataSource: self, delegate: self)
  }

  func numberOfCards(in cardStack: CardStack) -> Int { names.count }

  func cardStack(_ cardStack: CardStack, cardForIndexAt index: Int) throws -> Card {
    try onLoad(cardStack, index)
    asked.append(index)
    return card(named: names[index])
  }

  func cardStack(_ cardStack: CardStack, didSelectCardAt index: Int) { heard.append("select \(index)") }

  func cardStack(_ cardStack: CardStack, didSwipeCardAt index: Int, with direction: SwipeDirection) throws {
    heard.append("swipe \(index) \(direction)")
    try onSwipe(cardStack, index)
  }

  func cardStack(_ cardStack: CardStack, didUndoCardAt index: Int, from direction: SwipeDirection) {
    heard.append("undo \(index) \(direction)")
  }

  func didSwipeAllCards(_ cardStack: CardStack) { heard.append("all") }
}

func card(named name: Int) -> Card { card { $0.row = name } }

extension Scene {
  /// The names of the cards that the frame at `time` shows.
  func names(at time: Double) throws -> [Int?] {
    try Playback(self, limits: Limits()).state(at: time).poses.map { try card(source: $0.source).row }
  }
}
