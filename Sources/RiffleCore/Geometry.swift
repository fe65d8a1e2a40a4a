/// A position or an offset, in points. `y` grows downward.
public struct Point: Sendable, Hashable {
  /// The distance to the right.
  public var x: Double
  /// The distance down.
  public var y: Double

  /// Creates a point.
  public init(x: Double, y: Double) {
    self.x = x
    self.y = y
  }

  /// The origin.
  public static let zero = Point(x: 0, y: 0)

  package static func + (a: Point, b: Point) -> Point { Point(x: a.x + b.x, y: a.y + b.y) }
  package static func - (a: Point, b: Point) -> Point { Point(x: a.x - b.x, y: a.y - b.y) }
  package static func * (a: Point, factor: Double) -> Point { Point(x: a.x * factor, y: a.y * factor) }

  package var length: Double { (x * x + y * y).squareRoot() }
}

/// A width and a height, in points.
public struct Size: Sendable, Hashable {
  /// The horizontal extent.
  public var width: Double
  /// The vertical extent.
  public var height: Double

  /// Creates a size.
  public init(width: Double, height: Double) {
    self.width = width
    self.height = height
  }

  /// No extent.
  public static let zero = Size(width: 0, height: 0)
}

/// An upright rectangle, in points.
public struct Rect: Sendable, Hashable {
  /// The left edge.
  public var x: Double
  /// The top edge.
  public var y: Double
  /// The horizontal extent.
  public var width: Double
  /// The vertical extent.
  public var height: Double

  /// Creates a rectangle from its top left corner and its extent.
  public init(x: Double, y: Double, width: Double, height: Double) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  package init(origin: Point = .zero, size: Size) {
    self.init(x: origin.x, y: origin.y, width: size.width, height: size.height)
  }

  package init(center: Point, size: Size) {
    self.init(x: center.x - size.width / 2, y: center.y - size.height / 2, width: size.width, height: size.height)
  }

  package var origin: Point { Point(x: x, y: y) }
  package var size: Size { Size(width: width, height: height) }
  package var center: Point { Point(x: x + width / 2, y: y + height / 2) }
  package var maxX: Double { x + width }
  package var maxY: Double { y + height }
  package var isEmpty: Bool { !(width > 0 && height > 0) }

  package func offset(by delta: Point) -> Rect { Rect(origin: origin + delta, size: size) }

  package func inset(by insets: Insets) -> Rect {
    Rect(
      x: x + insets.left, y: y + insets.top,
      width: max(0, width - insets.horizontal), height: max(0, height - insets.vertical))
  }

  package func intersection(_ other: Rect) -> Rect {
    let (left, top) = (max(x, other.x), max(y, other.y))
    return Rect(
      x: left, y: top, width: max(0, min(maxX, other.maxX) - left), height: max(0, min(maxY, other.maxY) - top))
  }

  package func scaled(by factor: Double) -> Rect {
    Rect(x: x * factor, y: y * factor, width: width * factor, height: height * factor)
  }
}

/// A length for each side of a box, in points. A number literal gives all four.
public struct Insets: Sendable, Hashable, ExpressibleByIntegerLiteral, ExpressibleByFloatLiteral {
  /// The length at the top.
  public var top: Double
  /// The length at the right.
  public var right: Double
  /// The length at the bottom.
  public var bottom: Double
  /// The length at the left.
  public var left: Double

  /// Creates insets side by side, in CSS order.
  public init(top: Double = 0, right: Double = 0, bottom: Double = 0, left: Double = 0) {
    self.top = top
    self.right = right
    self.bottom = bottom
    self.left = left
  }

  /// Creates insets that are the same on every side.
  public init(_ all: Double) { self.init(top: all, right: all, bottom: all, left: all) }

  /// Creates insets that are the same on every side.
  public init(integerLiteral value: Int) { self.init(Double(value)) }

  /// Creates insets that are the same on every side.
  public init(floatLiteral value: Double) { self.init(value) }

  package var horizontal: Double { left + right }
  package var vertical: Double { top + bottom }
}
