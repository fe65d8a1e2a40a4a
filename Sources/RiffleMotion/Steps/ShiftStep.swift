import RiffleCore

extension Step {
  /// Moves `distance` cards from the top of a stack to its bottom, or the other way if it is negative.
  public static func shift(
    _ distance: Int = 1, animated: Bool = true, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    Step(ShiftStep(distance: distance, animated: animated), duration: duration, curve: curve)
  }
}

/// Rotates the remaining cards.
package struct ShiftStep: StepAction {
  package var distance: Int
  package var animated: Bool

  package init(distance: Int = 1, animated: Bool = true) {
    self.distance = distance
    self.animated = animated
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    try animator.shift(distance, duration: animated ? step.duration : 0, curve: step.resolvedCurve)
  }
}

extension Animator {
  fileprivate mutating func shift(_ distance: Int, duration: Double?, curve: Curve) throws {
    try requirePile("shift")
    guard distance != 0, order.remainingCount > 1 else { return }
    cancelDrag()
    try change(.shift(distance: distance))
    try restack(timing(duration ?? layout.stack.animation.shiftDuration, curve), newCardsRise: true)
  }
}
