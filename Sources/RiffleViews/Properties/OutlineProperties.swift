import RiffleCore
import RiffleSyntax

/// The keys of the line outside a view's border, which takes up no room.
enum OutlineProperties {
  static let all: [any PropertyDeclaration] = [
    FieldProperty<BorderSide?>(
      "outline", .paint, BorderProperties.line, "A line outside the border that takes up no room, as in 2px solid red.",
      set: { $0.appearance.values[.outlineLine] = $1 ?? BorderSide() }),
    FieldProperty<Double>(
      "outlineWidth", .paint, BorderProperties.width, "The outline's thickness.",
      set: { $0.appearance.values[.outlineLine].width = $1 }),
    FieldProperty<BorderStyle>(
      "outlineStyle", .paint, BorderProperties.style, "solid, dashed, dotted, double or none.",
      set: { $0.appearance.values[.outlineLine].style = $1 }),
    FieldProperty<Color>(
      "outlineColor", .paint, .color, "The outline's colour. Default that of text.",
      set: { $0.appearance.values[.outlineLine].color = $1 }),
    StyleProperty.outlineOffset,
  ]
}

extension StyleProperty<BorderSide> {
  static let outlineLine = Self(storing: "outline", .paint, initial: BorderSide()) {
    try BorderProperties.line.check($0, $1)
  }
}

extension StyleProperty<Double> {
  static let outlineOffset = Self(
    "outlineOffset", .paint, .offset, initial: 0, "The room between the border and the outline.")
}

extension Appearance {
  package var outline: (line: BorderSide, offset: Double)? {
    guard let line = values[own: .outlineLine], line.usedWidth > 0 else { return nil }
    return (line, values[.outlineOffset])
  }
}

extension ViewConvertible {
  /// Draws a line `offset` outside the view's border. It takes up no room. Nil is the colour of text.
  public func outline(width: Double = 1, style: BorderStyle = .solid, color: Color? = nil, offset: Double = 0) -> View {
    setting(.outlineLine, to: BorderSide(width: width, style: style, color: color)).setting(.outlineOffset, to: offset)
  }
}
