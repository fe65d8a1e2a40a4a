import RiffleCore

/// A ``Length``, or a number that stands for one in points.
public protocol LengthConvertible {
  /// The length that this stands for.
  var asLength: Length { get }
}

extension Length: LengthConvertible {
  /// The length itself.
  public var asLength: Length { self }
}

extension Double: LengthConvertible {
  /// This many points.
  public var asLength: Length { .points(self) }
}

extension Int: LengthConvertible {
  /// This many points.
  public var asLength: Length { .points(Double(self)) }
}

extension LengthConvertible where Self == Length {
  /// A share of the parent's length, where 100 is all of it.
  @_disfavoredOverload public static func percent(_ share: Double) -> Length { Length.percent(share) }
}

// Each of these is the twin of a call that takes `Length`s, which is chosen wherever it fits.
extension ViewConvertible {
  /// Sets the size and its bounds, from numbers or lengths.
  @_disfavoredOverload
  public func frame(
    width: (any LengthConvertible)? = nil, height: (any LengthConvertible)? = nil,
    minWidth: (any LengthConvertible)? = nil, minHeight: (any LengthConvertible)? = nil,
    maxWidth: (any LengthConvertible)? = nil, maxHeight: (any LengthConvertible)? = nil
  ) -> View {
    frame(
      width: width?.asLength, height: height?.asLength, minWidth: minWidth?.asLength, minHeight: minHeight?.asLength,
      maxWidth: maxWidth?.asLength, maxHeight: maxHeight?.asLength)
  }

  /// Sets the points along the parent's axis before growing and shrinking.
  @_disfavoredOverload
  public func flexBasis(_ points: Double) -> View { flexBasis(Length.points(points)) }

  /// Takes the view out of its parent's flow, and places it by numbers or lengths.
  @_disfavoredOverload
  public func absolute(
    left: (any LengthConvertible)? = nil, top: (any LengthConvertible)? = nil, right: (any LengthConvertible)? = nil,
    bottom: (any LengthConvertible)? = nil
  ) -> View {
    absolute(left: left?.asLength, top: top?.asLength, right: right?.asLength, bottom: bottom?.asLength)
  }

  /// Nudges the view from its place in the flow, by numbers or lengths.
  @_disfavoredOverload
  public func relative(
    left: (any LengthConvertible)? = nil, top: (any LengthConvertible)? = nil, right: (any LengthConvertible)? = nil,
    bottom: (any LengthConvertible)? = nil
  ) -> View {
    relative(left: left?.asLength, top: top?.asLength, right: right?.asLength, bottom: bottom?.asLength)
  }
}

extension Corners {
  /// Gives every corner the same radius, in points.
  @_disfavoredOverload
  public init(_ points: Double) { self.init(Length.points(points)) }

  /// Gives each corner a radius of its own, from numbers or lengths.
  @_disfavoredOverload
  public init(
    topLeft: any LengthConvertible = 0, topRight: any LengthConvertible = 0, bottomRight: any LengthConvertible = 0,
    bottomLeft: any LengthConvertible = 0
  ) {
    self.init(
      topLeft: topLeft.asLength, topRight: topRight.asLength, bottomRight: bottomRight.asLength,
      bottomLeft: bottomLeft.asLength)
  }
}

extension ColorStop {
  /// Creates a stop that is `points` along its gradient.
  @_disfavoredOverload
  public init(_ color: Color, at points: Double) { self.init(color, at: Length.points(points)) }
}
