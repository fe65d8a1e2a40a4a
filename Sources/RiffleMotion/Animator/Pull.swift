import RiffleCore

/// What a finger's offset does to the card that it holds.
struct Pull {
  let offset: Point
  let rotation: Double
  /// The direction with the largest share, if any has one.
  private(set) var direction: SwipeDirection?
  /// The drag along `direction`, where 1 is the distance that swipes.
  private(set) var share = 0.0
  /// The opacity of the overlay for `direction`.
  let overlayOpacity: Double
  /// How far the cards behind have come toward their next position, from 0 to 1.
  let advance: Double

  init(_ finger: Finger, at time: Double, on card: CardTraits, canvas: Size) {
    offset = finger.offset(at: time)
    rotation = finger.rotationSign * card.options.maximumRotationAngle * (offset.x / canvas.width).clamped(to: -1...1)
    advance = min(1, 2 * max(abs(offset.x), abs(offset.y)) / canvas.shorterSide)
    let distance = card.options.minimumSwipeDistance ?? canvas.shorterSide / 4
    var total = 0.0
    for candidate in card.swipeDirections {
      let part = max(0, candidate.component(of: offset) / (card.options.minimumSwipeDistances[candidate] ?? distance))
      total += part
      if part > share { (direction, share) = (candidate, part) }
    }
    overlayOpacity = (share - (total - share)).clamped(to: 0...1)
  }
}
