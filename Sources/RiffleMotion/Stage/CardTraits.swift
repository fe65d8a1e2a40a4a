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
    try Bounds.positive.check(width, "the card's width")
    try Bounds.positive.check(height, "the card's height")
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

extension SwipeDirection {
  /// One point's travel this way.
  var vector: Point {
    switch self {
    case .left: Point(x: -1, y: 0)
    case .right: Point(x: 1, y: 0)
    case .up: Point(x: 0, y: -1)
    case .down: Point(x: 0, y: 1)
    }
  }

  /// How much of `offset` goes this way. It is negative if the offset goes the other way.
  func component(of offset: Point) -> Double { offset.x * vector.x + offset.y * vector.y }
}

extension Size {
  var shorterSide: Double { min(width, height) }
  var longerSide: Double { max(width, height) }
  var diagonal: Double { Point(x: width, y: height).length }
}
