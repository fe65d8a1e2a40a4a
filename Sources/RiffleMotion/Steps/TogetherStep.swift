extension Step {
  /// Starts `steps` at once, and lasts until the longest has ended. Those with no duration or curve take these.
  public static func together(_ steps: [Step], duration: Double? = nil, curve: Curve? = nil) -> Step {
    Step(TogetherStep(steps: steps), duration: duration, curve: curve)
  }
}

/// Starts several steps at once.
package struct TogetherStep: StepAction {
  package var steps: [Step]

  package init(steps: [Step]) {
    self.steps = steps
  }

  package var turnsCards: Bool { steps.contains { $0.action.turnsCards } }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    for inner in steps { try animator.start(inner, lead: lead) }
  }
}
