import RiffleCore

/// The value of a variable that a timeline can animate.
@nonexhaustive
public enum VariableValue: Sendable, Hashable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  /// A number, such as a count or a length.
  case number(Double)
  /// A colour. It moves through sRGB with premultiplied alpha, as in a CSS transition.
  case color(Color)

  /// Creates a number.
  public init(integerLiteral value: Int) { self = .number(Double(value)) }

  /// Creates a number.
  public init(floatLiteral value: Double) { self = .number(value) }

  /// The number, or 0 for a colour.
  public var number: Double { if case .number(let number) = self { number } else { 0 } }

  /// The colour, or transparent for a number.
  public var color: Color { if case .color(let color) = self { color } else { .transparent } }

  /// The value as a scene file would have it.
  package var text: String {
    guard case .color(let color) = self else { return number == 0 ? "0" : number.spelledOut }
    let channels = [color.red, color.green, color.blue] + (color.alpha == 255 ? [] : [color.alpha])
    return "#" + channels.map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined()
  }

  var isColor: Bool { if case .color = self { true } else { false } }

  var components: SIMD4<Double> {
    guard case .color(let color) = self else { return [number, 0, 0, 0] }
    // A trace of alpha keeps the channels of a transparent colour, so that it too is reached exactly.
    let alpha = max(Double(color.alpha), 1e-6)
    return SIMD4(Double(color.red), Double(color.green), Double(color.blue), 1) * alpha
  }

  init(components: SIMD4<Double>, isColor: Bool) {
    func byte(_ value: Double) -> UInt8 { UInt8(clamping: Int(saturating: value.rounded())) }
    let straight = components / max(components.w, 1e-6)
    self =
      isColor
      ? .color(Color(red: byte(straight.x), green: byte(straight.y), blue: byte(straight.z), alpha: byte(components.w)))
      : .number(components.x)
  }
}

extension Double {
  /// Every digit, and no exponent.
  fileprivate var spelledOut: String {
    if self == rounded() { return plain }
    return abs(self) < 1e-4 ? "0" : description
  }
}
