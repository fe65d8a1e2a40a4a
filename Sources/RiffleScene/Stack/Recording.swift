import RiffleCore
import RiffleMotion

/// A recording that is being made: a history, and the cards that appear in it.
struct Recorder {
  private var history: AnimationHistory
  private(set) var cards: [Int: Card]

  init(_ animator: Animator, cards: [Int: Card]) {
    history = AnimationHistory(animator)
    self.cards = cards
  }

  mutating func record(_ animator: Animator, _ journal: Animator.Journal, cards: [Int: Card]) {
    history.record(animator, journal)
    self.cards.merge(cards) { kept, _ in kept }
  }

  /// The scene that runs until `animator` is at rest, or with nil the still of the history's first moment.
  func scene(of stack: CardStack, until animator: Animator?) -> Scene {
    let shown = cards.sorted { $0.key < $1.key }
    var scene = Scene(size: stack.size, cards: shown.map(\.value), arrangement: .stack(stack.options))
    if let animator { scene.timeline = [.wait(history.length(until: animator, showTouches: false))] }
    let lengthWithTouches = animator.map { history.length(until: $0, showTouches: true) } ?? 0
    scene.recording = Recording(
      history: history, places: Dictionary(uniqueKeysWithValues: zip(shown.map(\.key), 0...)), size: scene.size,
      arrangement: scene.arrangement, lengthWithTouches: lengthWithTouches)
    return scene
  }
}

/// The motion of a scene that came from a card stack. The scene's timeline only says how long it runs.
struct Recording: Sendable {
  let history: AnimationHistory
  /// For each `source` in the history, that card's place in the scene.
  let places: [Int: Int]
  let size: Size
  let arrangement: Arrangement
  let lengthWithTouches: Double

  /// How long `scene` runs. It throws if the scene has been changed in a way that the history cannot follow.
  func duration(in scene: Scene) throws -> Double {
    guard scene.size == size, scene.arrangement == arrangement, scene.timeline.allSatisfy({ $0.action is WaitStep })
    else {
      throw RiffleError.input(
        "a scene from a card stack cannot take another size, another arrangement or any step but a wait",
        remedy: "make the change on the stack, and take its scene again")
    }
    let waits = scene.timeline.map { $0.duration ?? 0 }
    for wait in waits { try AllowedRange.notNegative.check(wait, "the duration") }
    return max(waits.reduce(0, +), scene.showTouches ? lengthWithTouches : 0)
  }
}
