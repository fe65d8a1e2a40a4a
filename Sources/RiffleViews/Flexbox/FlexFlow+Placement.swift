import RiffleCore

extension FlexFlow {
  /// Gives every item its final size and place.
  mutating func arrange() throws {
    try breakLines()
    try sizeItems()
    guard !lines.isEmpty else { return }

    let innerCross = axis == .horizontal ? innerHeights.clamp(linesCross) : innerWidth ?? linesCross
    var spare = innerCross - linesCross
    if !box.view.layout.wraps || (box.view.layout.alignContent == .stretch && spare > 0) {
      for number in lines.indices { lines[number].cross += spare / Double(lines.count) }
      spare = 0
    }
    let isReversed = box.view.layout.flexWrap == .wrapReverse
    let spacing = box.view.layout.alignContent.spacing(spare: spare, count: lines.count, isReversed: isReversed)
    let innerMain = innerMain
    var offset = box.edges.start(axis.other) + spacing.before
    for step in lines.indices {
      let line = lines[isReversed ? lines.count - 1 - step : step]
      placeAlong(line, room: innerMain)
      for index in line.items { try placeAcross(index, in: line, at: offset) }
      offset += line.cross + box.view.layout.gap(axis.other) + spacing.between
    }
  }

  /// The frame of an arranged item, moved by its `left`, `top`, `right` and `bottom`.
  func nudgedFrame(of item: FlexItem) -> Rect {
    func nudge(_ axis: Axis, base: Double?) -> Double {
      let (start, end) = item.box.view.layout.offsets(axis, against: base)
      return start ?? end.map { -$0 } ?? 0
    }
    let delta = Point(x: nudge(.horizontal, base: innerWidth), y: nudge(.vertical, base: innerHeight))
    return frame(of: item).offset(by: delta)
  }

  /// The box's own baseline once it is arranged: the one that its first line shares, or else its first item's.
  func firstBaseline() throws -> Double? {
    guard let line = box.view.layout.flexWrap == .wrapReverse ? lines.last : lines.first else { return nil }
    let aligned = axis == .horizontal ? items[line.items].first { $0.alignment == .baseline } : nil
    let item = aligned ?? items[box.view.layout.isReversed ? line.items.upperBound - 1 : line.items.lowerBound]
    return try frame(of: item).y + baseline(of: item)
  }

  private mutating func placeAlong(_ line: Line, room: Double) {
    let (gap, isReversed) = (box.view.layout.gap(axis), box.view.layout.isReversed)
    var (spare, autoMargins) = (room - gap * Double(line.items.count - 1), 0)
    for item in items[line.items] {
      spare -= item.main + item.box.margin.total(axis)
      autoMargins += item.box.view.layout.autoMargins.count(axis)
    }
    var autoMargin = 0.0
    if autoMargins > 0, spare > 0 { (autoMargin, spare) = (spare / Double(autoMargins), 0) }

    let spacing = box.view.layout.justifyContent.spacing(spare: spare, count: line.items.count, isReversed: isReversed)
    var offset = box.edges.start(axis) + spacing.before
    for step in 0..<line.items.count {
      let index = isReversed ? line.items.upperBound - 1 - step : line.items.lowerBound + step
      let (margin, auto) = (items[index].box.margin, items[index].box.view.layout.autoMargins)
      offset += auto.hasStart(axis) ? autoMargin : margin.start(axis)
      items[index].mainOffset = offset
      offset += items[index].main + (auto.hasEnd(axis) ? autoMargin : margin.end(axis)) + gap + spacing.between
    }
  }

  private mutating func placeAcross(_ index: Int, in line: Line, at offset: Double) throws {
    var item = items[index]
    let room = line.cross - item.box.margin.total(axis.other)
    if item.alignment == .stretch {
      item.cross = item.sizing[axis.other].bounds.clamp(room)
      if axis == .horizontal { item.heightRule = HeightRule(exactly: item.cross) }
    } else if box.view.layout.wrapsColumns {
      try measureAcross(&item, lineWidth: line.cross)
      item.ascent = try ascent(of: item)
    }
    let spare = room - item.cross
    var shift: Double
    if let alignment = item.alignment {
      shift = alignment == .baseline ? (line.ascent ?? 0) - item.ascent : spare * alignment.share
      if box.view.layout.flexWrap == .wrapReverse, alignment.followsFlow { shift = spare - shift }
    } else {
      let auto = item.box.view.layout.autoMargins
      shift = auto.hasStart(axis.other) ? max(0, spare) / Double(auto.count(axis.other)) : 0
    }
    item.crossOffset = offset + item.box.margin.start(axis.other) + shift
    items[index] = item
  }
}

extension Layout.Alignment {
  /// The share of the spare room that comes before the item.
  var share: Double { self == .flexEnd || self == .end ? 1 : self == .center ? 0.5 : 0 }

  /// Whether `wrap-reverse` sends the item to the other side.
  var followsFlow: Bool { self != .start && self != .end }
}

extension Layout.Distribution {
  /// The room before the leftmost or topmost of `count` things, and the extra room between each two.
  func spacing(spare: Double, count: Int, isReversed: Bool) -> (before: Double, between: Double) {
    let (count, room) = (Double(count), max(0, spare))
    switch self {
    case .spaceBetween where count > 1 && spare > 0: return (0, spare / (count - 1))
    case .flexStart, .stretch, .spaceBetween: return (isReversed ? spare : 0, 0)
    case .flexEnd: return (isReversed ? 0 : spare, 0)
    case .start: return (0, 0)
    case .end: return (spare, 0)
    case .center: return (spare / 2, 0)
    case .spaceAround: return (room / count / 2, room / count)
    case .spaceEvenly: return (room / (count + 1), room / (count + 1))
    }
  }
}
