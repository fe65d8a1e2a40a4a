import RiffleCore

/// Where cards rest on a canvas. A single card is laid out as a stack of one with no insets.
struct CanvasLayout: Sendable {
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

  /// The frames of a grid's cards, row by row in equal cells, with the whole grid centred within its insets.
  func frames(for cards: [CardTraits], in grid: GridOptions) throws -> [Rect] {
    guard !cards.isEmpty else { return [] }
    let columns = min(cards.count, grid.columns ?? Int(Double(cards.count).squareRoot().rounded(.up)))
    let rows = (cards.count + columns - 1) / columns
    let insets = grid.insets ?? Insets(grid.gap)
    let across = try cells(columns, in: (insets.left, canvas.width - insets.right), for: cards.map(\.width), grid)
    let down = try cells(rows, in: (insets.top, canvas.height - insets.bottom), for: cards.map(\.height), grid)
    return cards.enumerated().map { place, card in
      let center = Point(
        x: across.firstCenter + Double(place % columns) * (across.length + grid.gap),
        y: down.firstCenter + Double(place / columns) * (down.length + grid.gap))
      return Rect(center: center, size: Size(width: card.width ?? across.length, height: card.height ?? down.length))
    }
  }

  /// Cells are as long as the longest card. Cards with no length share the room.
  private func cells(
    _ count: Int, in room: (start: Double, end: Double), for lengths: [Double?], _ grid: GridOptions
  ) throws -> (firstCenter: Double, length: Double) {
    let share = (room.end - room.start - grid.gap * Double(count - 1)) / Double(count)
    let length = lengths.reduce(0) { max($0, $1 ?? share) }
    guard length > 0 else {
      let line = "\(count.counting("card")) in a line with a gap of \(grid.gap.plain)"
      throw grid.insets == nil
        ? noRoom("\(line) leave", remedy: "use fewer cards or a smaller gap")
        : noRoom("the grid's insets and \(line) leave", remedy: "use smaller insets, fewer cards or a smaller gap")
    }
    return ((room.start + room.end - (length + grid.gap) * Double(count - 1)) / 2, length)
  }

  /// Whether `frame` reaches past an edge of the canvas by more than rounding explains.
  func overhangs(_ frame: Rect) -> Bool {
    max(-frame.x, -frame.y, frame.maxX - canvas.width, frame.maxY - canvas.height) > 0.5
  }

  /// The canvas that a grid needs, with its insets, and how many of its cells this canvas could hold.
  func room(for frames: [Rect], in grid: GridOptions) -> (needed: Size, fitting: Int) {
    let insets = grid.insets ?? Insets(grid.gap)
    func measure(_ middles: [Double], _ lengths: [Double], margins: Double, side: Double) -> (Double, Int) {
      let cell = lengths.max() ?? 0
      let needed = (middles.max() ?? 0) - (middles.min() ?? 0) + cell + margins
      return ((needed - 1e-6).rounded(.up), max(0, Int(saturating: (side - margins + grid.gap) / (cell + grid.gap))))
    }
    let across = measure(
      frames.map(\.center.x), frames.map(\.width), margins: insets.horizontal, side: canvas.width)
    let down = measure(
      frames.map(\.center.y), frames.map(\.height), margins: insets.vertical, side: canvas.height)
    return (Size(width: across.0, height: down.0), across.1 * down.1)
  }

  private func noRoom(_ cause: String, remedy: String) -> RiffleError {
    .input(
      "\(cause) no room for a card on a canvas of \(canvas.width.plain) × \(canvas.height.plain)",
      remedy: "\(remedy), or make the canvas larger")
  }
}
