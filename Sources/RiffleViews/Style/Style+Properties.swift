extension Style {
  /// Every property, in the order that they are applied: a shorthand comes before the properties that refine it.
  package static let properties: [any PropertyDeclaration] =
    LayoutProperties.all + PaintProperties.all + TextProperties.all + TypographyProperties.all + [
      StyleProperty.rotate,
      StyleProperty.clip,
    ]

  /// Those that most scenes keep to, in the same order. Making all the others takes as long as drawing a few cards.
  ///
  /// Every property that has a `fieldCheck` is among them.
  package static let commonProperties: [any PropertyDeclaration] =
    LayoutProperties.common + PaintProperties.common + TextProperties.all + [
      StyleProperty.lang, StyleProperty.rotate, StyleProperty.clip,
    ]
}
