import RiffleSyntax

/// The properties that are fields of `Appearance`.
package enum PaintProperties {
  static let all: [any PropertyDeclaration] = [background, BorderProperties.border, borderRadius, shadow, opacity]

  package static let background = FieldProperty(
    "background", .paint, \.appearance.background, .layers, onCards: true,
    "A CSS colour or gradient, or several with the topmost first.")
  package static let borderRadius = FieldProperty(
    "borderRadius", .paint, \.appearance.borderRadius, .corners, onCards: true,
    "Points or a percentage: one, or a list clockwise from the top left.")
  package static let shadow = FieldProperty(
    "shadow", .paint, \.appearance.shadows, .shadows(hasSpread: true), onCards: true,
    "A shadow outside the edge, or a list of them with the topmost first.")
  private static let opacity = FieldProperty(
    "opacity", .paint, \.appearance.opacity, .fraction, "From 0 to 1. The view and its children fade as one.")
}
