import RiffleCore
import RiffleMotion
import RiffleSyntax

// The steps that change which cards remain in a stack.
extension StepSyntax {
  static let swipe = StepSyntax(
    "swipe", "Swipes the top card away.", from: SwipeStep(direction: .left), required: ["direction"],
    short: "direction",
    keys: [Key("direction", \.direction, .choice, "The way that the card goes."), .animated(\.animated)])

  static let undo = StepSyntax(
    "undo", "Brings back the last card swiped.", from: UndoStep(), keys: [.animated(\.animated)])

  static let shift = StepSyntax(
    "shift", "Rotates the remaining cards.", from: ShiftStep(), short: "distance",
    keys: [
      Key(
        "distance", \.distance, .whole(-1_000_000_000...1_000_000_000), "How many cards go to the bottom. Default 1."),
      .animated(\.animated),
    ])

  static let append = StepSyntax(
    "append", "Puts new cards at the bottom.", from: AppendStep(addedSources: []), required: ["rows"], short: "rows",
    keys: [Key("rows", \.addedSources, Reader<Int>.addedRow.list(like: "[{name: Ada}]"), "The new cards' values.")])

  private struct InsertOptions {
    var index: Int?
    var position: Int?
    var source = 0
  }

  static let insert = StepSyntax(
    "insert", "Puts a new card in the stack.", from: InsertOptions(), required: ["row"],
    keys: [
      Key("index", optional: \.index, .index, "The new card's place among the rows. Default `position`."),
      Key("position", optional: \.position, .index, "Its place in the stack, 0 on top. Default `index`."),
      Key("row", \.source, .addedRow, "The new card's values, by column."),
    ]
  ) { InsertStep(index: $0.index ?? $0.position ?? 0, position: $0.position ?? $0.index ?? 0, source: $0.source) }

  static let delete = StepSyntax(
    "delete", "Takes cards out of the stack.", from: [DeleteStep](),
    keys: [
      Key("indices", "The cards to delete, by their place among the rows.", places) { $0.append(.indices($1)) },
      Key("positions", "The cards to delete, by their place in the stack.", places) { $0.append(.positions($1)) },
    ]
  ) { given in
    guard given.count == 1 else {
      throw RiffleError.input("delete needs either `indices` or `positions`", remedy: "give one of the two")
    }
    return given[0]
  }

  private struct DragOptions {
    var movements: [Drag.Movement] = []
    var drag = Drag(.by(.zero))
  }

  static let drag = StepSyntax(
    "drag", "Moves the top card with a finger.", from: DragOptions(),
    keys: [
      Key("by", "How far the finger moves: [dx, dy].", Reader.point) { $0.movements.append(.by($1)) },
      Key("path", "The finger's offsets over time: [[t, dx, dy], ...].", samples) { $0.movements.append(.path($1)) },
      Key("from", optional: \.drag.from, .point, "Where the finger lands, from the card's top left: [x, y]."),
      Key("velocity", optional: \.drag.velocity, .point, "Points a second at release: [vx, vy]."),
      Key("release", \.drag.release, .flag, "With false, the card is held for the next drag."),
    ]
  ) { given in
    guard given.movements.count == 1 else {
      throw RiffleError.input("drag needs either `by` or `path`", remedy: "give one of the two, as in by: [200, 0]")
    }
    var drag = given.drag
    drag.movement = given.movements[0]
    return drag
  }

  private static let places = Scalar.index.reader.oneOrMore(like: "[0, 2]")

  private static let samples = Scalar.offset.reader.list(count: 3...3, like: "[t, dx, dy]")
    .map { DragPoint(time: $0[0], x: $0[1], y: $0[2]) }
    .list(count: 1...Int.max, like: "[[0.2, 80, 0], [0.4, 200, 10]]")
}

extension Key {
  fileprivate static func animated(_ path: any WritableKeyPath<Target, Bool> & Sendable) -> Key {
    Key("animated", path, .flag, "With false, it happens at once.")
  }
}
