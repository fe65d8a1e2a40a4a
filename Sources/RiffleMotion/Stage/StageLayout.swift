import RiffleCore

/// Where cards rest on a canvas. A single card is laid out as a stack of one with no insets.
struct StageLayout: Sendable {
  let canvas: Size
  let arrangement: Arrangement
  private(set) var stack = StackOptions()

  init(canvas: Size, arrangement: Arrangement) throws {
    try AllowedRange.positive.check(canvas.width, "the canvas's width")
    try AllowedRange.positive.check(canvas.height, "the canvas's height")
    self.canvas = canvas
    self.arrangement = arrangement
    switch arrangement {
    case .single: (stack.visible, stack.insets) = (1, 0)
    case .grid(let options): try options.validate()
    case .stack(let options):
      try options.validate()
      stack = options
    }
  }

  var isStack: Bool { if case .stack = arrangement { true } else { false } }
  var isGrid: Bool { if case .grid = arrangement { true } else { false } }

  func scale(atPosition position: Int) -> Double { position == 0 ? 1 : stack.scale }

  /// The top card's frame. Along an axis where it has no length of its own, it fills the canvas less the insets.
  func frame(for card: CardTraits) throws -> Rect {
    let room = Rect(size: canvas).inset(by: stack.insets)
    let size = Size(width: card.width ?? room.width, height: card.height ?? room.height)
    guard size.shorterSide > 0 else { throw noRoom("the stack's insets leave", remedy: "make the insets smaller") }
    return Rect(
      x: card.width == nil ? room.x : (canvas.width - size.width) / 2,
      y: card.height == nil ? room.y : (canvas.height - size.height) / 2, width: size.width, height: size.height)
  }

  /// The frames of a grid's cards, row by row in equal cells, with the whole grid centred.
  func frames(for cards: [CardTraits], in grid: GridOptions) throws -> [Rect] {
    guard !cards.isEmpty else { return [] }
    let columns = min(cards.count, grid.columns ?? Int(Double(cards.count).squareRoot().rounded(.up)))
    let rows = (cards.count + columns - 1) / columns
    let across = try cells(columns, along: canvas.width, for: cards.map(\.width), gap: grid.gap)
    let down = try cells(rows, along: canvas.height, for: cards.map(\.height), gap: grid.gap)
    return cards.enumerated().map { place, card in
      let center = Point(
        x: across.firstCenter + Double(place % columns) * (across.length + grid.gap),
        y: down.firstCenter + Double(place / columns) * (down.length + grid.gap))
      return Rect(center: center, size: Size(width: card.width ?? across.length, height: card.height ?? down.length))
    }
  }

  /// Cells are as long as the longest card. Cards with no length share the side, with a gap at each end too.
  private func cells(
    _ count: Int, along side: Double, for lengths: [Double?], gap: Double
  ) throws -> (firstCenter: Double, length: Double) {
    let share = (side - gap * Double(count + 1)) / Double(count)
    let length = lengths.reduce(0) { max($0, $1 ?? share) }
    guard length > 0 else {
      throw noRoom(
        "\(count.counting("card")) in a line with a gap of \(gap.plain) leave",
        remedy: "use fewer cards or a smaller gap")
    }
    return ((side - (length + gap) * Double(count - 1)) / 2, length)
  }

  private func noRoom(_ cause: String, remedy: String) -> RiffleError {
    .input(
      "\(cause) no room for a card on a canvas of \(canvas.width.plain) × \(canvas.height.plain)",
      remedy: "\(remedy), or make the canvas larger")
  }
}
