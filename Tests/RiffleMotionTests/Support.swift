import RiffleCore
import RiffleMotion
import RiffleScene
import RiffleViews
import Testing

/// The canvas of most tests. A quarter of its shorter side, the distance that swipes, is 187.5.
let canvas = Size(width: 750, height: 1050)

/// How far a swipe takes the test card: 1050 + √(600² + 840²).
let travel = 2082.2790

/// A 600 × 840 card.
func card(overlays: [SwipeDirection] = SwipeDirection.allCases, _ change: (inout Card) -> Void = { _ in }) -> Card {
  var card = Card(width: 600, height: 840)
  for direction in overlays { card.setOverlay(View(), forDirection: direction) }
  change(&card)
  return card
}

func stack(_ change: (inout StackOptions) -> Void) -> Arrangement {
  var options = StackOptions()
  change(&options)
  return .stack(options)
}

func play(
  _ timeline: [Step], _ arrangement: Arrangement = .stack(), count: Int = 4, of sample: Card = card()
) throws -> Playback {
  let cards = Array(repeating: sample, count: arrangement == .single ? 1 : count)
  return try Playback(Scene(size: canvas, cards: cards, arrangement: arrangement, timeline: timeline), limits: Limits())
}

func point(_ x: Double, _ y: Double) -> Point { Point(x: x, y: y) }

extension Playback {
  func pose(_ index: Int = 0, at time: Double) throws -> CardPose {
    try #require(try state(at: time).poses.first { $0.index == index })
  }

  func shown(at time: Double) throws -> [Int] { try state(at: time).poses.map(\.index) }

  var ending: StackReport { report(at: .infinity) }
}

extension CardPose {
  var offset: Point { center - home }
}

func expect(
  _ value: Double?, near wanted: Double, within tolerance: Double = 1e-3, at place: SourceLocation = #_sourceLocation
) {
  let miss = abs((value ?? .nan) - wanted)
  #expect(miss <= tolerance, "\(value ?? .nan) is not \(wanted)", sourceLocation: place)
}

func expect(_ value: Point?, near x: Double, _ y: Double, at place: SourceLocation = #_sourceLocation) {
  expect(value?.x, near: x, within: 0.02, at: place)
  expect(value?.y, near: y, within: 0.02, at: place)
}

/// Expects an input error whose text has each of `parts`.
func expectError(_ parts: String..., at place: SourceLocation = #_sourceLocation, from body: () throws -> Any) {
  do {
    _ = try body()
    Issue.record("nothing was thrown", sourceLocation: place)
  } catch {
    #expect((error as? RiffleError)?.kind == .input, sourceLocation: place)
    for part in parts { #expect("\(error)".contains(part), sourceLocation: place) }
  }
}
