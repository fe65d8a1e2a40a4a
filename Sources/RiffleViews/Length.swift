import RiffleSyntax

/// A length in points, or a share of the parent's. A number literal is in points.
@nonexhaustive
public enum Length: Sendable, Hashable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  /// A fixed length.
  case points(Double)
  /// A share of the parent's length, where 100 is all of it.
  case percent(Double)
  /// Points and a percentage together.
  case calc(Calculation)
  /// As narrow as the content can be. Here and below, a height or an offset is as if it were not given.
  case minContent
  /// As wide as the content is when nothing wraps.
  case maxContent
  /// As wide as the content, but wrapped to the room that there is.
  case fitContent

  /// CSS `calc(percent% + points)`.
  public static func percent(_ percent: Double, plus points: Double) -> Length {
    .calc(Calculation(points: points, percent: percent))
  }

  /// Creates a length in points.
  public init(integerLiteral value: Int) { self = .points(Double(value)) }

  /// Creates a length in points.
  public init(floatLiteral value: Double) { self = .points(value) }
}
