import RiffleCore
import RiffleMotion

/// Every option that some step takes, with its default, and the key that sets it.
struct StepOptions: Sendable {
  var duration: Double?
  var curve: Curve?
  var card: Int?
  var edge = Edge.right
  var perspective: Double?
  var pullsBack = true
  var shade = MotionDefaults.flipShade
  var isReversed = false
  var isAnimated = true
  var direction = SwipeDirection.left
  var distance = 1
  var by: Point?
  var path: [DragPoint]?
  var grab: Point?
  var velocity: Point?
  var releases = true
  var index: Int?
  var position: Int?
  var indices: [Int]?
  var positions: [Int]?
  /// Places in `Scene.addedCards`.
  var sources: [Int] = []
  var transform = Transform()
  var steps: [Step] = []
}

extension Key<StepOptions> {
  static let duration = Key("duration", optional: \.duration, .seconds, "The length of the step, in seconds.")
  static let curve = Key("curve", optional: \.curve, .curve, "How progress follows time. Default easeInOut.")
  static let card = Key("card", optional: \.card, .index, "An index into the rows, from 0. Default the top card.")
  static let edge = Key("from", \.edge, .choice, "The edge that comes toward the viewer. Default right.")
  static let perspective = Key(
    "perspective", optional: \.perspective, .extent, "The eye's distance. Default 2.5 times the card's longer side.")
  static let pullBack = Key("pullBack", \.pullsBack, .flag, "Whether the card moves away as it turns. Default true.")
  static let shade = Key("shade", \.shade, .fraction, "How much the face darkens edge-on. Default 0.3.")
  static let reverse = Key("reverse", \.isReversed, .flag, "Whether it plays backward.")
  static let animated = Key("animated", \.isAnimated, .flag, "With false, it happens at once.")
  static let direction = Key("direction", \.direction, .choice, "The way that the card goes.")
  static let distance = Key(
    "distance", \.distance, .whole(-1_000_000_000...1_000_000_000), "How many cards go to the bottom. Default 1.")
  static let by = Key("by", optional: \.by, .point, "How far the finger moves: [dx, dy].")
  static let path = Key("path", optional: \.path, samples, "The finger's offsets over time: [[t, dx, dy], ...].")
  static let grab = Key("from", optional: \.grab, .point, "Where the finger lands, from the card's top left: [x, y].")
  static let velocity = Key("velocity", optional: \.velocity, .point, "Points a second at release: [vx, vy].")
  static let release = Key("release", \.releases, .flag, "With false, the card is held for the next drag.")
  static let index = Key("index", optional: \.index, .index, "The new card's place among the rows. Default `position`.")
  static let position = Key(
    "position", optional: \.position, .index, "Its place in the stack, 0 on top. Default `index`.")
  static let row = Key("row", \.sources, Reader<Int>.addedRow.map { [$0] }, "The new card's values, by column.")
  static let rows = Key("rows", \.sources, Reader<Int>.addedRow.list(like: "[{name: Ada}]"), "The new cards' values.")
  static let indices = Key(
    "indices", optional: \.indices, places, "The cards to delete, by their place among the rows.")
  static let positions = Key(
    "positions", optional: \.positions, places, "The cards to delete, by their place in the stack.")
  static let to = Key("to", \.transform, transform.reader(from: Transform()), "Where the card ends up.")
  static let steps = Key(
    "steps", \.steps, Reader<Step>.step.list(like: "[flip, zoomFade]"), "The steps to run at once.")

  private static let places = Scalar.index.reader.oneOrMore(like: "[0, 2]")

  private static let samples = Scalar.offset.reader.list(count: 3...3, like: "[t, dx, dy]")
    .map { DragPoint(time: $0[0], x: $0[1], y: $0[2]) }
    .list(count: 1...Int.max, like: "[[0.2, 80, 0], [0.4, 200, 10]]")

  private static let transform = KeyTable<Transform>(
    "an animation's target",
    [
      .init("x", optional: \.x, .offset, "The offset to the right of the card's place at rest."),
      .init("y", optional: \.y, .offset, "The offset below the card's place at rest."),
      .init("scale", optional: \.scale, .number(0...1000), "The scale, where 1 is the card's own size."),
      .init("rotate", optional: \.rotate, .angle, "Degrees clockwise."),
      .init("opacity", optional: \.opacity, .fraction, "From 0 to 1."),
    ])
}
