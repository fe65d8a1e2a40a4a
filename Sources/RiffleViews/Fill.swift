import RiffleCore

/// One layer of a background.
@nonexhaustive
public enum Fill: Sendable, Hashable {
  /// A flat colour.
  case color(Color)
  /// CSS `linear-gradient()`.
  case linearGradient(LinearGradient)
  /// CSS `radial-gradient()`.
  case radialGradient(RadialGradient)
  /// CSS `conic-gradient()`.
  case conicGradient(ConicGradient)
  /// CSS `url()`: a path, a `data:` URI or an allowed URL.
  case image(String)

  package var isColor: Bool { if case .color = self { true } else { false } }

  package var isOpaque: Bool {
    switch self {
    case .color(let color): color.alpha == 255
    case .linearGradient(let gradient): gradient.stops.allSatisfy { $0.color.alpha == 255 }
    case .radialGradient(let gradient): gradient.stops.allSatisfy { $0.color.alpha == 255 }
    case .conicGradient(let gradient): gradient.stops.allSatisfy { $0.color.alpha == 255 }
    case .image: false
    }
  }
}

extension Fill {
  /// Evenly spaced colours along a line that heads `angle` degrees clockwise from straight up: by default, down.
  public static func linearGradient(colors: [Color], angle: Double = 180) -> Fill {
    .linearGradient(LinearGradient(direction: .angle(angle), stops: colors.map { ColorStop($0) }))
  }

  /// Evenly spaced colours from the centre out to the corners.
  public static func radialGradient(colors: [Color]) -> Fill {
    .radialGradient(RadialGradient(stops: colors.map { ColorStop($0) }))
  }
}

/// A colour at a place along a gradient.
public struct ColorStop: Sendable, Hashable {
  /// The colour.
  public var color: Color
  /// The place. Stops without one are spaced evenly between their neighbours.
  public var position: Length?
  /// The place where the colour is halfway from that of the stop before.
  package var midpoint: Length?
  /// Evenly spaced colours between the stop before and this one, where they are not mixed in sRGB.
  package var approach: [Color] = []

  /// Creates a stop.
  public init(_ color: Color, at position: Length? = nil) {
    self.color = color
    self.position = position
  }
}

/// Colours that change along a line.
public struct LinearGradient: Sendable, Hashable {
  /// Where the line heads.
  @nonexhaustive
  public enum Direction: Sendable, Hashable {
    /// Degrees clockwise from straight up: 90 heads right and 180 down.
    case angle(Double)
    /// Toward a corner, as CSS `to top right` is.
    case corner(right: Bool, bottom: Bool)
  }

  /// Where the line heads.
  public var direction: Direction
  /// The colours, in order.
  public var stops: [ColorStop]
  /// Whether the stretch from the first stop to the last is repeated both ways.
  public var repeats = false

  /// Creates a gradient, by default from top to bottom.
  public init(direction: Direction = .angle(180), stops: [ColorStop]) {
    self.direction = direction
    self.stops = stops
  }
}

/// Colours that change outward from a point.
public struct RadialGradient: Sendable, Hashable {
  /// Where the gradient reaches 100%.
  @nonexhaustive
  public enum Extent: Sendable, Hashable {
    case closestSide, closestCorner, farthestSide, farthestCorner
    /// A horizontal and a vertical radius.
    case radii(Length, Length)
  }

  /// Whether it is a circle, and not an ellipse of the box's shape.
  public var isCircle: Bool
  /// Where it reaches 100%.
  public var extent: Extent
  /// The centre's distance from the left edge.
  public var centerX: Length
  /// The centre's distance from the top edge.
  public var centerY: Length
  /// The colours, from the centre out.
  public var stops: [ColorStop]
  /// Whether the stretch from the first stop to the last is repeated inward and outward.
  public var repeats = false

  /// Creates a gradient, by default an ellipse that reaches the box's corners.
  public init(
    isCircle: Bool = false, extent: Extent = .farthestCorner, centerX: Length = .percent(50),
    centerY: Length = .percent(50), stops: [ColorStop]
  ) {
    self.isCircle = isCircle
    self.extent = extent
    self.centerX = centerX
    self.centerY = centerY
    self.stops = stops
  }
}

/// Colours that change clockwise around a point.
public struct ConicGradient: Sendable, Hashable {
  /// Where it starts, in degrees clockwise from straight up.
  public var angle: Double
  /// The point that it turns about.
  public var center: BoxPosition
  /// The colours, in order. A place is a percentage of the whole turn.
  public var stops: [ColorStop]
  /// Whether the stretch from the first stop to the last is repeated all the way round.
  public var repeats: Bool

  /// Creates a gradient, by default about the middle of the box.
  public init(angle: Double = 0, center: BoxPosition = .center, stops: [ColorStop], repeats: Bool = false) {
    (self.angle, self.center, self.stops, self.repeats) = (angle, center, stops, repeats)
  }
}
