import RiffleCore

/// What an animator did over time. Its times start at 0, wherever the animator's clock stood.
package struct AnimationHistory: Sendable {
  private let origin: Double
  private let openingOrder: StackOrder
  /// The animator after each change, in time order. There is at least one.
  private var states: [(time: Double, state: AnimationState)]
  private var edits: [(time: Double, edit: StackOrder.Edit)] = []
  private var events: [StackEvent] = []
  /// The time until which a card is out of sight, by its `id`.
  var entrances: [Int: Double] = [:]
  var tracks = Tracks()

  /// Starts with the animator as it is now.
  package init(_ animator: Animator) {
    origin = animator.now
    openingOrder = animator.order
    states = [(animator.now, animator.state)]
  }

  /// Adds the animator as it is now, and what led to it.
  package mutating func record(_ animator: Animator, _ journal: Animator.Journal) {
    if states[states.count - 1].time == animator.now { states.removeLast() }
    states.append((animator.now, animator.state))
    edits += journal.edits
    events += journal.events
  }

  /// The history's length if it runs until `animator`, the last one recorded, is at rest.
  package func length(until animator: Animator, showTouches: Bool) -> Double {
    max(animator.restTime, showTouches ? animator.state.touchEnd : 0) - origin
  }

  package func state(at time: Double, showTouches: Bool) -> FrameState {
    let moment = origin + time
    let begun = states.countLeading { moment.hasReached($0.time) }
    return states[max(0, begun - 1)].state.frame(
      at: moment, showTouches: showTouches, entrances: entrances, tracks: tracks)
  }

  /// The start, and each time at which a variable reaches a target, in order. Empty if no variable is animated.
  package var variableStops: [Double] {
    tracks.variables.isEmpty ? [] : Set([0] + tracks.variables.values.flatMap(\.track.ends)).sorted()
  }

  package func variables(at time: Double) -> [String: VariableValue] { tracks.variableValues(at: origin + time) }

  package func report(at time: Double) -> StackReport {
    let moment = origin + time
    var order = openingOrder
    // Each edit has been made once on this same order, so none can fail.
    for (_, edit) in edits.prefix(while: { moment.hasReached($0.time) }) { try? order.apply(edit) }
    let events = events.prefix { moment.hasReached($0.time) }.map {
      StackEvent(time: $0.time - origin, kind: $0.kind, index: $0.index, direction: $0.direction)
    }
    return StackReport(remaining: order.remainingIndices, swiped: order.swiped, events: events)
  }
}
