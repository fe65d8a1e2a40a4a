import RiffleCore
import RiffleMotion
import RiffleViews

/// A scene's timeline, checked and worked out once, so that any moment of it can be asked for from any thread.
package struct Playback: Sendable {
  /// Seconds.
  package let duration: Double
  package let warnings: [Diagnostic]
  /// The first times at which a variable is at one end of a step.
  package private(set) var variableStops: [Double] = []
  private var settledVariables: Set<[String: VariableValue]> = []
  private let history: AnimationHistory
  private let showTouches: Bool
  /// For a card stack's recording, the scene's card for each `source` in the history.
  private let places: [Int: Int]?

  package init(_ scene: Scene, limits: Limits) throws {
    showTouches = scene.showTouches
    places = scene.recording?.places
    if let recording = scene.recording {
      (history, duration, warnings) = (recording.history, try recording.duration(in: scene), [])
      return
    }
    do {
      try limits.check(.rows, scene.cards.count, of: "the number of cards")
      // Unlike a stack's, all of a grid's cards are held and drawn at once.
      if case .grid = scene.arrangement, scene.cards.count > limits[.views] {
        throw RiffleError.input(
          "the grid is past the limit of \(limits[.views].counting("card"))",
          remedy: "use fewer rows, or raise the limit with \(option: Limit.views.flag)")
      }
      let timeline = try Timeline(scene.timeline, limits: limits)
      let arrivals = Arrivals()
      var animator = try Self.animator(for: scene, arrivals: arrivals, limits: limits)
      let played = try timeline.play(on: &animator) { source in
        guard scene.addedCards.indices.contains(source) else {
          throw RiffleError.input(
            "this step adds a card that belongs to another scene", remedy: "add the card to this scene")
        }
        arrivals.sources.append(source)
      }
      history = played.history
      duration = history.length(until: animator, showTouches: showTouches)
      warnings = RiffleError(.input, played.warnings).placed(at: scene.location, row: scene.row).diagnostics
      variableStops = Array(history.variableStops.prefix(100))
      settledVariables = Set(variableStops.map(history.variables))
    } catch {
      throw RiffleError(error).placed(at: scene.location, row: scene.row)
    }
  }

  /// The animated variables as the timeline leaves them.
  package var lastVariables: [String: VariableValue] { history.variables(at: duration) }

  /// Whether the variables have these values at one of ``variableStops``.
  package func isSettled(_ variables: [String: VariableValue]) -> Bool {
    !variables.isEmpty && settledVariables.contains(variables)
  }

  /// What the frame at `time` shows. Past the end, that is the final state.
  package func state(at time: Double) throws -> FrameState {
    if !(time >= 0) { try AllowedRange.notNegative.check(time, "the time") }
    var state = history.state(at: min(time, duration), showTouches: showTouches)
    if let places {
      for (place, pose) in state.poses.enumerated() { state.poses[place].source = places[pose.source, default: 0] }
    }
    return state
  }

  /// The remaining and swiped cards at `time`, and the events until then.
  package func report(at time: Double) -> StackReport { history.report(at: time > 0 ? min(time, duration) : 0) }

  /// The place in `Scene.addedCards` of each card that the timeline has brought in so far.
  private final class Arrivals {
    var sources: [Int] = []
  }

  private static func animator(for scene: Scene, arrivals: Arrivals, limits: Limits) throws -> Animator {
    let opening = scene.cards.count
    var (isDealing, views) = (true, 0)
    var animator = try Animator(canvas: scene.size, arrangement: scene.arrangement) { _, id in
      let source = id < opening ? id : opening + arrivals.sources[id - opening]
      let card = try scene.card(source: source)
      if isDealing {
        views += card.bulk(upTo: limits[.views])
        try limits.check(.views, views / 10, of: "a tenth of the views in the cards on the canvas")
      }
      return try card.traits(source: source)
    }
    var counted: [Int?: [String: Int]] = [:]
    animator.viewIDs = { source in
      if let known = counted[source] { return known }
      let ids = try (source.map { try scene.card(source: $0).roots } ?? [scene.canvas]).idCounts(upTo: limits[.views])
      counted[source] = ids
      return ids
    }
    animator.variables = scene.variables
    try animator.deal(opening)
    isDealing = false
    return animator
  }
}

extension [View] {
  /// How many of the views that are displayed have each `id`. It stops at `most`, as they are not yet checked.
  fileprivate func idCounts(upTo most: Int) -> [String: Int] {
    var (pending, counts, visited) = (self, [String: Int](), 0)
    while visited < most, let view = pending.popLast() {
      visited += 1
      if let id = view.id { counts[id, default: 0] += 1 }
      pending += view.children.filter { !$0.layout.isHidden }
    }
    return counts
  }
}

extension Card {
  fileprivate var roots: [View] { [content, footer, back].compactMap { $0 } + overlays.values }

  /// Its views, where a long text counts as several. The count stops at `most`, as the card is not yet checked.
  fileprivate func bulk(upTo most: Int) -> Int {
    var (pending, count) = (roots, 0)
    while count < most, let view = pending.popLast() {
      count += 1
      switch view.content {
      case .box(let children): pending += children
      case .text(let text):
        for case .string(let string) in text.spans.map(\.content) { count += string.utf8.count / 16 }
      case .image: break
      }
    }
    return min(count, most)
  }

  /// What motion needs to know of the card, checked.
  func traits(source: Int) throws -> CardTraits {
    do {
      switch footerHeight {
      case .points(let number), .percent(let number): try AllowedRange.notNegative.check(number, "the footer's height")
      default: break
      }
      try AllowedRange(0...1e6).check(thickness, "the card's thickness")
      return try CardTraits(
        source: source, width: width, height: height, face: face,
        overlays: SwipeDirection.allCases.filter { overlays[$0] != nil }, swipeDirections: swipeDirections,
        options: animationOptions)
    } catch {
      throw RiffleError(error).placed(at: location, row: row)
    }
  }
}
