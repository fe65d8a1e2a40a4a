import RiffleCore

/// Sizes and places a view with `position: absolute` in its parent's padding box.
struct AbsolutePlacement {
  /// The stretch of one axis that the view's margin box is placed in, measured from the padding box's edge.
  private struct Slot {
    var start: Double
    var length: Double
    /// The share of the spare room that comes before the view.
    var share: Double
    /// Whether the view has an offset from both edges.
    var isPinned = false
  }

  private let box: LayoutBox
  private let parent: LayoutBox
  private let border: Insets
  private let container: Size

  init(_ box: LayoutBox, in parent: LayoutBox, size: Size) {
    self.box = box
    self.parent = parent
    border = parent.view.appearance.borderWidths
    container = Rect(size: size).inset(by: border).size
    box.resolveSpacing(against: container.width)
  }

  func resolve() throws -> (frame: Rect, height: HeightRule) {
    let (across, down) = (slot(.horizontal), slot(.vertical))
    let room = Size(width: across.length - box.margin.horizontal, height: down.length - box.margin.vertical)
    let alignSelf = box.view.layout.alignSelf
    var sizing = try box.sizing(width: container.width, height: container.height)
    if box.view.layout.width == .fitContent {
      let free = Sizing(width: AxisSizing(), height: sizing.height)
      sizing.width.preferred = try box.usedWidth(free, room: room.width)
    }
    let mayStretchDown = down.isPinned && box.view.layout.height?.isFromContent != true

    // Offsets from both edges stretch a box, but not a picture. With an aspect ratio only one axis may stretch.
    let isPicture = box.naturalWidth != nil
    if mayStretchDown, alignSelf == .stretch { sizing.height.preferred = sizing.height.preferred ?? room.height }
    if across.isPinned, !isPicture, sizing.width.preferred == nil, box.ratio == nil || sizing.height.preferred == nil {
      let bounds = box.ratio?.bounds(along: .horizontal, from: sizing.height.bounds) ?? Bounds()
      sizing.width.preferred = bounds.clamp(room.width)
    }
    let ownHeight = sizing.height
    if mayStretchDown, alignSelf == nil, !isPicture { sizing.height.preferred = ownHeight.preferred ?? room.height }

    let width = try box.usedWidth(sizing, room: room.width)
    let height = try box.usedHeight(box.ratio == nil ? sizing.height : ownHeight, width: width)
    let frame = Rect(
      x: offset(of: width, in: across, .horizontal), y: offset(of: height.length, in: down, .vertical),
      width: width, height: height.length)
    return (frame, height.rule)
  }

  private func extent(_ axis: Axis) -> Double { axis == .horizontal ? container.width : container.height }

  private func slot(_ axis: Axis) -> Slot {
    let extent = extent(axis)
    switch box.view.layout.offsets(axis, against: extent) {
    case (let start?, let end?):
      let share = axis == .vertical ? box.view.layout.alignSelf?.share ?? 0 : 0
      return Slot(start: start, length: max(0, extent - start - end), share: share, isPinned: true)
    case (let start?, nil): return Slot(start: start, length: extent - start, share: 0)
    case (nil, let end?): return Slot(start: 0, length: extent - end, share: 1)
    case (nil, nil):
      // With no offsets it goes where it would as the only child, and may spread from there to the padding box's edges.
      let (share, padding) = (staticShare(axis), parent.view.layout.padding)
      let anchor = padding.start(axis) + max(0, extent - padding.total(axis)) * share
      let length = share == 0 ? extent - anchor : share == 1 ? anchor : 2 * min(anchor, extent - anchor)
      return Slot(start: anchor - length * share, length: length, share: share)
    }
  }

  private func staticShare(_ axis: Axis) -> Double {
    let flow = parent.view.layout
    if axis == flow.mainAxis {
      return flow.justifyContent.spacing(spare: 1, count: 1, isReversed: flow.isReversed).before
    }
    let alignment = box.view.layout.alignSelf ?? flow.alignItems
    let isFlipped = flow.flexWrap == .wrapReverse && alignment.followsFlow && alignment != .baseline
    return isFlipped ? 1 - alignment.share : alignment.share
  }

  /// From the parent's border edge to the view's.
  private func offset(of length: Double, in slot: Slot, _ axis: Axis) -> Double {
    let (outer, auto) = (length + box.margin.total(axis), box.view.layout.autoMargins)
    let spare = slot.length - outer
    var start = slot.start + spare * slot.share
    if slot.isPinned, auto.count(axis) == 2 {
      start = slot.start + (axis == .horizontal ? max(0, spare) : spare) / 2
    } else if slot.isPinned, auto.count(axis) == 1 {
      start = slot.start + (auto.hasStart(axis) ? spare : 0)
    } else if slot.isPinned, spare < 0, axis == .vertical, box.view.layout.alignSelf != nil {
      // An aligned view that overflows its offsets is kept inside the parent as far as it can be.
      start = max(min(slot.start, 0), min(start, max(slot.start + slot.length, extent(axis)) - outer))
    }
    return border.start(axis) + start + box.margin.start(axis)
  }
}
