import RiffleCore
import RiffleSyntax

/// The lines under, over and through text.
enum DecorationProperties {
  static let all: [any PropertyDeclaration] = [
    shorthand, StyleProperty.textDecorationLine, StyleProperty.textDecorationStyle, StyleProperty.textDecorationColor,
    StyleProperty.textDecorationThickness, StyleProperty.textUnderlineOffset, StyleProperty.textDecorationSkipInk,
  ]

  static let shorthand = FieldProperty<TextDecoration>(
    "textDecoration", .text, syntax,
    "Lines on the text, with their style, colour and thickness: underline wavy red 2px.",
    set: { style, decoration in
      style.text.values[.textDecorationLine] = decoration.lines
      style.text.values[.textDecorationStyle] = decoration.style
      style.text.values[.textDecorationColor] = decoration.color
      style.text.values[.textDecorationThickness] = decoration.thickness
    })

  private static let syntax = Scalar<TextDecoration>(
    expected: "a decoration", mayHoldHash: true, schema: { _ in Schema.type("string") },
    parse: { text in
      var (decoration, others) = (TextDecoration(), [String]())
      for word in text.words {
        if let line = try? TextDecoration.Lines.word.parse(word) {
          decoration.lines.insert(line)
        } else if let style = TextDecoration.Style(rawValue: word.lowercased()) {
          decoration.style = style
        } else if Quantity(word) != nil || word.isKeyword("auto") {
          decoration.thickness = try StyleProperty.textDecorationThickness.syntax.parse(word)
        } else {
          others.append(word)
        }
      }
      guard !text.isBlank, others.count <= 1,
        let colors = try? others.map(StyleProperty.textDecorationColor.syntax.parse)
      else {
        throw Mismatch(
          expected: "underline, overline, line-through or none, and at most a style, a colour and a thickness",
          remedy: "write it as \"underline dotted red 2px\"")
      }
      decoration.color = colors.first ?? nil
      return decoration
    })
}

/// Lines under, over or through text.
public struct TextDecoration: Sendable, Hashable {
  /// Which lines are drawn.
  public struct Lines: OptionSet, Sendable, Hashable {
    /// A bit for each line.
    public let rawValue: Int

    /// Creates a set from its bits.
    public init(rawValue: Int) { self.rawValue = rawValue }

    /// A line under the letters.
    public static let underline = Lines(rawValue: 1)
    /// A line over the letters.
    public static let overline = Lines(rawValue: 2)
    /// A line through the letters.
    public static let lineThrough = Lines(rawValue: 4)

    fileprivate static let word = Scalar<Lines>.oneOf([
      ("none", []), ("underline", .underline), ("overline", .overline), ("line-through", .lineThrough),
    ])
  }

  /// How a line is drawn.
  @nonexhaustive
  public enum Style: String, Sendable, CaseIterable {
    case solid, double, dotted, dashed, wavy
  }

  package var lines: Lines = []
  package var style = Style.solid
  /// Nil is the text's colour.
  package var color: Color?
  /// Nil is a tenth of the font size.
  package var thickness: Length?
  /// From the baseline to the top of an underline.
  package var underlineOffset: Length?
  /// Whether underlines and overlines leave a gap where a letter crosses them.
  package var skipsInk = true
}

extension StyleProperty<TextDecoration.Lines> {
  static let textDecorationLine = Self(
    "textDecorationLine", .text,
    TextDecoration.Lines.word.spaced(1...3, like: "underline overline").map { TextDecoration.Lines($0) }, initial: [],
    "Any of underline, overline and line-through, or none.")
}

extension StyleProperty<TextDecoration.Style> {
  static let textDecorationStyle = Self(
    "textDecorationStyle", .text, .choice, initial: .solid, "How a decoration's lines are drawn.")
}

extension StyleProperty<Color?> {
  static let textDecorationColor = Self(
    "textDecorationColor", .text, .colorOfText, initial: nil, "The colour of a decoration. Default the text's.")
}

extension StyleProperty<Length?> {
  static let textDecorationThickness = Self(
    "textDecorationThickness", .text, .lengthOrAuto, initial: nil,
    "The thickness of a decoration, in points or as a percentage of the font size. Default 10%.")
  static let textUnderlineOffset = Self(
    "textUnderlineOffset", .text, .inset, initial: nil, "The distance from the baseline to the top of an underline.")
}

extension StyleProperty<Bool> {
  static let textDecorationSkipInk = Self(
    "textDecorationSkipInk", .text, .oneOf([("auto", true), ("none", false)]), initial: true,
    "Whether an underline leaves a gap where a letter crosses it. Default auto, which does.")
}

extension Scalar<Color?> {
  /// A colour, or nil for that of the text.
  static let colorOfText = Scalar(
    expected: "a colour", schema: Scalar<Color>.color.schema,
    parse: { $0.isKeyword("currentcolor") ? nil : try Scalar<Color>.color.parse($0) })
}

extension ResolvedTextStyle {
  package var textDecoration: TextDecoration? {
    guard case let lines = values[.textDecorationLine], !lines.isEmpty else { return nil }
    return TextDecoration(
      lines: lines, style: values[.textDecorationStyle], color: values[.textDecorationColor],
      thickness: values[.textDecorationThickness], underlineOffset: values[.textUnderlineOffset],
      skipsInk: values[.textDecorationSkipInk])
  }
}

extension ViewConvertible {
  /// Draws lines under, over or through text. By default they have the text's colour and a tenth of its size.
  public func textDecoration(
    _ lines: TextDecoration.Lines, style: TextDecoration.Style = .solid, color: Color? = nil, thickness: Length? = nil
  ) -> View {
    let decoration = TextDecoration(lines: lines, style: style, color: color, thickness: thickness)
    return changed { DecorationProperties.shorthand.set(decoration, in: &$0.style) }
  }

  /// Sets the distance from the baseline to the top of an underline.
  public func textUnderlineOffset(_ offset: Length) -> View { setting(.textUnderlineOffset, to: offset) }

  /// Sets whether an underline leaves a gap where a letter crosses it.
  public func textDecorationSkipInk(_ skips: Bool) -> View { setting(.textDecorationSkipInk, to: skips) }
}
