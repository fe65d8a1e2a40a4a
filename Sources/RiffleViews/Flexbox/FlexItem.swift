import RiffleCore

/// A child in its parent's flow. Lengths are of the border box, along the parent's main and cross axes.
struct FlexItem {
  let box: LayoutBox
  var sizing: Sizing
  /// The alignment that has an effect: `stretch` only if it does stretch, and nil if auto margins place it.
  let alignment: Layout.Alignment?
  /// The length that growing and shrinking start from.
  var base = 0.0
  var baseIsFromContent = false
  var main = 0.0
  var cross = 0.0
  /// From the margin edge where its line starts to its baseline, if it is aligned by that.
  var ascent = 0.0
  /// From the parent's left or top border edge.
  var mainOffset = 0.0
  var crossOffset = 0.0
  var heightRule = HeightRule.unconstrained
  /// Whether growing and shrinking are over for it.
  var isFrozen = false

  /// `width` and `height` are those of the parent's content box, where they are definite.
  init(_ box: LayoutBox, in parent: LayoutBox, width: Double?, height: Double?) throws {
    box.resolveSpacing(against: width)
    let crossAxis = parent.view.layout.mainAxis.other
    let asked = box.view.layout.alignSelf ?? parent.view.layout.alignItems
    self.box = box
    sizing = try box.sizing(width: width, height: height)
    if box.view.layout.autoMargins.count(crossAxis) > 0 {
      alignment = nil
    } else {
      let isSized =
        box.view.layout.length(crossAxis) != nil || (box.naturalWidth != nil && box.view.layout.sizesAsSatori)
      alignment = asked == .stretch && isSized ? .flexStart : asked
    }
    if alignment == .stretch, !parent.view.layout.wraps, let room = crossAxis == .horizontal ? width : height {
      sizing[crossAxis].preferred = room - box.margin.total(crossAxis)
      if crossAxis == .vertical { try box.update(&sizing.width, parentWidth: width, for: sizing.height) }
    }
  }

  /// What it adds to a row that is sized by its content: `width`, unless it cannot flex from its basis to that.
  func widthInRow(wanting width: Double) -> Double {
    guard let basis = box.points(box.view.layout.flexBasis, .horizontal, against: nil) else { return width }
    let factor = max(basis, box.edges.horizontal) < width ? box.view.layout.flexGrow : box.view.layout.flexShrink
    return factor == 0 ? sizing.width.bounds.clamp(basis) : width
  }

  /// Finds the flex base size, and starts the item at that length, within its bounds.
  mutating func findBase(along axis: Axis, width: Double?, height: Double?) throws {
    let basis = box.view.layout.flexBasis ?? box.view.layout.length(axis)
    if let length = box.points(basis, axis, against: axis == .horizontal ? width : height) {
      base = max(length, box.edges.total(axis))
    } else if axis == .horizontal, let basis, basis.isFromContent,
      let length = try box.contentWidth(basis, parentWidth: width, height: sizing.height)
    {
      base = length
    } else if axis == .horizontal {
      baseIsFromContent = true
      base = try box.contentWidth(.widest, height: sizing.height)
      if let width, box.naturalWidth == nil, box.view.layout.sizesAsSatori {
        base = min(base, max(box.edges.horizontal, width - box.margin.horizontal))
      }
    } else {
      baseIsFromContent = true
      // While it is measured, its height is not known, and nor is what a percentage of its parent's would be.
      var trial = Sizing(width: sizing.width, height: try box.sizing(width: width, height: nil).height)
      let ownHeight = trial.height
      trial.height.preferred = nil
      if box.naturalWidth != nil { trial.height = AxisSizing() }
      let room = (width ?? .infinity) - box.margin.horizontal
      base = try box.contentHeight(width: box.usedWidth(trial, room: room), height: ownHeight)
    }
    main = sizing[axis].bounds.clamp(base)
  }
}

extension [FlexItem] {
  /// Grows or shrinks the items of one line so that their border boxes take up `room` between them.
  mutating func flex(_ line: Range<Int>, along axis: Axis, into room: Double) {
    let wanted = line.reduce(0) { $0 + self[$1].main }
    let grows = wanted < room
    func factor(_ item: FlexItem) -> Double { grows ? item.box.view.layout.flexGrow : item.box.view.layout.flexShrink }
    func weight(_ item: FlexItem) -> Double { factor(item) * (grows ? 1 : item.base - item.box.edges.total(axis)) }

    for index in line {
      let item = self[index]
      self[index].isFrozen = factor(item) == 0 || (grows ? item.base > item.main : item.base < item.main)
    }
    var firstSpare: Double?
    // Each round freezes at least one item.
    while line.contains(where: { !self[$0].isFrozen }) {
      var (spare, factors, weights) = (room, 0.0, 0.0)
      for item in self[line] {
        spare -= item.isFrozen ? item.main : item.base
        factors += item.isFrozen ? 0 : factor(item)
        weights += item.isFrozen ? 0 : weight(item)
      }
      // Factors that add up to less than 1 take only that share of the room.
      let share = (firstSpare ?? spare) * factors
      firstSpare = firstSpare ?? spare
      if factors < 1, abs(share) < abs(spare) { spare = share }
      func target(_ item: FlexItem) -> Double {
        item.base + (weights > 0 && (spare > 0) == grows ? spare * (weight(item) / weights) : 0)
      }

      var excess = 0.0
      for index in line where !self[index].isFrozen {
        let target = target(self[index])
        self[index].main = self[index].sizing[axis].bounds.clamp(target)
        excess += self[index].main - target
      }
      guard abs(excess) > Length.noise else { return }
      for index in line where !self[index].isFrozen {
        let (main, target) = (self[index].main, target(self[index]))
        self[index].isFrozen = excess > 0 ? main > target : main < target
      }
    }
  }
}
