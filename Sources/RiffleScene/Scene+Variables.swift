import RiffleCore
import RiffleMotion

extension Scene {
  /// Creates a scene that is built from variables, which ``Step/animate(variable:from:to:duration:curve:)`` can change.
  ///
  /// `build` is called for each frame in which a variable has a new value, on any thread. The canvas and the cards of
  /// that frame are the ones that it returns, so set them there. Their sizes and their number must stay the same.
  public init(
    variables: [String: VariableValue], timeline: [Step],
    build: @escaping @Sendable ([String: VariableValue]) throws -> Scene
  ) rethrows {
    self = try build(variables)
    self.timeline += timeline
    self.variables = variables
    rebuild = { try build(variables.merging($0) { $1 }) }
  }

  /// The scene as it is built from other values of its variables, with the same print settings applied.
  package func with(_ values: [String: VariableValue]) throws -> Scene {
    guard let rebuild, !values.isEmpty else { return self }
    var scene = try rebuild(values)
    (scene.printing, scene.dpi, scene.addedCards) = (
      printing, dpi, scene.addedCards + addedCards.dropFirst(scene.addedCards.count)
    )
    scene = try scene.applyingPrintSettings()
    guard scene.size == size, scene.arrangement == arrangement, scene.cards.count == cards.count,
      scene.allFonts == allFonts
    else { throw Self.fixedPartChanged("the scene's size, its arrangement, its fonts or its number of cards") }
    scene.cards = CardList(count: cards.count) { [cards, changed = scene.cards] source in
      let (before, card) = (try cards.card(source), try changed.card(source))
      guard (card.width, card.height, card.face) == (before.width, before.height, before.face) else {
        throw Self.fixedPartChanged("the card's width, height or face").placed(at: card.location, row: card.row)
      }
      _ = try card.traits(source: source)
      return card
    }
    return scene
  }

  private static func fixedPartChanged(_ part: String) -> RiffleError {
    .input(
      "an animated variable changes \(part)",
      remedy: "use the variable in views, or animate the card's scaleX and scaleY")
  }
}
