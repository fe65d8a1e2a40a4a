import RiffleCore
import RiffleMotion
import RiffleSyntax

extension StepSyntax {
  private struct AnimateOptions {
    var cards: CardSelection?
    var view: String?
    var from: MotionValues?
    var to: MotionValues?
    var stagger = 0.0
  }

  static let animate = StepSyntax(
    "animate", "Moves, scales, turns or fades cards or views.", from: AnimateOptions(),
    keys: [
      Key("to", optional: \.to, values, "Where it ends. Default the present values."),
      Key("from", optional: \.from, values, "Where it starts. The first `from` also holds until the step begins."),
      .cards(\.cards),
      Key("view", optional: \.view, .text, "The `id` of the views to animate, on the canvas or on cards."),
      .stagger(\.stagger),
    ]
  ) { given in
    guard given.from != nil || given.to != nil else {
      throw RiffleError.input("the animate step has no to", remedy: "add `to`, `from` or both")
    }
    let (from, to) = (given.from ?? MotionValues(), given.to ?? MotionValues())
    guard let id = given.view else { return AnimateStep(cards: given.cards, from: from, to: to, stagger: given.stagger) }
    return AnimateViewStep(id: id, cards: given.cards, from: from, to: to, stagger: given.stagger)
  }

  private static let values = KeyTable<MotionValues>(
    "an animation's target",
    [
      key(.x, .offset, "The offset to the right of the place at rest."),
      key(.y, .offset, "The offset below the place at rest."),
      key(.scale, .number(0...1000), "The scale, where 1 is the size at rest."),
      key(.rotate, .angle, "Degrees clockwise."),
      key(.opacity, .fraction, "From 0 to 1."),
      key(.scaleX, .number(0...1000), "A card's scale along its width."),
      key(.scaleY, .number(0...1000), "A card's scale along its height."),
      key(.rotateX, .angle, "Degrees by which a card's top edge turns away."),
      key(.rotateY, .angle, "Degrees by which a card's right edge turns away."),
    ]
  ).reader(from: MotionValues())

  private static func key(_ property: MotionValues.Property, _ scalar: Scalar<Double>, _ summary: String)
    -> Key<MotionValues>
  {
    let ends = scalar.reader.list(count: 2...2, like: "[-20, 20]")
    let spread = KeyTable<MotionValue>(
      "a spread", required: ["spread"],
      [Key("spread", "The first target's value and the last one's.", ends) { $0 = .spread($1[0], $1[1]) }])
    let value = Reader<MotionValue>.either(scalar: scalar.reader.map { MotionValue($0) }, mapping: spread.reader(from: 0))
    return Key(property.rawValue, summary, value) { $0[property] = $1 }
  }
}
