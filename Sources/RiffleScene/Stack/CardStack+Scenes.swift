import RiffleCore
import RiffleMotion

extension CardStack {
  /// Whether the stack keeps what it plays for ``scene``.
  public var isRecording: Bool { reel != nil }

  /// What the stack has played since ``startRecording()``, carried on until it is at rest.
  ///
  /// When it is not recording, the scene starts now. Its canvas, fonts and `showTouches` are yours to set.
  public var scene: Scene { (reel ?? Reel(stage, cards: loaded)).scene(of: self, until: stage) }

  /// A scene with no timeline that shows the stack as it looks now, in the middle of a move or not.
  public var snapshot: Scene { Reel(stage, cards: loaded).scene(of: self, until: nil) }

  /// Starts a new recording now. It keeps every card that is shown, so its memory grows until it is stopped.
  public func startRecording() { reel = Reel(stage, cards: loaded) }

  /// Ends the recording, and returns its ``scene``.
  @discardableResult
  public func stopRecording() -> Scene {
    defer { reel = nil }
    return scene
  }
}

/// A recording that is being made: a film, and the cards that appear in it.
struct Reel {
  private var film: Film
  private(set) var cards: [Int: Card]

  init(_ stage: Stage, cards: [Int: Card]) {
    film = Film(stage)
    self.cards = cards
  }

  mutating func record(_ stage: Stage, _ journal: Stage.Journal, cards: [Int: Card]) {
    film.record(stage, journal)
    self.cards.merge(cards) { kept, _ in kept }
  }

  /// The scene that runs until `stage` is at rest, or with nil the still of the film's first moment.
  func scene(of stack: CardStack, until stage: Stage?) -> Scene {
    let cast = cards.sorted { $0.key < $1.key }
    var scene = Scene(size: stack.size, cards: cast.map(\.value), arrangement: .stack(stack.options))
    if let stage { scene.timeline = [.wait(film.length(until: stage, showTouches: false))] }
    scene.recording = Recording(
      film: film, places: Dictionary(uniqueKeysWithValues: zip(cast.map(\.key), 0...)), size: scene.size,
      arrangement: scene.arrangement, lengthWithTouches: stage.map { film.length(until: $0, showTouches: true) } ?? 0)
    return scene
  }
}

/// The motion of a scene that came from a card stack. The scene's timeline only says how long it runs.
struct Recording: Sendable {
  let film: Film
  /// For each `source` in the film, that card's place in the scene.
  let places: [Int: Int]
  let size: Size
  let arrangement: Arrangement
  let lengthWithTouches: Double

  /// How long `scene` runs. It throws if the scene has been changed in a way that the film cannot follow.
  func duration(in scene: Scene) throws -> Double {
    guard scene.size == size, scene.arrangement == arrangement, scene.timeline.allSatisfy({ $0.action == .wait }) else {
      throw RiffleError.input(
        "a scene from a card stack cannot take another size, another arrangement or any step but a wait",
        remedy: "make the change on the stack, and take its scene again")
    }
    let waits = scene.timeline.map { $0.duration ?? 0 }
    for wait in waits { try Bounds.notNegative.check(wait, "the duration") }
    return max(waits.reduce(0, +), scene.showTouches ? lengthWithTouches : 0)
  }
}
