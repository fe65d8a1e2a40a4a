extension Step {
  /// Does nothing for `seconds`.
  public static func wait(_ seconds: Double) -> Step { Step(WaitStep(), duration: seconds) }
}

/// Lets time pass.
package struct WaitStep: StepAction {

  package init() {}

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    _ = animator.timing(step.duration ?? 0)
  }
}
