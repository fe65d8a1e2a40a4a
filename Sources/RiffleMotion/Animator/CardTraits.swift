import RiffleCore

/// What motion needs to know of a card.
package struct CardTraits: Sendable {
  /// What its poses call it.
  let source: Int
  let width: Double?
  let height: Double?
  let face: Face
  /// The directions that it has an overlay for.
  let overlays: [SwipeDirection]
  let swipeDirections: [SwipeDirection]
  let options: CardAnimationOptions

  package init(
    source: Int, width: Double?, height: Double?, face: Face, overlays: [SwipeDirection],
    swipeDirections: [SwipeDirection], options: CardAnimationOptions
  ) throws {
    try AllowedRange.positive.check(width, "the card's width")
    try AllowedRange.positive.check(height, "the card's height")
    try options.validate()
    self.source = source
    self.width = width
    self.height = height
    self.face = face
    self.overlays = overlays
    // In one order and once each, so that a tie or a repeat cannot change what a drag does.
    self.swipeDirections = SwipeDirection.allCases.filter(swipeDirections.contains)
    self.options = options
  }
}
