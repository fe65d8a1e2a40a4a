import RiffleCore

extension Scene {
  /// How many cards there are at the start.
  public var cardCount: Int { cards.count }

  /// One of the cards that there are at the start, counted from 0. A card from a bad row throws.
  public func card(at index: Int) throws -> Card {
    guard (0..<cards.count).contains(index) else {
      throw RiffleError.input("there is no card \(index): the scene has \(cards.count.counting("card"))")
    }
    return try cards.card(index)
  }

  /// The length of the timeline in seconds, until all is at rest. It plays the timeline, which may throw.
  public func duration(limits: Limits = Limits()) throws -> Double { try Playback(self, limits: limits).duration }
}
