import RiffleCore

extension Step {
  /// Drags the top card by `offset` in 0.4 s, then lets it swipe or spring home.
  ///
  /// The finger lands at `grab`, in points from the card's top left, or else on the card's upper half. It lifts at
  /// `velocity` points a second, or else at rest. Without `release` it holds the card for the next drag.
  public static func drag(
    by offset: Point, from grab: Point? = nil, velocity: Point? = nil, release: Bool = true, duration: Double? = nil,
    curve: Curve? = nil
  ) -> Step {
    Step(Drag(.by(offset), from: grab, velocity: velocity, release: release), duration: duration, curve: curve)
  }

  /// Drags the top card along `path`, then lets it swipe or spring home.
  ///
  /// The finger lifts at the velocity of the last segment, unless `velocity` is given.
  public static func drag(
    path: [DragPoint], from grab: Point? = nil, velocity: Point? = nil, release: Bool = true
  ) -> Step {
    Step(Drag(.path(path), from: grab, velocity: velocity, release: release))
  }
}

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
package struct Drag: StepAction {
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

  package func movedCard(_ step: Step, on animator: Animator, lead: Int?) throws -> CardEntry? {
    animator.order.remaining.first
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    try animator.drag(self, duration: step.duration, curve: step.curve)
  }
}

extension Drag {
  func validate() throws {
    try AllowedRange.any.check(velocity, "the drag's velocity")
    switch movement {
    case .by(let offset): try AllowedRange.any.check(offset, "the drag")
    case .path(let samples):
      guard !samples.isEmpty else {
        throw RiffleError.input("the drag's path is empty", remedy: "give it at least one [time, dx, dy]")
      }
      for sample in samples {
        try AllowedRange.notNegative.check(sample.time, "a time in the drag's path")
        try AllowedRange.any.check(sample.offset, "a point in the drag's path")
      }
      for (earlier, later) in zip(samples, samples.dropFirst()) where earlier.time.hasReached(later.time) {
        throw RiffleError.input(
          "the drag's path goes from time \(earlier.time.plain) to time \(later.time.plain)",
          remedy: "make each time later than the one before it")
      }
    }
  }
}
