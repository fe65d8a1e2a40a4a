import RiffleCore
import RiffleViews

/// What a card needs for print, and how much of that a picture of it shows.
package struct CardPrinting: Sendable, Hashable {
  package var bleed = 0.0
  package var safe: Double?
  /// The card's own corners, if it has been enlarged to show its bleed, which has square ones.
  package var trimmedCorners: Corners?
  package var showsGuides = false
}

extension Card {
  /// How far the backgrounds run on past the card's edge, in points, so that a cut that is a little off shows no paper.
  public var bleed: Double {
    get { printing.bleed }
    set { printing.bleed = newValue }
  }

  /// How far inside the card's edge its text must stay, in points. Text that does not gets a warning.
  public var safe: Double? {
    get { printing.safe }
    set { printing.safe = newValue }
  }

  /// Where the card is cut from a picture of it that has `size`.
  package func trimBox(in size: Size) -> Rect {
    printing.trimmedCorners == nil ? Rect(size: size) : Rect(size: size).inset(by: Insets(bleed))
  }
}
