import RiffleCore

/// Something that a stack tells its delegate.
package struct StackEvent: Sendable, Hashable, JSONConvertible {
  package enum Kind: String, Sendable {
    case didSelect, didSwipe, didUndo, didSwipeAllCards
  }

  package var time: Double
  package var kind: Kind
  /// The card's index when it happened.
  package var index: Int?
  package var direction: SwipeDirection?

  package var json: JSON {
    .object(omittingNil: ["time": time, "type": kind.rawValue, "index": index, "direction": direction?.rawValue])
  }
}

/// A card in the swipe history.
package struct SwipedCard: Sendable, Hashable, JSONConvertible {
  package var index: Int
  package var direction: SwipeDirection
  var id: Int

  package var json: JSON { .object(["index": index, "direction": direction.rawValue]) }
}

/// A stack's state at one time, and all that it has reported until then.
package struct StackReport: Sendable, Hashable {
  /// Indices, the top card first.
  package var remaining: [Int]
  /// The earliest first.
  package var swiped: [SwipedCard]
  package var events: [StackEvent]
}
