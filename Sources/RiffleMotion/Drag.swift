import RiffleCore

/// A point on a finger's path.
public struct DragPoint: Sendable, Hashable {
  /// Seconds from the start of the drag.
  public var time: Double
  /// How far the finger has moved since the start of the drag, in points.
  public var offset: Point

  /// Creates a point that the finger reaches `time` seconds into the drag.
  public init(time: Double, x: Double, y: Double) {
    self.time = time
    offset = Point(x: x, y: y)
  }
}

/// A finger's movement on the top card.
package struct Drag: Sendable, Hashable {
  package enum Movement: Sendable, Hashable {
    case by(Point)
    case path([DragPoint])
  }

  package var movement: Movement
  /// Where the finger lands, in points from the card's top left.
  package var from: Point?
  /// Points a second at release.
  package var velocity: Point?
  package var release: Bool

  package init(_ movement: Movement, from: Point? = nil, velocity: Point? = nil, release: Bool = true) {
    self.movement = movement
    self.from = from
    self.velocity = velocity
    self.release = release
  }
}
