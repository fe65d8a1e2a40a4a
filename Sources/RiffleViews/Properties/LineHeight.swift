import RiffleCore
import RiffleSyntax

/// The distance between baselines.
package enum LineHeight: Sendable, Hashable {
  /// Of the font size.
  case multiple(Double)
  case points(Double)
  /// What the line's fonts ask for.
  case normal

  static let property = FieldProperty<LineHeight>(
    "lineHeight", .text, syntax, "A multiple of the font size, a length such as 24px, or normal. Default 1.2.",
    get: { $0.text.lineHeight.map(LineHeight.multiple) ?? $0.text.values[own: .otherLineHeight] },
    set: { style, height in
      if case .multiple(let multiple) = height {
        (style.text.lineHeight, style.text.values[own: .otherLineHeight]) = (multiple, nil)
      } else {
        (style.text.lineHeight, style.text.values[own: .otherLineHeight]) = (nil, height)
      }
    })

  /// In a file, a bare number above 10 is far more likely a length than a multiple, so it is refused there.
  fileprivate static let syntax: Scalar<LineHeight> = {
    let (multiple, largest) = (Scalar<Double>.number(0...10, units: ["%": 0.01]), Scalar<Double>.number(0...100))
    let length = Scalar<Double>.size
    return Scalar<LineHeight>(
      expected: multiple.expected,
      schema: { Schema.anyOf([multiple.schema($0), Schema.pattern("^[0-9.]+ ?px$")]) },
      parse: { text in
        if Quantity(text)?.unit == "px" { return .points(try length.parse(text)) }
        do {
          return .multiple(try multiple.parse(text))
        } catch var mismatch as Mismatch {
          mismatch.remedy = "write a multiple of the font size, such as 1.4, or a length with its unit, such as 24px"
          throw mismatch
        }
      }
    ).or(["normal": .normal]).checking { height, name in
      switch height {
      case .multiple(let value): try largest.check(value, name)
      case .points(let value): try length.check(value, name)
      case .normal: break
      }
    }
  }()
}

extension StyleProperty<LineHeight> {
  /// A line height that the field `TextStyle.lineHeight` cannot hold. It has no key of its own.
  static let otherLineHeight = Self("lineHeight", .text, LineHeight.syntax, initial: .normal, "")
}

extension StyleProperty<Bool> {
  static let browserMetrics = Self("browserMetrics", .text, .flag, initial: false, "")
}

extension TextStyle {
  /// Whether baselines are rounded, and optical sizes chosen, as a browser does. It is inherited, and has no key.
  package var usesBrowserMetrics: Bool {
    get { values[.browserMetrics] }
    set { values[.browserMetrics] = newValue }
  }
}

extension ResolvedTextStyle {
  package var lineHeightRule: LineHeight { values[own: .otherLineHeight] ?? .multiple(lineHeight) }
  package var usesBrowserMetrics: Bool { values[.browserMetrics] }
}

extension ViewConvertible {
  /// Sets the distance between baselines in points, whatever the font size.
  public func lineHeight(points: Double) -> View {
    changed { LineHeight.property.set(.points(points), in: &$0.style) }
  }

  /// Sets the distance between baselines to what the fonts ask for, as CSS's `line-height: normal` does.
  public func normalLineHeight() -> View { changed { LineHeight.property.set(.normal, in: &$0.style) } }
}
