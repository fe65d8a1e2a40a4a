import RiffleCore
import RiffleSyntax
import RiffleViews

// Relative values, such as `2em` and `currentColor`, are worked out once for each card, before layout.
extension Scene {
  /// The canvas, which has been validated, with its relative values worked out.
  package func computedCanvas() throws -> View { try canvas.computed(in: rootContext) }

  /// A validated card with its relative values worked out.
  package func computed(_ card: Card) throws -> Card {
    var (card, canvasStyle, context) = (card, canvas.style, rootContext)
    try canvasStyle.compute(in: &context)
    try card.style.compute(in: &context)
    card.content = try card.content?.computed(in: context)
    card.footer = try card.footer?.computed(in: context)
    card.back = try card.back?.computed(in: context)
    card.overlays = try card.overlays.mapValues { try $0.computed(in: context) }
    return card
  }

  private var rootContext: CSSContext {
    let text = ResolvedTextStyle()
    var context = CSSContext(dpi: dpi ?? CSSContext.defaultDPI)
    context.surroundings = CSSContext.Surroundings(fontSize: text.fontSize, color: text.color, viewport: viewport)
    return context
  }
}
