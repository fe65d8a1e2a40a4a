import RiffleCore
import RiffleMotion
import RiffleSyntax

// The steps that work in any arrangement.
extension StepSyntax {
  static let wait = StepSyntax(
    "wait", "Nothing moves for some seconds.", from: WaitStep(), required: ["duration"], short: "duration",
    hasCurve: false, keys: [])

  static let flip = StepSyntax(
    "flip", "Turns a card over, in 0.7 s.", from: FlipStep(), short: "from",
    keys: [
      Key("from", \.edge, .choice, "The edge that comes toward the viewer. Default right."),
      .card(\.card),
      Key(
        "perspective", optional: \.perspective, .extent, "The eye's distance. Default 2.5 times the card's longer side."
      ),
      Key("pullBack", \.pullBack, .flag, "Whether the card moves away as it turns. Default true."),
      Key("shade", \.shade, .fraction, "How much the face darkens edge-on. Default 0.3."),
    ])

  static let zoomFade = StepSyntax(
    "zoomFade", "Shrinks and fades a card, in 0.7 s.", from: ZoomFadeStep(),
    keys: [.card(\.card), Key("reverse", \.reverse, .flag, "Whether it plays backward.")])

  static let tap = StepSyntax(
    "tap", "Plays a round of pick-a-card.", from: TapStep(), short: "card", keys: [.card(\.card)])

  static let animate = StepSyntax(
    "animate", "Moves, scales, turns or fades a card.", from: AnimateStep(), required: ["to"],
    keys: [Key("to", \.target, transform.reader(from: Transform()), "Where the card ends up."), .card(\.card)])

  static let together = StepSyntax(
    "together", "Runs steps at once.", from: TogetherStep(steps: []), required: ["steps"], short: "steps",
    keys: [Key("steps", \.steps, Reader<Step>.step.list(like: "[flip, zoomFade]"), "The steps to run at once.")])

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

extension Key {
  fileprivate static func card(_ path: any WritableKeyPath<Target, Int?> & Sendable) -> Key {
    Key("card", optional: path, .index, "An index into the rows, from 0. Default the top card.")
  }
}
