import RiffleCore

/// A scene's steps, checked for their number and their nesting.
package struct Timeline {
  /// Bounds on the time and memory that playing takes. Both are far beyond what the limit on frames can show.
  package static let maximumSteps = 100_000
  static let maximumPoses = 2_000_000

  private let steps: [Step]

  package init(_ steps: [Step], limits: Limits) throws {
    self.steps = steps
    _ = try Self.count(steps, depth: 1, limits: limits)
  }

  /// Plays every step on `animator`, and leaves it at rest.
  ///
  /// `willAdd` is given the `source` of each card that a step is about to bring in, in the order that they arrive.
  package func play(on animator: inout Animator, willAdd: @escaping (Int) throws -> Void) throws
    -> (history: AnimationHistory, warnings: [Diagnostic])
  {
    var player = TimelinePlayer(animator, willAdd: willAdd)
    try player.play(steps)
    animator = player.animator
    return (player.history, player.warnings)
  }

  /// The steps that will run, with every repeat.
  private static func count(_ steps: [Step], depth: Int, limits: Limits) throws -> Int {
    var total = 0
    for step in steps {
      total += 1
      if let group = step.action as? StepGroup {
        try limits.check(.nesting, depth, of: group.isParallel ? "\"together\"" : "\"sequence\"", at: step.location)
        do {
          try AllowedRange.notNegative.check(group.times, "times")
        } catch {
          throw RiffleError(error).placed(at: step.location)
        }
        total += try min(group.times, maximumSteps + 1) * count(group.steps, depth: depth + 1, limits: limits)
      }
      try check(stepCount: total, at: step.location)
    }
    return total
  }

  package static func check(stepCount: Int, at location: FileLocation?) throws {
    guard stepCount > maximumSteps else { return }
    throw tooLong("it has more than \(maximumSteps.grouped) steps").placed(at: location)
  }

  static func tooLong(_ cause: String) -> RiffleError {
    .input("the timeline is too long: \(cause)", remedy: "split it into several scenes")
  }
}
