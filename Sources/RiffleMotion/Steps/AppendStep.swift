/// Puts new cards at the bottom of a stack. `addedSources` are their places in `Scene.addedCards`.
package struct AppendStep: StepAction {
  package var addedSources: [Int]

  package init(addedSources: [Int]) {
    self.addedSources = addedSources
  }

  package var renumbersCards: Bool { true }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    let indices = Array(animator.order.count..<animator.order.count + addedSources.count)
    try animator.edit(.insert(indices: indices, position: animator.order.remainingCount), as: step)
  }
}
