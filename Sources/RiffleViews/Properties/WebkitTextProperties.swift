import RiffleCore
import RiffleSyntax

/// The prefixed properties that styles for the web have.
enum WebkitTextProperties {
  static let all: [any PropertyDeclaration] = [
    StyleProperty.textFillColor, stroke, StyleProperty.textEdgeWidth, StyleProperty.textEdgeColor,
    StyleProperty.paintOrder,
    idle("WebkitBoxOrient", "vertical", "horizontal"),
    idle("WebkitFontSmoothing", "auto", "antialiased", "subpixel-antialiased"),
    idle("MozOsxFontSmoothing", "auto", "grayscale"),
    idle("textRendering", "auto", "optimizeLegibility", "geometricPrecision"),
  ]

  private static let stroke = FieldProperty<(width: Double, color: Color?)>(
    "WebkitTextStroke", .text,
    Scalar(
      expected: "a width and a colour", mayHoldHash: true, schema: { _ in .object(["type": ["string", "number"]]) },
      parse: { text in
        let (widths, colors) = (text.words.filter { Quantity($0) != nil }, text.words.filter { Quantity($0) == nil })
        guard !text.isBlank, widths.count <= 1, colors.count <= 1 else {
          throw Mismatch(expected: "a width and a colour", remedy: "write it as \"2px black\"")
        }
        return (
          try widths.first.map(Scalar<Double>.size.parse) ?? 0,
          try colors.first.flatMap(Scalar<Color?>.colorOfText.parse)
        )
      }),
    "A line along the edge of the letters, half inside and half outside: 2px black.",
    set: { ($0.text.values[.textEdgeWidth], $0.text.values[.textEdgeColor]) = ($1.width, $1.color) })

  /// A property whose values ask a browser for what Riffle does anyway.
  private static func idle(_ name: String, _ words: String...) -> FieldProperty<Bool> {
    FieldProperty(name, .text, .oneOf(words.map { ($0, true) }), "Accepted, and changes nothing.", set: { _, _ in })
  }
}

/// A line that is centred on the outline of letters, and has mitred corners.
package struct TextEdge: Sendable, Hashable {
  package var width: Double
  package var color: Color
  package var isUnderFill: Bool
}

extension StyleProperty<Color?> {
  static let textFillColor = Self(
    "WebkitTextFillColor", .text, .colorOfText, initial: nil, "The colour of letters, in place of color.")
  static let textEdgeColor = Self(
    "WebkitTextStrokeColor", .text, .colorOfText, initial: nil, "The colour of WebkitTextStroke. Default color.")
}

extension StyleProperty<Double> {
  static let textEdgeWidth = Self("WebkitTextStrokeWidth", .text, .size, initial: 0, "The width of WebkitTextStroke.")
}

extension StyleProperty<Bool> {
  /// Whether the stroke comes before the fill.
  static let paintOrder = Self(
    "paintOrder", .text,
    Scalar<String>.oneOf(["normal", "fill", "stroke", "markers"].map { ($0, $0) }).spaced(1...3, like: "stroke fill")
      .map { words in words.first { $0 != "markers" } == "stroke" },
    initial: false, "With stroke, WebkitTextStroke lies under the letters.")
}

extension ResolvedTextStyle {
  package var textFillColor: Color? { values[.textFillColor] }

  /// The `WebkitTextStroke` of letters whose `color` is given.
  package func textEdge(color: Color) -> TextEdge? {
    guard case let width = values[.textEdgeWidth], width > 0 else { return nil }
    return TextEdge(width: width, color: values[.textEdgeColor] ?? color, isUnderFill: values[.paintOrder])
  }
}

extension ViewConvertible {
  /// Draws a line along the edge of the letters, half inside and half outside, as `-webkit-text-stroke` does.
  public func webkitTextStroke(width: Double, color: Color? = nil, isUnderFill: Bool = false) -> View {
    setting(.textEdgeWidth, to: width).setting(.textEdgeColor, to: color).setting(.paintOrder, to: isUnderFill)
  }

  /// Sets the colour of letters, and leaves that of their stroke and their decoration.
  public func webkitTextFillColor(_ color: Color) -> View { setting(.textFillColor, to: color) }
}
