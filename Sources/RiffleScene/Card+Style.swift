import RiffleViews

extension Card {
  /// The card with CSS declarations applied, as in `"background: url(paper.jpg) 0 0 / cover; border: 2mm dashed"`.
  ///
  /// A card takes the properties of backgrounds, borders, shadows and text.
  public func style(_ css: String) throws -> Card {
    var card = self
    try card.style.apply(StyleText.declarations(in: css), toCard: true)
    return card
  }
}
