import RiffleCore

/// A page layout worked out for cards of one size: where each card and each crop mark goes. Lengths are points.
package struct PageGrid: Sendable {
  package let size: Size
  package let columns: Int
  package let rows: Int
  private let layout: PageLayout
  /// A card, with its bleed if that is kept.
  private let cell: Size
  private let bleed: Double
  private let millimetre: Double
  /// The box around all the cells. It is centred, so that it lies in the same place on both sides of the paper.
  private let block: Rect

  package var capacity: Int { columns * rows }

  /// `cell` includes `bleed` on every side. `dpi` is the points in an inch.
  package init(_ layout: PageLayout, cell: Size, bleed: Double, dpi: Double) throws {
    (self.layout, self.cell, self.bleed, millimetre) = (layout, cell, bleed, dpi / 25.4)
    let paper = layout.paperSize(dpi: dpi)
    // Marks lie outside the cards, so they need room of their own.
    let margin = max(layout.margin ?? (paper == nil ? 0 : 5 * millimetre), layout.hasMarks ? 3 * millimetre : 0)
    func length(of count: Int, _ side: Double) -> Double { Double(count) * (side + layout.gap) - layout.gap }
    func fitting(_ side: Double, in room: Double?) -> Int {
      // The allowance keeps rounding from costing a row that fits exactly.
      room.map { Int(saturating: ($0 - 2 * margin + layout.gap) / (side + layout.gap) + 1e-6) } ?? .max
    }
    let most = (columns: fitting(cell.width, in: paper?.width), rows: fitting(cell.height, in: paper?.height))
    guard paper != nil || layout.columns != nil && layout.rows != nil else {
      throw RiffleError.input(
        "the pages have no size", remedy: "give `size`, or `columns` and `rows`", at: layout.location)
    }
    (columns, rows) = (layout.columns ?? max(1, most.columns), layout.rows ?? max(1, most.rows))
    let extent = Size(width: length(of: columns, cell.width), height: length(of: rows, cell.height))
    size = paper ?? Size(width: extent.width + 2 * margin, height: extent.height + 2 * margin)
    block = Rect(center: Rect(size: size).center, size: extent)

    guard columns <= most.columns, rows <= most.rows else {
      let cards = capacity == 1 ? "a card" : "\(columns) × \(rows) cards"
      let room = Rect(size: size).inset(by: Insets(margin)).size
      throw RiffleError.input(
        "\(cards) of \(shown(cell)) would take \(shown(extent)), and a page of \(shown(size)) has room for \(shown(room))",
        remedy: "use a larger `size`, `landscape`, a smaller `margin`, or fewer `columns` and `rows`",
        at: layout.location)
    }
    guard capacity <= 10_000 else {
      throw RiffleError.input(
        "a page would hold over 10,000 cards", remedy: "set `columns` and `rows`", at: layout.location)
    }
  }

  /// The frame of the card at `index`, counted along the rows from the top left, or of its back.
  ///
  /// A back is upside down where the paper turns about a horizontal edge, so that the card still turns left to right.
  package func placement(at index: Int, isBack: Bool) -> (frame: Rect, isUpsideDown: Bool) {
    var (column, row) = (index % columns, index / columns)
    let turnsSideways = (layout.flip == .long) == (size.height >= size.width)
    let isMirrored = isBack && layout.backs == .duplex
    if isMirrored, turnsSideways { column = columns - 1 - column } else if isMirrored { row = rows - 1 - row }
    let origin = Point(
      x: block.x + Double(column) * (cell.width + layout.gap), y: block.y + Double(row) * (cell.height + layout.gap))
    return (Rect(origin: origin, size: cell), isMirrored && !turnsSideways)
  }

  /// Thin lines in the margins, in line with every cut. None crosses a card.
  package var cropMarks: [Rect] {
    guard layout.hasMarks else { return [] }
    let (clearance, thickness) = (millimetre, millimetre / 10)
    func cuts(_ count: Int, from start: Double, side: Double) -> [Double] {
      let starts = (0..<count).map { start + Double($0) * (side + layout.gap) + bleed }
      let ends = starts.map { $0 + side - 2 * bleed }
      // Cards that touch share a cut.
      return starts + (layout.gap == 0 && bleed == 0 ? Array(ends.suffix(1)) : ends)
    }
    let (tall, wide) = (min(5 * millimetre, block.y - clearance), min(5 * millimetre, block.x - clearance))
    let upright = cuts(columns, from: block.x, side: cell.width).flatMap { x in
      [block.y - clearance - tall, block.maxY + clearance].map {
        Rect(x: x - thickness / 2, y: $0, width: thickness, height: tall)
      }
    }
    let level = cuts(rows, from: block.y, side: cell.height).flatMap { y in
      [block.x - clearance - wide, block.maxX + clearance].map {
        Rect(x: $0, y: y - thickness / 2, width: wide, height: thickness)
      }
    }
    return upright + level
  }

  private func shown(_ size: Size) -> String {
    [size.width, size.height].map { (($0 / millimetre * 10).rounded() / 10).plain }.joined(separator: " × ") + " mm"
  }
}

extension PageLayout {
  fileprivate func paperSize(dpi: Double) -> Size? {
    let size: Size
    switch paper {
    case .inches(let inches): size = Rect(size: inches).scaled(by: dpi).size
    case .points(let points): size = points
    case nil: return nil
    }
    return isLandscape && size.height > size.width ? Size(width: size.height, height: size.width) : size
  }
}
