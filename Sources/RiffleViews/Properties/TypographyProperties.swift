/// The text properties that CSS adds to those of `TextProperties`.
enum TypographyProperties {
  static let all: [any PropertyDeclaration] = [StyleProperty.lang]
}
