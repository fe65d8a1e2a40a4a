import RiffleCore

/// A timeline with its nesting taken out: groups that follow each other, each of steps that start together.
package struct Timeline {
  /// Bounds on the time and memory that playing takes. Both are far beyond what the limit on frames can show.
  package static let maximumSteps = 100_000
  private static let maximumPoses = 2_000_000

  private var groups: [[Step]] = []
  private var stepCount = 0
  /// The `source` that `insert` and `append` steps give for each new card, in the order that the cards arrive.
  package private(set) var arrivals: [(source: Int, location: FileLocation?)] = []

  package init(_ timeline: [Step], limits: Limits) throws {
    for step in timeline {
      groups.append([])
      try add(step, depth: 1, limits: limits)
    }
  }

  /// Plays every step on `animator`, and leaves it at rest.
  package func play(on animator: inout Animator) throws -> (history: AnimationHistory, warnings: [Diagnostic]) {
    var warnings = animator.takeJournal().warnings
    var history = AnimationHistory(animator)
    var entrances = Entrances()
    var poses = 0
    func record(_ step: Step?, _ body: (inout Animator) throws -> Void) throws {
      do {
        let swipes = animator.order.swiped.count
        try body(&animator)
        if animator.order.swiped.count > swipes { animator.reportIfEmpty() }
        poses += animator.cost(of: step)
        guard poses <= Self.maximumPoses else {
          throw Self.tooLong("its steps move more than \(Self.maximumPoses.grouped) cards in all")
        }
      } catch {
        throw RiffleError(error).placed(at: step?.location)
      }
      let journal = animator.takeJournal()
      history.record(animator, journal)
      warnings += RiffleError(.input, journal.warnings).placed(at: step?.location).diagnostics
    }
    for group in groups {
      let lead = animator.order.remaining.first?.id
      for step in group {
        try record(step) {
          try entrances.note(step, on: $0, lead: lead)
          try $0.start(step, lead: lead)
        }
      }
      if animator.isDragging { try record(group.last) { try $0.finishDrag() } }
      animator.advance(to: animator.restTime)
    }
    history.entrances = entrances.times
    return (history, warnings)
  }

  /// A `together` hands its duration and curve to each of its steps that has none.
  private mutating func add(_ step: Step, depth: Int, limits: Limits) throws {
    stepCount += 1
    try Self.check(stepCount: stepCount, at: step.location)
    if let together = step.action as? TogetherStep {
      try limits.check(.nesting, depth, of: "\"together\"", at: step.location)
      for inner in together.steps {
        let inheriting = Step(
          inner.action, duration: inner.duration ?? step.duration, curve: inner.curve ?? step.curve,
          location: inner.location ?? step.location)
        try add(inheriting, depth: depth + 1, limits: limits)
      }
      return
    }
    arrivals += step.action.addedSources.map { ($0, step.location) }
    try limits.check(.rows, arrivals.count, of: "the number of cards that the timeline adds", at: step.location)
    groups[groups.count - 1].append(step)
  }

  package static func check(stepCount: Int, at location: FileLocation?) throws {
    guard stepCount > maximumSteps else { return }
    throw tooLong("it has more than \(maximumSteps.grouped) steps").placed(at: location)
  }

  private static func tooLong(_ cause: String) -> RiffleError {
    .input("the timeline is too long: \(cause)", remedy: "split it into several scenes")
  }
}

extension Animator {
  /// The work of one step, in cards: those on the canvas, and a little for the part of the order that it goes through.
  fileprivate func cost(of step: Step?) -> Int {
    let swiped = step?.action.renumbersCards == true ? order.swiped.count : 0
    return state.pile.count + state.flying.count + (order.remaining.runs.count + swiped) / 64
  }
}
