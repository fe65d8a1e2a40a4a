import RiffleCore
import RiffleSyntax

/// How a border's line is drawn.
@nonexhaustive
public enum BorderStyle: String, Sendable, CaseIterable {
  case solid, dashed, dotted, double, none
}

/// One side of a border.
package struct BorderSide: Sendable, Hashable {
  package var width = 0.0
  package var style = BorderStyle.solid
  /// Nil for the colour of text, until the style is computed.
  package var color: Color?

  package var usedWidth: Double { style == .none ? 0 : width }
}

extension StyleProperty<Sides<BorderSide>?> {
  static let borderSides = Self(storing: "borderSides", .paint, initial: nil) { sides, _ in
    for side in sides?.all ?? [] { try BorderProperties.line.check(side, "border") }
  }
}

extension Appearance {
  /// The border, where it is more than one solid line all round. ``border`` is then nil.
  package var unevenBorder: Sides<BorderSide>? { values[.borderSides] }

  package var borderWidths: Insets {
    unevenBorder.map { Insets(css: $0.all.map(\.usedWidth)) } ?? Insets(border?.width ?? 0)
  }

  fileprivate mutating func changeBorder(_ sides: [Side], _ change: (inout BorderSide, Side) -> Void) {
    var all = unevenBorder ?? Sides(BorderSide(width: border?.width ?? 0, color: border?.color))
    for side in sides { change(&all[side], side) }
    let top = all[.top]
    if all.isUniform, top.style == .solid, let color = top.color {
      border = Border(width: top.width, color: color)
    } else {
      border = nil
      values[.borderSides] = all
    }
  }

  /// Makes each side that has a border wider.
  package mutating func widenBorder(by extra: Double) {
    guard borderWidths != 0 else { return }
    changeBorder(Side.allCases) { line, _ in if line.usedWidth > 0 { line.width += extra } }
  }

  /// Gives the border and the outline the colour of text where they have none.
  mutating func computeLines(currentColor: Color) {
    guard !values.isEmpty else { return }
    if let line = values[own: .outlineLine] { values[.outlineLine].color = line.color ?? currentColor }
    if unevenBorder != nil { changeBorder(Side.allCases) { line, _ in line.color = line.color ?? currentColor } }
  }
}

/// The keys of a border's sides and of its corners.
package enum BorderProperties {
  static let all: [any PropertyDeclaration] =
    [
      forEachSide("borderWidth", width, \.width, "The border's thickness: one, or up to four in CSS order."),
      forEachSide("borderStyle", style, \.style, "solid, dashed, dotted, double or none: one, or up to four."),
      forEachSide("borderColor", Scalar.color.optional, \.color, "The border's colour: one, or up to four."),
    ] + BoxProperties.sideNames.flatMap(properties(named:sides:)) + radii

  package static let border = FieldProperty<BorderSide?>(
    "border", .paint, line, onCards: true, "A line inside the edge.",
    set: { style, line in
      style.appearance.border = nil
      if let line { style.appearance.changeBorder(Side.allCases) { side, _ in side = line } }
    })

  package static func side(_ border: Border) -> BorderSide { BorderSide(width: border.width, color: border.color) }

  static let width = Scalar.size.or(["thin": 1, "medium": 3, "thick": 5])
  static let style = Scalar<BorderStyle>.choice(also: [("hidden", BorderStyle.none)])

  /// As in `2px dashed red`.
  static let line = Scalar<BorderSide?>(
    expected: "a border", mayHoldHash: true, schema: { _ in .object(["type": ["string", "number"]]) },
    parse: { text in
      if text.isKeyword("none") { return nil }
      var (widths, styles, colors) = ([Double](), [BorderStyle](), [Color]())
      for word in text.words.map({ $0.lowercased() }) {
        if Quantity(word) != nil || ["thin", "medium", "thick"].contains(word) {
          widths.append(try width.parse(word))
        } else if ["solid", "dashed", "dotted", "none", "hidden", "double", "groove", "ridge", "inset", "outset"]
          .contains(word)
        {
          styles.append(try style.parse(word))
        } else {
          colors.append(try Color(css: word))
        }
      }
      guard max(widths.count, styles.count, colors.count) == 1 else {
        throw Mismatch(expected: "a width, a style and a colour", remedy: "write it as 2px solid red")
      }
      return BorderSide(
        width: widths.first ?? 1, style: styles.first ?? .solid, color: colors.first ?? CSSContext.current.currentColor)
    }
  ).checking { line, name in if let line { try Scalar<Double>.size.check(line.width, "the \(name)'s width") } }

  private static func forEachSide<Value: Sendable>(
    _ name: String, _ syntax: Scalar<Value>, _ field: any WritableKeyPath<BorderSide, Value> & Sendable,
    _ summary: String
  ) -> any PropertyDeclaration {
    FieldProperty<[Value]>(
      name, .paint, syntax.spaced(1...4, like: "one value, or four"), onCards: true, summary,
      set: { style, values in
        style.appearance.changeBorder(Side.allCases) { $0[keyPath: field] = values.asFourSides[$1.rawValue] }
      })
  }

  private static func properties(named suffix: String, sides: [Side]) -> [any PropertyDeclaration] {
    let (name, place) = ("border" + suffix, sides.map { $0.name.lowercased() }.joined(separator: " and "))
    func part<Value: Sendable>(
      _ part: String, _ syntax: Scalar<Value>, _ field: any WritableKeyPath<BorderSide, Value> & Sendable
    ) -> any PropertyDeclaration {
      FieldProperty<Value>(
        name + part, .paint, syntax, onCards: true, "The \(part.lowercased()) of the \(place) border.",
        set: { style, value in style.appearance.changeBorder(sides) { line, _ in line[keyPath: field] = value } })
    }
    let whole = FieldProperty<BorderSide?>(
      name, .paint, line, onCards: true, "The \(place) border, as in 2px dashed red.",
      set: { style, value in style.appearance.changeBorder(sides) { line, _ in line = value ?? BorderSide() } })
    return [
      whole, part("Width", width, \.width), part("Style", style, \.style),
      part("Color", Scalar.color.optional, \.color),
    ]
  }

  private static let radii = ["TopLeft", "TopRight", "BottomRight", "BottomLeft"].enumerated().map {
    index, corner -> any PropertyDeclaration in
    FieldProperty<[Length]>(
      "border\(corner)Radius", .paint, Scalar.length.spaced(1...2, like: "8 or \"8 4\""), onCards: true,
      "One corner's radius, or its width and its height.",
      set: { style, lengths in
        var widths = style.appearance.borderRadius.widths
        var heights = style.appearance.borderRadius.heights ?? widths
        (widths[index], heights[index]) = (lengths[0], lengths[lengths.count - 1])
        style.appearance.borderRadius = Corners(widths: Corners(css: widths), heights: Corners(css: heights))
      })
  }
}

extension ViewConvertible {
  /// Draws a line inside some of the view's edges, and leaves the others as they are. Nil is the colour of text.
  public func border(_ edges: Layout.Edges, width: Double = 1, style: BorderStyle = .solid, color: Color? = nil) -> View
  {
    changed { view in
      view.appearance.changeBorder(Side.allCases.filter { edges.contains($0.edge) }) { line, _ in
        line = BorderSide(width: width, style: style, color: color)
      }
    }
  }
}
