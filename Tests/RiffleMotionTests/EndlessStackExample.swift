import RiffleCore
import RiffleMotion
import RiffleScene
import RiffleViews

// The guide shows everything below this line.
final class EndlessDeck: CardStackDataSource, CardStackDelegate {
  private var titles = (1...12).map { "Card \($0)" }
  private var swipes = 0

  func numberOfCards(in cardStack: CardStack) -> Int { titles.count }

  func cardStack(_ cardStack: CardStack, cardForIndexAt index: Int) -> Card {
    var card = Card(width: 300, height: 420)
    card.content = View(.text(Text(titles[index])))
    card.setOverlay(View(.text(Text("LIKE"))), forDirection: .right)
    return card
  }

  func cardStack(_ cardStack: CardStack, didSwipeCardAt index: Int, with direction: SwipeDirection) throws {
    swipes += 1
    guard swipes.isMultiple(of: 10) else { return }
    let indices = Array(titles.count..<titles.count + 10)
    titles += indices.map { "Card \($0 + 1)" }
    try cardStack.appendCards(atIndices: indices)
  }
}

func swipeAThousandCards(from deck: EndlessDeck) throws -> CardStack {
  let stack = try CardStack(size: Size(width: 375, height: 525), dataSource: deck, delegate: deck)
  for _ in 1...1000 { try stack.swipe(.right) }
  return stack
}
