/// A length in points, or a share of the parent's. A number literal is in points.
@nonexhaustive
public enum Length: Sendable, Hashable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  /// A fixed length.
  case points(Double)
  /// A share of the parent's length, where 100 is all of it.
  case percent(Double)

  /// Creates a length in points.
  public init(integerLiteral value: Int) { self = .points(Double(value)) }

  /// Creates a length in points.
  public init(floatLiteral value: Double) { self = .points(value) }
}
