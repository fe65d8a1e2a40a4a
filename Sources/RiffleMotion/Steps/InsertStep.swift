/// Puts a new card in a stack. `source` is its place in `Scene.addedCards`.
package struct InsertStep: StepAction {
  package var index: Int
  package var position: Int
  package var source: Int

  package init(index: Int, position: Int, source: Int) {
    self.index = index
    self.position = position
    self.source = source
  }

  package var addedSources: [Int] { [source] }
  package var renumbersCards: Bool { true }

  package func start(_ step: Step, on animator: inout Animator, lead: Int?) throws {
    try animator.edit(.insert(indices: [index], position: position), as: step)
  }
}
