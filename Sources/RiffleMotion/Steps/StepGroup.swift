extension Step {
  /// Starts `steps` at once, and lasts until the longest has ended. Those with no duration or curve take these.
  public static func together(_ steps: [Step], duration: Double? = nil, curve: Curve? = nil) -> Step {
    Step(StepGroup(steps: steps, isParallel: true), duration: duration, curve: curve)
  }

  /// Runs `steps` one after another, as one step. Those with no duration or curve take these.
  public static func sequence(_ steps: [Step], duration: Double? = nil, curve: Curve? = nil) -> Step {
    .repeat(times: 1, steps, duration: duration, curve: curve)
  }

  /// Runs `steps` one after another, `times` times over. Those with no duration or curve take these.
  public static func `repeat`(times: Int, _ steps: [Step], duration: Double? = nil, curve: Curve? = nil) -> Step {
    Step(StepGroup(steps: steps, isParallel: false, times: times), duration: duration, curve: curve)
  }

  /// The same step, starting `seconds` later.
  public func delayed(by seconds: Double) -> Step {
    var step = self
    step.delay += seconds
    return step
  }
}

/// Steps that run at once, or one after another.
package struct StepGroup: StepAction {
  package var steps: [Step]
  let isParallel: Bool
  /// How often steps that follow each other are run.
  package var times: Int

  package init(steps: [Step] = [], isParallel: Bool, times: Int = 1) {
    (self.steps, self.isParallel, self.times) = (steps, isParallel, times)
  }

  package func turnsCards(in arrangement: Arrangement) -> Bool {
    steps.contains { $0.action.turnsCards(in: arrangement) }
  }

  package func group(_ step: Step, on animator: Animator) -> StepGroup? { self }

  /// The timeline starts its steps, each at its own time.
  package func start(_ step: Step, on animator: inout Animator, lead: Int?) {}
}
