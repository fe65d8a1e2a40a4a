import RiffleCore
import RiffleMotion
import RiffleViews

/// How a scene's cards are to be shown for print.
package struct ScenePrinting: Sendable {
  /// Whether the picture is the card alone, with no canvas.
  package var isCardOnly = false
  /// Whether such a picture leaves the bleed out.
  package var isTrimmed = false
  package var showsGuides = false
  /// The side that is up, in place of each card's own.
  package var face: Face?
  /// The ways to put the cards on pages, by name.
  package var pages: [String: PageLayout] = [:]
  /// The scene's own size, once the picture has been given another.
  var viewport: Size?
}

extension Scene {
  /// Creates a scene that is one card and no canvas. Its picture is the card with its bleed, unless it is `trimmed`.
  ///
  /// The card needs a width and a height.
  public init(card: Card, trimmed: Bool = false, timeline: [Step] = []) {
    self.init(size: Size(width: card.width ?? 0, height: card.height ?? 0), cards: [card], timeline: timeline)
    (printing.isCardOnly, printing.isTrimmed) = (true, trimmed)
  }

  /// What `vw` and `vh` are shares of. Showing the bleed, or the card without its canvas, does not change it.
  package var viewport: Size { printing.viewport ?? size }

  /// The scene with its print settings carried out, so that it can be drawn like any other.
  package func applyingPrintSettings() throws -> Scene {
    try AllowedRange(1...100_000).check(dpi, "dpi")
    let settings = printing
    guard settings.isCardOnly || settings.showsGuides || settings.face != nil else { return self }
    var scene = self
    let isStill = timeline.isEmpty
    @Sendable func shown(_ card: Card) -> Card {
      var card = card
      (card.face, card.printing.showsGuides) = (settings.face ?? card.face, settings.showsGuides)
      // The side that cannot come into view is left out, so that its warnings go with its own picture.
      if isStill, settings.face == .front { card.back = nil }
      if isStill, settings.face == .back { (card.content, card.footer, card.overlays) = (nil, nil, [:]) }
      return card
    }
    scene.cards = CardList(count: cards.count) { [cards] in shown(try cards.card($0)) }
    scene.addedCards = addedCards.map(shown)
    guard settings.isCardOnly else { return scene }

    var card = try scene.onlyCard()
    var size = try card.printSize()
    if card.bleed > 0, !settings.isTrimmed {
      size = Size(width: size.width + 2 * card.bleed, height: size.height + 2 * card.bleed)
      (card.width, card.height) = (size.width, size.height)
      (card.printing.trimmedCorners, card.borderRadius) = (card.borderRadius, 0)
    }
    // With no room around the card, a shadow would only soil its corners.
    card.shadows.removeAll { !$0.isInset }
    (scene.printing.viewport, scene.size, scene.canvas) = (viewport, size, View())
    (scene.canvas.textStyle, scene.cards) = (canvas.textStyle, CardList(count: 1) { [card] _ in card })
    return scene
  }

  package func onlyCard() throws -> Card {
    guard arrangement == .single, cards.count == 1 else {
      throw RiffleError.input(
        "cards in a stack or a grid cannot be printed one by one", remedy: "use `arrange: single`", at: location)
    }
    return try cards.card(0)
  }
}

extension Card {
  /// The size that it is cut to.
  package func printSize() throws -> Size {
    do {
      guard let width, let height else {
        throw RiffleError.input("the card has no size of its own", remedy: "give it a `width` and a `height`")
      }
      try AllowedRange(0...1e6).check(bleed, "the card's bleed")
      return Size(width: width, height: height)
    } catch {
      throw RiffleError(error).placed(at: location, row: row)
    }
  }
}
