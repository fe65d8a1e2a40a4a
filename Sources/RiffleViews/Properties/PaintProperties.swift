import RiffleSyntax

/// The properties of what is drawn around and behind a view's content, and of what is done to it as a whole.
package enum PaintProperties {
  static let all: [any PropertyDeclaration] = [
    LayerProperties.all, [BorderProperties.border, borderRadius], BorderProperties.all, OutlineProperties.all,
    [shadow, boxShadow, opacity], overflow, effects, ImageProperties.all,
  ].flatMap { (group: [any PropertyDeclaration]) in group }
  static let common: [any PropertyDeclaration] = [
    LayerProperties.background, BorderProperties.border, borderRadius, shadow, opacity,
  ]

  package static let borderRadius = FieldProperty(
    "borderRadius", .paint, \.appearance.borderRadius, .corners, onCards: true,
    "Points or a percentage: one, or a list clockwise from the top left.")
  package static let shadow = FieldProperty(
    "shadow", .paint, \.appearance.shadows, .shadows(hasSpread: true), onCards: true,
    "A shadow of the box, or a list of them with the topmost first.")
  private static let boxShadow = FieldProperty<[Shadow]>(
    "boxShadow", .paint, .shadows(hasSpread: true, takesCurrentColor: true), onCards: true,
    "Shadows of the box as CSS writes them, inset ones too.", set: { $0.appearance.shadows = $1 })
  private static let opacity = FieldProperty(
    "opacity", .paint, \.appearance.opacity, .fraction, "From 0 to 1. The view and its children fade as one.")

  private static let effects: [any PropertyDeclaration] = [
    StyleProperty.visibility, StyleProperty.translate, StyleProperty.scale, StyleProperty.transform,
    StyleProperty.transformOrigin, StyleProperty.filter, StyleProperty.backdropFilter, StyleProperty.mixBlendMode,
    StyleProperty.isolation, StyleProperty.clipPath,
  ]

  private static let overflow: [any PropertyDeclaration] = {
    let words = [("visible", false), ("hidden", true), ("auto", true), ("scroll", true)]
    let both = FieldProperty<Bool>(
      "overflow", .paint, .oneOf(words + [("clip", true)]), "With hidden, children and text are cut off at the border.",
      set: { $0.appearance.clip = $1 })
    // In CSS, a box that hides its overflow one way cannot show it the other way.
    return [both]
      + ["overflowX", "overflowY"].map { name in
        FieldProperty<Bool>(
          name, .paint, .oneOf(words), "With hidden, children and text are cut off on every side, as in CSS.",
          set: { if $1 { $0.appearance.clip = true } })
      }
  }()
}

extension StyleProperty<Bool?> {
  static let visibility = Self(
    "visibility", .paint, Scalar<Bool>.oneOf([("visible", true), ("hidden", false)]).optional, initial: nil,
    "With hidden, the view and its children keep their room but are not drawn.")
}

extension Appearance {
  /// Nil where it is inherited.
  package var isVisible: Bool? { values[.visibility] }
}

extension ViewConvertible {
  /// Shows or hides the view and its children, which keep their room either way.
  public func visible(_ isVisible: Bool) -> View { setting(.visibility, to: isVisible) }
}
