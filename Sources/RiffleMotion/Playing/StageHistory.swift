import RiffleCore

/// What a stage did over time. Its times start at 0, wherever the stage's clock stood.
package struct StageHistory: Sendable {
  private let origin: Double
  private let openingOrder: StackOrder
  /// The stage after each change, in time order. There is at least one.
  private var takes: [(time: Double, tableau: Tableau)]
  private var edits: [(time: Double, edit: StackOrder.Edit)] = []
  private var events: [StackEvent] = []
  /// The time until which a card is out of sight, by its `id`.
  var entrances: [Int: Double] = [:]

  /// Starts with the stage as it is now.
  package init(_ stage: Stage) {
    origin = stage.now
    openingOrder = stage.order
    takes = [(stage.now, stage.tableau)]
  }

  /// Adds the stage as it is now, and what led to it.
  package mutating func record(_ stage: Stage, _ journal: Stage.Journal) {
    if takes[takes.count - 1].time == stage.now { takes.removeLast() }
    takes.append((stage.now, stage.tableau))
    edits += journal.edits
    events += journal.events
  }

  /// The history's length if it runs until `stage`, the last one recorded, is at rest.
  package func length(until stage: Stage, showTouches: Bool) -> Double {
    max(stage.restTime, showTouches ? stage.tableau.touchEnd : 0) - origin
  }

  package func state(at time: Double, showTouches: Bool) -> StageState {
    let moment = origin + time
    let begun = takes.countLeading { moment.hasReached($0.time) }
    return takes[max(0, begun - 1)].tableau.state(at: moment, showTouches: showTouches, entrances: entrances)
  }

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
