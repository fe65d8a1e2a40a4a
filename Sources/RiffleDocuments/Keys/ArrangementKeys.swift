import RiffleCore
import RiffleMotion

/// The keys of `stack` and `grid`.
enum ArrangementKeys {
  static let stack = KeyTable<StackOptions>(
    "the stack",
    [
      Key("visible", \.visible, .whole(1...1000), "How many cards are drawn. Default 2."),
      Key("scale", \.scale, .number(above: 0, upTo: 100), "The scale of the cards behind the top one. Default 0.95."),
      Key("offset", \.offset, .point, "How far each card lies from the one in front: [x, y]."),
      Key("insets", \.insets, Reader.insets, "The room around a card that has no size of its own. Default 10."),
      Key("animation", \.animation, animation.reader(from: StackAnimationOptions()), "How the cards behind move."),
    ])

  static let grid = KeyTable<GridOptions>(
    "the grid",
    [
      Key(
        "columns", optional: \.columns, .whole(1...1_000_000), "The cards in a row. Default as near square as can be."),
      Key("gap", \.gap, .size, "The room between cards. Default 16."),
      Key(
        "insets", optional: \.insets, Reader.insets,
        "The room around the area that the grid is centred in. Default `gap`."),
    ])

  private static let animation = KeyTable<StackAnimationOptions>(
    "the stack's animation",
    [
      Key("resetDuration", optional: \.resetDuration, .seconds, "Their return after a drag. Default half the card's."),
      Key("shiftDuration", \.shiftDuration, .seconds, "The length of a shift. Default 0.1 s."),
      Key("swipeDuration", optional: \.swipeDuration, .seconds, "Their move up after a swipe. Default half the swipe."),
      Key("undoDuration", optional: \.undoDuration, .seconds, "Their move back in an undo. Default half the undo."),
    ])
}
