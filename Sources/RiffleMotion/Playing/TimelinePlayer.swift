import RiffleCore

/// Starts each step of a timeline at its time, and records what the animator does.
///
/// How long a step lasts is known only once it has started, so the steps that wait for it are put on an agenda.
struct TimelinePlayer {
  /// A group whose steps are under way.
  private final class Run {
    let step: Step
    let group: StepGroup
    let parent: Run?
    let start: Double
    var endedCount = 0
    /// When the last of its steps ends, so far, and the last that is not a wait.
    var end: Double
    var endOfMotion = -Double.infinity

    init(_ step: Step, _ group: StepGroup, parent: Run?, start: Double) {
      (self.step, self.group, self.parent, self.start, end) = (step, group, parent, start, start)
    }

    /// A step takes the group's duration and curve if it has none.
    func child(_ number: Int) -> Step {
      var child = group.steps[number % group.steps.count]
      (child.duration, child.curve) = (child.duration ?? step.duration, child.curve ?? step.curve)
      child.location = child.location ?? step.location
      return child
    }
  }

  private enum Event {
    /// `lead` is the `id` of the card that a step with no `card` acts on. Nil stands for the top one.
    case start(Step, in: Run?, lead: Int?)
    case endDrag(Step, in: Run?)
  }

  private(set) var animator: Animator
  private(set) var history: AnimationHistory
  private(set) var warnings: [Diagnostic]
  private let willAdd: (Int) throws -> Void
  private var agenda = Agenda<Event>()
  private var entrances = Entrances()
  private var poseCount = 0

  init(_ animator: Animator, willAdd: @escaping (Int) throws -> Void) {
    var animator = animator
    warnings = animator.takeJournal().warnings
    (self.animator, history, self.willAdd) = (animator, AnimationHistory(animator), willAdd)
  }

  mutating func play(_ steps: [Step]) throws {
    try start(.sequence(steps), in: nil, lead: nil)
    while let (time, event) = agenda.next() {
      animator.advance(to: time)
      switch event {
      case .start(let step, let run, let lead): try start(step, in: run, lead: lead)
      case .endDrag(let step, let run):
        // Another step may have taken the card, and another drag may hold it by now.
        let isDue = animator.state.finger.map { time.hasReached($0.timing.end) } ?? false
        finish(step, in: run, at: isDue ? try record(step) { try $0.finishDrag() } : time)
      }
    }
    animator.advance(to: animator.restTime)
    (history.entrances, history.tracks) = (entrances.times, animator.tracks)
    warnings = warnings.withoutRepeats
  }

  private mutating func start(_ step: Step, in parent: Run?, lead: Int?) throws {
    let group = try Self.placingErrors(at: step) {
      try AllowedRange.notNegative.check(step.delay, "the delay")
      return step.delay > 0 ? nil : try step.action.group(step, on: animator)
    }
    if step.delay > 0 {
      var due = step
      due.delay = 0
      return agenda.add(.start(due, in: parent, lead: lead), at: animator.timing(step.delay).end)
    }
    let lead = lead ?? animator.order.remaining.first?.id
    guard let group else { return try startAction(of: step, in: parent, lead: lead) }
    guard !group.steps.isEmpty, group.times > 0 else { return finish(step, in: parent, at: animator.now) }
    let run = Run(step, group, parent: parent, start: animator.now)
    for number in 0..<(group.isParallel ? group.steps.count : 1) { try start(run.child(number), in: run, lead: lead) }
  }

  private mutating func startAction(of step: Step, in run: Run?, lead: Int?) throws {
    try Self.placingErrors(at: step) {
      for source in step.action.addedSources { try willAdd(source) }
      try entrances.note(step, on: animator, lead: lead)
    }
    let end = try record(step) { try $0.start(step, lead: lead) }
    if step.action is Drag { agenda.add(.endDrag(step, in: run), at: end) } else { finish(step, in: run, at: end) }
  }

  /// Tells a step's group when the step ends, which may be later than now.
  private mutating func finish(_ step: Step, in run: Run?, at end: Double) {
    guard let run else { return }
    run.endedCount += 1
    run.end = max(run.end, end)
    if !(step.action is WaitStep) { run.endOfMotion = max(run.endOfMotion, end) }
    if run.endedCount == run.group.steps.count * run.group.times {
      if run.group.isParallel { warnOfIdleWaits(in: run) }
      finish(run.step, in: run.parent, at: run.end)
    } else if !run.group.isParallel {
      agenda.add(.start(run.child(run.endedCount), in: run, lead: nil), at: end)
    }
  }

  /// People put a wait in a `together` to delay the steps after it. All that it can do there is to lengthen the whole.
  private mutating func warnOfIdleWaits(in run: Run) {
    guard let last = run.group.steps.lastIndex(where: { !($0.action is WaitStep) }) else { return }
    for wait in run.group.steps[..<last] where wait.action is WaitStep && wait.duration ?? 0 > 0 {
      let seconds = wait.duration ?? 0
      warnings.append(
        Diagnostic(
          run.endOfMotion.hasReached(run.start + wait.delay + seconds) ? .warning : .note,
          "the steps of a `together` all start at once, so this wait delays none of them",
          remedy: "give the next step `delay: \(seconds.plain)`, or put the two in a `sequence`",
          at: wait.location ?? run.step.location))
    }
  }

  /// Runs `body` and records the result. Returns when all that it set moving has stopped.
  private mutating func record(_ step: Step, _ body: (inout Animator) throws -> Void) throws -> Double {
    let end = try Self.placingErrors(at: step) {
      let swipes = animator.order.swiped.count
      let end = try animator.measuringEnd(body)
      if animator.order.swiped.count > swipes { animator.reportIfEmpty() }
      poseCount += animator.cost(of: step)
      guard poseCount + animator.tracks.viewChangeCount <= Timeline.maximumPoses else {
        let things = animator.tracks.views.isEmpty ? "cards" : "cards and views"
        throw Timeline.tooLong("its steps move more than \(Timeline.maximumPoses.grouped) \(things) in all")
      }
      return end
    }
    let journal = animator.takeJournal()
    history.record(animator, journal)
    warnings += RiffleError(.input, journal.warnings).placed(at: step.location).diagnostics
    return end
  }

  private static func placingErrors<Value>(at step: Step, _ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch {
      throw RiffleError(error).placed(at: step.location)
    }
  }
}

extension Animator {
  /// The work of one step, in cards: those on the canvas, and a little for the part of the order that it goes through.
  fileprivate func cost(of step: Step) -> Int {
    let swiped = step.action.renumbersCards ? order.swiped.count : 0
    return state.pile.count + state.flying.count + (order.remaining.runs.count + swiped) / 64
  }
}
