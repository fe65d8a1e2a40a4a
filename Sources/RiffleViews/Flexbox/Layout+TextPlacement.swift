import RiffleCore

extension Layout {
  /// The part of a text view's box that its lines take. As in CSS, they are the box's only flex item.
  package func place(_ lines: Size, in box: Rect) -> Rect {
    let isReversed = flexDirection == .rowReverse || flexDirection == .columnReverse
    let along: Double =
      switch justifyContent {
      case .center, .spaceAround, .spaceEvenly: 0.5
      case .start: 0
      case .end: 1
      case .flexEnd: isReversed ? 0 : 1
      case .flexStart, .spaceBetween, .stretch: isReversed ? 1 : 0
      }
    let across: Double? = alignItems == .stretch ? nil : alignItems.share
    let isRow = flexDirection == .row || flexDirection == .rowReverse
    var placed = box
    if let share = isRow ? along : across, lines.width < box.width {
      (placed.x, placed.width) = (box.x + (box.width - lines.width) * share, lines.width)
    }
    if let share = isRow ? across : along, lines.height < box.height {
      (placed.y, placed.height) = (box.y + (box.height - lines.height) * share, lines.height)
    }
    return placed
  }
}
