import RiffleMotion

/// Gives a ``CardStack`` its cards. It is asked only for those that come into view.
public protocol CardStackDataSource: AnyObject {
  /// How many cards there are, counting those that have been swiped.
  func numberOfCards(in cardStack: CardStack) -> Int

  /// The card at `index`. If this throws, so does the call that needed the card, and the stack stays as it was.
  func cardStack(_ cardStack: CardStack, cardForIndexAt index: Int) throws -> Card
}

/// Hears what happens in a ``CardStack``, from gestures and from calls alike. Every method is optional.
///
/// A method may change the stack. What it throws comes out of the call that caused the event, which still stands.
public protocol CardStackDelegate: AnyObject {
  /// The top card was tapped.
  func cardStack(_ cardStack: CardStack, didSelectCardAt index: Int) throws

  /// A card has begun to leave, and no longer counts as remaining.
  func cardStack(_ cardStack: CardStack, didSwipeCardAt index: Int, with direction: SwipeDirection) throws

  /// A swiped card has begun to come back, and is the top card again.
  func cardStack(_ cardStack: CardStack, didUndoCardAt index: Int, from direction: SwipeDirection) throws

  /// The last card was swiped, and the delegate added none when it heard of that swipe.
  func didSwipeAllCards(_ cardStack: CardStack) throws
}

extension CardStackDelegate {
  /// Does nothing.
  public func cardStack(_ cardStack: CardStack, didSelectCardAt index: Int) {}

  /// Does nothing.
  public func cardStack(_ cardStack: CardStack, didSwipeCardAt index: Int, with direction: SwipeDirection) {}

  /// Does nothing.
  public func cardStack(_ cardStack: CardStack, didUndoCardAt index: Int, from direction: SwipeDirection) {}

  /// Does nothing.
  public func didSwipeAllCards(_ cardStack: CardStack) {}
}
