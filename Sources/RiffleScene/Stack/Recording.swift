import RiffleCore
import RiffleMotion

/// A recording that is being made: a history, and the cards that appear in it.
struct Recorder {
  private var history: StageHistory
  private(set) var cards: [Int: Card]

  init(_ stage: Stage, cards: [Int: Card]) {
    history = StageHistory(stage)
    self.cards = cards
  }

  mutating func record(_ stage: Stage, _ journal: Stage.Journal, cards: [Int: Card]) {
    history.record(stage, journal)
    self.cards.merge(cards) { kept, _ in kept }
  }

  /// The scene that runs until `stage` is at rest, or with nil the still of the history's first moment.
  func scene(of stack: CardStack, until stage: Stage?) -> Scene {
    let cast = cards.sorted { $0.key < $1.key }
    var scene = Scene(size: stack.size, cards: cast.map(\.value), arrangement: .stack(stack.options))
    if let stage { scene.timeline = [.wait(history.length(until: stage, showTouches: false))] }
    let lengthWithTouches = stage.map { history.length(until: $0, showTouches: true) } ?? 0
    scene.recording = Recording(
      history: history, places: Dictionary(uniqueKeysWithValues: zip(cast.map(\.key), 0...)), size: scene.size,
      arrangement: scene.arrangement, lengthWithTouches: lengthWithTouches)
    return scene
  }
}

/// The motion of a scene that came from a card stack. The scene's timeline only says how long it runs.
struct Recording: Sendable {
  let history: StageHistory
  /// For each `source` in the history, that card's place in the scene.
  let places: [Int: Int]
  let size: Size
  let arrangement: Arrangement
  let lengthWithTouches: Double

  /// How long `scene` runs. It throws if the scene has been changed in a way that the history cannot follow.
  func duration(in scene: Scene) throws -> Double {
    guard scene.size == size, scene.arrangement == arrangement, scene.timeline.allSatisfy({ $0.action == .wait }) else {
      throw RiffleError.input(
        "a scene from a card stack cannot take another size, another arrangement or any step but a wait",
        remedy: "make the change on the stack, and take its scene again")
    }
    let waits = scene.timeline.map { $0.duration ?? 0 }
    for wait in waits { try AllowedRange.notNegative.check(wait, "the duration") }
    return max(waits.reduce(0, +), scene.showTouches ? lengthWithTouches : 0)
  }
}
