import RiffleCore

/// One step of a timeline. Steps run one after another.
public struct Step: Sendable, Hashable {
  /// What a step does. `card` is an index into the scene's cards; nil is the top card.
  package enum Action: Sendable, Hashable {
    case wait
    case flip(card: Int?, from: Edge, perspective: Double?, pullBack: Bool, shade: Double)
    case zoomFade(card: Int?, reverse: Bool)
    case tap(card: Int?)
    case swipe(SwipeDirection, animated: Bool)
    case drag(Drag)
    case undo(animated: Bool)
    case shift(distance: Int, animated: Bool)
    /// `source` is the new card's place in `Scene.addedCards`.
    case insert(index: Int, position: Int, source: Int)
    /// `sources` are the new cards' places in `Scene.addedCards`.
    case append(sources: [Int])
    case deleteIndices([Int])
    case deletePositions([Int])
    case animate(card: Int?, to: Transform)
    case together([Step])
  }

  package var action: Action
  /// Seconds, in place of the action's own.
  package var duration: Double?
  package var curve: Curve?
  /// Where a scene file defined it, for errors.
  package var location: FileLocation?

  package init(_ action: Action, duration: Double? = nil, curve: Curve? = nil, location: FileLocation? = nil) {
    self.action = action
    self.duration = duration
    self.curve = curve
    self.location = location
  }
}

/// Where an `animate` step takes a card. Whatever is nil stays as it is.
package struct Transform: Sendable, Hashable {
  /// The offset from the card's place at rest, in points.
  package var x: Double?
  package var y: Double?
  package var scale: Double?
  /// Degrees clockwise.
  package var rotate: Double?
  package var opacity: Double?

  package init() {}
}
