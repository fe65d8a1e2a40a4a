import RiffleCore

extension Step {
  /// Animates one of the scene's variables in 0.7 s. Whatever is built from it follows, layout included.
  ///
  /// A nil end is the present value. The first `from` also holds before its step begins.
  public static func animate(
    variable: String, from: VariableValue? = nil, to: VariableValue? = nil, duration: Double? = nil, curve: Curve? = nil
  ) -> Step {
    Step(AnimateVariableStep(name: variable, from: from, to: to), duration: duration, curve: curve)
  }
}

/// Takes a variable from one number or colour to another.
package struct AnimateVariableStep: StepAction {
  let name: String
  let from: VariableValue?
  let to: VariableValue?
  /// The value before any step, if the step knows it. A scene file's can differ from row to row.
  let initial: VariableValue?

  package init(name: String, from: VariableValue?, to: VariableValue?, initial: VariableValue? = nil) {
    (self.name, self.from, self.to, self.initial) = (name, from, to, initial)
  }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    guard let initial = initial ?? animator.variables[name] else {
      let known = animator.variables.keys.sorted()
      throw RiffleError.input(
        "the scene has no variable \(name.quoted)",
        remedy: known.isEmpty ? "create the scene with `variables`" : name.suggestion(from: known))
    }
    for value in [initial, from, to].compactMap({ $0 }) {
      try AllowedRange(-1e15...1e15).check(value.number, "the variable \(name.quoted)")
      guard value.isColor != initial.isColor else { continue }
      throw RiffleError.input(
        "the variable \(name.quoted) starts as \(initial.text), so it cannot become \(value.text)",
        remedy: "use numbers alone, or colours alone")
    }
    let timing = animator.timing(step.duration ?? MotionDefaults.animateDuration, step.resolvedCurve)
    let blank = (track: Track(resting: initial.components), isColor: initial.isColor)
    guard animator.tracks.variables[name, default: blank].track.add(from: from?.components, to: to?.components, timing)
    else {
      throw RiffleError.input(
        "two steps animate the variable \(name.quoted) at once", remedy: "run them one after the other")
    }
  }
}
