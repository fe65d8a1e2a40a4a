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
      .cards(\.cards), .stagger(\.stagger),
      Key(
        "perspective", optional: \.perspective, .extent, "The eye's distance. Default 2.5 times the card's longer side."
      ),
      Key("pullBack", \.pullBack, .flag, "Whether the card moves away as it turns. Default true."),
      Key("shade", \.shade, .fraction, "How much the face darkens edge-on. Default 0.3."),
    ])

  static let zoomFade = StepSyntax(
    "zoomFade", "Shrinks and fades a card, in 0.7 s.", from: ZoomFadeStep(),
    keys: [.cards(\.cards), .stagger(\.stagger), Key("reverse", \.reverse, .flag, "Whether it plays backward.")])

  static let tap = StepSyntax(
    "tap", "Plays a round of pick-a-card.", from: TapStep(), short: "card", keys: [.card(\.card)])

  static let together = StepSyntax(
    "together", "Runs steps at once.", from: StepGroup(isParallel: true), required: ["steps"], short: "steps",
    keys: [Key("steps", \.steps, steps, "The steps to run at once.")])

  static let sequence = StepSyntax(
    "sequence", "Runs steps one after another, as one step.", from: StepGroup(isParallel: false), required: ["steps"],
    short: "steps", keys: [Key("steps", \.steps, steps, "The steps to run in turn.")])

  static let repeated = StepSyntax(
    "repeat", "Runs steps several times over.", from: StepGroup(isParallel: false), required: ["times", "steps"],
    keys: [
      Key("times", \.times, .whole(0...Timeline.maximumSteps), "How many times the steps run."),
      Key("steps", \.steps, steps, "The steps to run in turn."),
    ])

  private static let steps = Reader<Step>.step.list(like: "[flip, zoomFade]")
}

extension Reader<CardSelection> {
  fileprivate static let cards = either(
    scalar: oneOrAll.reader,
    list: Scalar.index.reader.list(count: 1...Int.max, like: "[0, 2]").map { CardSelection($0) })

  private static let oneOrAll = Scalar<CardSelection>(
    expected: "an index, a list of them or `all`",
    schema: { Schema.anyOf([Scalar<Int>.index.schema($0), Schema.words(["all"])]) },
    parse: { $0 == "all" ? .all : CardSelection([try Scalar<Int>.index.parse($0)]) })
}

extension Key {
  static func cards(_ path: any WritableKeyPath<Target, CardSelection?> & Sendable) -> Key {
    Key(
      "card", optional: path, Reader<CardSelection>.cards,
      "An index into the rows, from 0, a list of them, or `all` for those on the canvas. Default the top card.")
  }

  static func stagger(_ path: any WritableKeyPath<Target, Double> & Sendable) -> Key {
    Key("stagger", path, .seconds, "The seconds from the start of one target to the start of the next.")
  }

  fileprivate static func card(_ path: any WritableKeyPath<Target, Int?> & Sendable) -> Key {
    Key("card", optional: path, .index, "An index into the rows, from 0. Default the top card.")
  }
}
