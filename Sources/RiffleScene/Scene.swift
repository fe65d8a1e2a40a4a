import RiffleCore
import RiffleMotion
import RiffleViews

/// All that one output shows: a canvas, its cards and a timeline.
public struct Scene: Sendable {
  /// The canvas's size in points.
  public var size: Size
  /// What lies under the cards. It fills the canvas, and the cards inherit its text settings.
  public var canvas = View()
  /// Font files, or folders of them, that the scene's text may name.
  public var fonts: [String] = []
  /// More font files, each with the family, the weight or the style that it stands for.
  public var fontFiles: [FontFile] = []
  /// What comes of a text that is cut short.
  public var ellipsis = EllipsisPolicy.allow
  /// How the cards share the canvas.
  public var arrangement: Arrangement
  /// What happens, step by step.
  public var timeline: [Step]
  /// Whether a marker shows the finger during drags and taps.
  public var showTouches = false
  /// The points in an inch, which gives the scene a size on paper. With none, an inch is 96 points.
  public var dpi: Double?
  /// Images and fonts in memory, and a loader for URLs.
  public var resources = Resources()

  /// What was amiss in the file that it was read from.
  package var warnings: [Diagnostic] = []
  /// The cards that there are at the start.
  package var cards: CardList
  /// The cards that the timeline's `insert` and `append` steps bring in.
  package var addedCards: [Card] = []
  /// Where a scene file defined the canvas, for errors.
  package var location: FileLocation?
  /// The data row that the whole scene came from, from 1, when each row is an output of its own.
  package var row: Int?
  /// The variables that steps may animate, as they are before any step.
  var variables: [String: VariableValue] = [:]
  /// Builds the scene again with other values for some of its variables.
  package var rebuild: (@Sendable ([String: VariableValue]) throws -> Scene)?
  package var printing = ScenePrinting()
  /// What a card stack played, when the scene came from one.
  var recording: Recording?

  /// Creates a scene.
  public init(size: Size, cards: [Card] = [], arrangement: Arrangement = .single, timeline: [Step] = []) {
    self.size = size
    self.cards = CardList(count: cards.count) { cards[$0] }
    self.arrangement = arrangement
    self.timeline = timeline
  }

  /// Every font file and folder. Those that are described come first, and so win a tie.
  package var allFonts: [FontFile] { fontFiles + fonts.map { FontFile($0) } }

  /// The card that a pose shows. The added cards are numbered after those that there were at the start.
  package func card(source: Int) throws -> Card {
    source < cards.count ? try cards.card(source) : addedCards[source - cards.count]
  }
}

/// Cards that are made only when they are asked for, so that a long stack costs what a short one does.
package struct CardList: Sendable {
  package let count: Int
  package let card: @Sendable (Int) throws -> Card

  package init(count: Int, card: @escaping @Sendable (Int) throws -> Card) {
    self.count = count
    self.card = card
  }
}
