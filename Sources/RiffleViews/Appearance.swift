import RiffleCore

/// What is drawn around and behind a view's content.
public struct Appearance: Sendable, Hashable {
  /// Layers behind the content, topmost first as in CSS.
  public var background: [Fill] = []
  /// A line inside the view's edge. It takes up room, as padding does.
  public var border: Border? {
    didSet { if !values.isEmpty { values[.borderSides] = nil } }
  }
  /// The rounding of the corners.
  public var borderRadius: Corners = 0
  /// Shadows of the view's box, topmost first.
  public var shadows: [Shadow] = []
  /// From 0 to 1. The view and its children fade as one group.
  public var opacity = 1.0
  package var values = PropertyValues()

  /// Creates an appearance that draws nothing.
  public init() {}
}

/// A solid line along a box's edge.
public struct Border: Sendable, Hashable {
  /// The thickness, in points.
  public var width: Double
  /// The colour.
  public var color: Color

  /// Creates a border.
  public init(width: Double = 1, color: Color = .black) {
    self.width = width
    self.color = color
  }
}

/// A radius for each corner. A number literal gives all four; a percentage is of the box's width and height.
public struct Corners: Sendable, Hashable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  /// The radius at the top left.
  public var topLeft: Length
  /// The radius at the top right.
  public var topRight: Length
  /// The radius at the bottom right.
  public var bottomRight: Length
  /// The radius at the bottom left.
  public var bottomLeft: Length
  /// The vertical radii, clockwise from the top left, where they differ from the horizontal ones.
  package var heights: [Length]?

  var widths: [Length] { [topLeft, topRight, bottomRight, bottomLeft] }

  /// Each corner's radii on a box of `size`, clockwise from the top left, before they are shrunk to fit.
  package func radii(in size: Size) -> [Size] {
    zip(widths, heights ?? widths).map {
      Size(width: $0.resolved(against: size.width) ?? 0, height: $1.resolved(against: size.height) ?? 0)
    }
  }

  /// Creates elliptical corners from their horizontal and their vertical radii.
  public init(widths: Corners, heights: Corners) {
    self = widths
    self.heights = heights.widths == widths.widths ? nil : heights.widths
  }

  /// Creates radii corner by corner, in CSS order.
  public init(topLeft: Length = 0, topRight: Length = 0, bottomRight: Length = 0, bottomLeft: Length = 0) {
    self.topLeft = topLeft
    self.topRight = topRight
    self.bottomRight = bottomRight
    self.bottomLeft = bottomLeft
  }

  /// Creates one radius for every corner.
  public init(_ all: Length) { self.init(topLeft: all, topRight: all, bottomRight: all, bottomLeft: all) }

  /// Creates one radius in points for every corner.
  public init(integerLiteral value: Int) { self.init(.points(Double(value))) }

  /// Creates one radius in points for every corner.
  public init(floatLiteral value: Double) { self.init(.points(value)) }
}

/// A blurred copy of a box's or a text's shape, as CSS `box-shadow` and `text-shadow` draw it.
public struct Shadow: Sendable, Hashable {
  /// The offset to the right, in points.
  public var x: Double
  /// The offset down, in points.
  public var y: Double
  /// The blur radius: twice the Gaussian's standard deviation.
  public var blur: Double
  /// How far a box's shadow grows on every side before it is blurred. Text ignores it.
  public var spread: Double
  /// The colour.
  public var color: Color
  /// Whether it falls inside the box, as if the box were a hole. Text ignores it.
  public var isInset = false

  /// Creates a shadow, by default of 30% black.
  public init(
    x: Double = 0, y: Double = 0, blur: Double = 0, spread: Double = 0, color: Color = Color(hex: 0, opacity: 0.3)
  ) {
    self.x = x
    self.y = y
    self.blur = blur
    self.spread = spread
    self.color = color
  }

  /// The same shadow, inside the box.
  public var inset: Shadow {
    var shadow = self
    shadow.isInset = true
    return shadow
  }
}
