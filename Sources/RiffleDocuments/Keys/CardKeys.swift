import RiffleCore
import RiffleMotion
import RiffleScene
import RiffleSyntax
import RiffleViews

/// The keys of `card`.
enum CardKeys {
  static let reader = Reader<Card>(schema: table.schema) { node, compiler in
    var start = Card()
    start.location = node.location
    return try table.reader(from: start).read(node, compiler)
  }

  private static let table = KeyTable("the card", keys(.common)).falling(backTo: { fullTable })
  private static let fullTable = KeyTable("the card", hints: hints, keys(.all))

  private static func keys(_ style: StyleKeys) -> [Key<Card>] {
    let styles = CSSKeys.keys(forCard: true) + style.keys(where: \.appliesToCards)
    return own + PrintKeys.card + styles.map { $0.within(\Card.style) }
  }

  private static let hints: [String: String] = {
    var hints = [
      "footerHeight": "use `height` in `footer`", "front": "use `content`", "if": "to skip rows, use `copies`",
    ]
    for key in ViewKeys.fullTable.keys where hints[key.name] == nil {
      hints[key.name] = "the card is not a view, so put it under `content`"
    }
    return hints
  }()

  private static let own: [Key<Card>] = [
    Key("content", \.content, .view, "The view on the front."),
    Key("footer", "A view along the bottom edge of the front.", ViewKeys.reader(footer, slotKeys: ["height"])) {
      card, draft in
      card.footer = draft?.finished
      card.footerHeight = draft?.footerHeight ?? card.footerHeight
      card.footerIsOpaque = draft?.footerIsOpaque
    },
    Key("back", \.back, .view, "The view on the other side."),
    Key("width", optional: \.width, .extent, "The width in points. With none, the card fills the room that it has."),
    Key("height", optional: \.height, .extent, "The height in points. With none, the card fills the room that it has."),
    Key("overlays", \.overlays, overlays.reader(from: [:]), "Views that fade in as the card goes each way."),
    Key("face", \.face, .choice, "The side that is up at the start."),
    Key("thickness", \.thickness, .size, "The depth of the edge that shows while the card turns. Default 0."),
    Key("edgeColor", \.edgeColor, .color, "The colour of that edge."),
    Key("swipeDirections", \.swipeDirections, directions, "The ways that a drag may swipe the card. Default all."),
    Key(
      "animation", \.animationOptions, animation.reader(from: CardAnimationOptions()), "How drags and swipes move it."),
  ]

  private static let directions = Scalar<SwipeDirection>.choice.several(0...4, like: "[left, right]")

  private static let footer = makeFooter(from: ViewKeys.table).falling(backTo: { fullFooter })
  private static let fullFooter = makeFooter(from: ViewKeys.fullTable)

  private static func makeFooter(from view: KeyTable<ViewDraft>) -> KeyTable<ViewDraft> {
    let own: [Key<ViewDraft>] = [
      Key("height", \.footerHeight, .length, "The height, in points or as a percentage of the card's. Default 100."),
      Key(
        "opaque", optional: \.footerIsOpaque, .flag,
        "Whether the content stops at the footer. By default it does if the footer's background is opaque."),
    ]
    return KeyTable("the footer", hints: ViewKeys.hints, view.keys.filter { $0.name != "height" } + own)
  }

  private static let overlays = KeyTable<[SwipeDirection: View]>(
    "overlays", hints: ["top": "use `up`", "bottom": "use `down`"],
    SwipeDirection.allCases.map { direction in
      Key(direction.rawValue, "The view that fades in as the card goes \(direction.rawValue).", Reader<View?>.view) {
        $0[direction] = $1
      }
    })

  private static let animation = KeyTable<CardAnimationOptions>(
    "the card's animation",
    [
      Key(
        "maximumRotationAngle", \.maximumRotationAngle, .number(-90...90, units: Quantity.degreeUnits),
        "The turn of a card dragged a canvas's width, in degrees. Default 18."),
      Key(
        "minimumSwipeDistance", optional: \.minimumSwipeDistance, .extent,
        "The drag that swipes on release. Default a quarter of the canvas's shorter side."),
      Key(
        "minimumSwipeSpeed", \.minimumSwipeSpeed, .number(above: 0, upTo: .largestLength),
        "The speed that swipes on release, in points a second. Default 1100."),
      Key(
        "relativeSwipeOverlayFadeDuration", \.relativeSwipeOverlayFadeDuration, .fraction,
        "The share of a swipe in which the overlay fades in. Default 0.15."),
      Key(
        "relativeReverseSwipeOverlayFadeDuration", \.relativeReverseSwipeOverlayFadeDuration, .fraction,
        "The share of an undo in which the overlay fades out. Default 0.15."),
      Key("keepVelocity", \.keepVelocity, .flag, "Whether a flicked card leaves at the finger's speed. Default false."),
      Key("resetSpringDamping", \.resetSpringDamping, .damping, "The damping of the spring home. Default 0.5."),
      Key("totalResetDuration", \.totalResetDuration, .seconds, "The length of the spring home. Default 0.6 s."),
      Key("totalReverseSwipeDuration", \.totalReverseSwipeDuration, .seconds, "The length of an undo. Default 0.25 s."),
      Key("totalSwipeDuration", \.totalSwipeDuration, .seconds, "The length of a swipe. Default 0.7 s."),
    ])
}
