extension Step {
  /// Removes a stack's cards at `indices`, whether they remain or were swiped.
  public static func delete(indices: [Int]) -> Step { Step(DeleteStep.indices(indices)) }

  /// Removes the cards at `positions` among those that remain in a stack, where 0 is the top.
  public static func delete(positions: [Int]) -> Step { Step(DeleteStep.positions(positions)) }
}

/// Takes cards out of a stack.
package enum DeleteStep: StepAction {
  case indices([Int])
  case positions([Int])

  package var renumbersCards: Bool { true }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    switch self {
    case .indices(let indices): try animator.edit(.deleteIndices(indices), as: step)
    case .positions(let positions): try animator.edit(.deletePositions(positions), as: step)
    }
  }
}
