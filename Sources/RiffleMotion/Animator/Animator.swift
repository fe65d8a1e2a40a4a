import RiffleCore

/// The one state machine behind timelines and card stacks. It is a value: to undo a failed step, keep a copy.
package struct Animator {
  /// Gives the card at an index. `id` numbers the cards in the order that they arrived.
  package typealias Loader = (_ index: Int, _ id: Int) throws -> CardTraits

  /// What has happened since the journal was last taken.
  package struct Journal: Sendable {
    var edits: [(time: Double, edit: StackOrder.Edit)] = []
    package var events: [StackEvent] = []
    package var warnings: [Diagnostic] = []
  }

  package private(set) var now = 0.0
  /// When all that is under way has finished.
  package private(set) var restTime = 0.0
  package private(set) var order = StackOrder()
  package internal(set) var state: AnimationState
  package var load: Loader
  /// How many views have each `id`, on the card with a `source` or, for nil, on the canvas.
  package var viewIDs: (_ source: Int?) throws -> [String: Int] = { _ in [:] }
  /// The scene's variables, before any step.
  package var variables: [String: VariableValue] = [:]
  var tracks = Tracks()
  /// Cards off the canvas whose looks a step has changed.
  var offCanvas: [Int: AnimatedCard] = [:]
  private var journal = Journal()

  var layout: CanvasLayout { state.layout }

  /// Creates an animator with no cards.
  package init(canvas: Size, arrangement: Arrangement, load: @escaping Loader) throws {
    state = AnimationState(layout: try CanvasLayout(canvas: canvas, arrangement: arrangement))
    self.load = load
  }

  /// Starts again with `count` cards at rest.
  package mutating func deal(_ count: Int) throws {
    if layout.arrangement == .single, count > 1 {
      throw RiffleError.input(
        "the scene has \(count.counting("card")), but shows a single one", remedy: "arrange them as a stack or a grid")
    }
    (state, offCanvas, restTime) = (AnimationState(layout: layout), [:], now)
    try change(.reset(count: count))
    guard case .grid(let grid) = layout.arrangement else { return try restack(timing(0)) }
    let entries = order.remaining.prefix(count)
    let cards = try entries.map { try load($0.index, $0.id) }
    let frames = try layout.frames(for: cards, in: grid)
    state.pile = entries.indices.map { AnimatedCard(entries[$0], traits: cards[$0], frame: frames[$0]) }
    if count > 1, frames.contains(where: layout.overhangs) {
      let (needed, fitting) = layout.room(for: frames, in: grid)
      warn(
        "the grid is larger than the canvas: its \(count.counting("card")) need \(needed.width.plain) × "
          + "\(needed.height.plain), and \(layout.canvas.width.plain) × \(layout.canvas.height.plain) has room for "
          + fitting.grouped, remedy: "use a larger canvas, fewer or smaller cards, a smaller gap or other columns")
    }
  }

  /// Moves the clock forward, and lets go of the cards that have left the canvas by then.
  package mutating func advance(to time: Double) {
    now = max(now, time)
    restTime = max(restTime, now)
    let now = now
    keepAltered((state.flying + state.sinking).filter { now.hasReached($0.exit) })
    state.flying.removeAll { now.hasReached($0.exit) }
    state.sinking.removeAll { now.hasReached($0.exit) }
  }

  /// Starts a step now. `lead` is the card that a step with no `card` acts on, in place of the top one.
  mutating func start(_ step: Step, lead: Int?) throws {
    try AllowedRange.notNegative.check(step.duration, "the duration")
    try step.curve?.validate()
    try step.action.start(step, on: &self, lead: lead)
  }

  /// Starts a step now.
  package mutating func start(_ step: Step) throws { try start(step, lead: nil) }

  /// Runs `body`, and returns when all that it set moving will have stopped, whatever else is under way.
  mutating func measuringEnd(_ body: (inout Animator) throws -> Void) rethrows -> Double {
    let earlier = restTime
    restTime = now
    defer { restTime = max(restTime, earlier) }
    try body(&self)
    return restTime
  }

  package mutating func takeJournal() -> Journal {
    defer { journal = Journal() }
    return journal
  }

  /// The timing of a change that starts `delay` from now. The animator is not at rest until it ends.
  mutating func timing(_ duration: Double, _ curve: Curve = .easeInOut, delay: Double = 0) -> Timing {
    let timing = Timing(start: now + delay, duration: duration, curve: curve)
    restTime = max(restTime, timing.end)
    return timing
  }

  mutating func change(_ edit: StackOrder.Edit) throws {
    try order.apply(edit)
    journal.edits.append((now, edit))
  }

  mutating func report(_ kind: StackEvent.Kind, index: Int? = nil, direction: SwipeDirection? = nil) {
    journal.events.append(StackEvent(time: now, kind: kind, index: index, direction: direction))
  }

  mutating func warn(_ message: String, remedy: String, severity: Diagnostic.Severity = .warning) {
    journal.warnings.append(Diagnostic(severity, message, remedy: remedy))
  }

  /// Takes a card from wherever it is outside the pile, or loads it.
  mutating func takeOrLoad(_ entry: CardEntry) throws -> AnimatedCard {
    var animated: AnimatedCard
    if let place = state.flying.firstIndex(where: { $0.id == entry.id }) {
      animated = state.flying.remove(at: place)
    } else if let kept = offCanvas.removeValue(forKey: entry.id) {
      animated = kept
    } else {
      let traits = try load(entry.index, entry.id)
      animated = AnimatedCard(entry, traits: traits, frame: try layout.frame(for: traits))
    }
    (animated.index, animated.exit) = (entry.index, .infinity)
    return animated
  }

  mutating func keepAltered(_ animatedCards: [AnimatedCard]) {
    for var animated in animatedCards where animated.isAltered {
      animated.leaveCanvas()
      offCanvas[animated.id] = animated
    }
  }
}
