extension Style {
  /// Every property, in the order that they are applied: a shorthand comes before the properties that refine it.
  package static let properties: [any PropertyDeclaration] =
    LayoutProperties.all + PaintProperties.all + TextProperties.all + TypographyProperties.all + [
      StyleProperty.rotate,
      StyleProperty.clip,
    ]
}
