import RiffleCore
import RiffleMotion

extension CardStack {
  /// A card on the canvas, as it is at one moment.
  public struct VisibleCard: Sendable, Hashable {
    /// Its place in the data source.
    public let index: Int
    /// What the data source gave for it.
    public let card: Card
    /// Its centre on the canvas, in points.
    public let center: Point
    /// Its scale, where 1 is its own size.
    public let scale: Double
    /// Its turn, in degrees clockwise.
    public let rotation: Double
    /// The opacity of each overlay that it has.
    public let overlayOpacities: [SwipeDirection: Double]
  }

  /// The top card's index, or nil when no card remains.
  public var topCardIndex: Int? { animator.order.topIndex }

  /// The cards on the canvas now, topmost first. A swiped card is among them until its flight ends.
  public var visibleCards: [VisibleCard] {
    animator.state.frame(at: time, showTouches: false).poses.compactMap { pose in
      loaded[pose.source].map {
        VisibleCard(
          index: pose.index, card: $0, center: pose.center, scale: pose.scale, rotation: pose.rotation,
          overlayOpacities: pose.overlays)
      }
    }
  }

  /// How many cards have not been swiped.
  public func numberOfRemainingCards() -> Int { animator.order.remainingCount }

  /// The indices of the cards that have not been swiped, the top card first.
  public func remainingCards() -> [Int] { animator.order.remainingIndices }

  /// The indices of the swiped cards, the earliest first.
  public func swipedCards() -> [Int] { animator.order.swiped.map(\.index) }

  /// The card at `index`, if it is on the canvas.
  public func card(forIndexAt index: Int) -> Card? {
    // A card that was deleted in flight lies above the one that has taken its index.
    visibleCards.last { $0.index == index }?.card
  }

  /// The position of the card at `index`, if it remains.
  public func positionForCard(at index: Int) -> Int? { animator.order.position(ofIndex: index) }

  /// The index of the card at `position`, if there is one.
  public func indexForCard(atPosition position: Int) -> Int? { animator.order.index(atPosition: position) }

  /// How many of the data source's cards the stack keeps in memory.
  package var heldCardCount: Int { Set(loaded.keys).union(recorder?.cards.keys ?? loaded.keys).count }
}
