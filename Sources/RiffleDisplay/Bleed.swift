import RiffleCore

/// How far the views that fill one of a card's slots run on past the card's edge.
package struct Bleed {
  private let slot: Rect
  private let extended: Rect

  /// `slot` runs on by `width` on each side where it meets the edge of `card`.
  package init(_ width: Double, around card: Rect, slot: Rect) {
    func beyond(_ edge: Double, _ cardEdge: Double) -> Double { abs(edge - cardEdge) < 1e-6 ? -width : 0 }
    self.slot = slot
    extended = slot.inset(
      by: Insets(
        top: beyond(slot.y, card.y), right: beyond(slot.maxX, card.maxX), bottom: beyond(slot.maxY, card.maxY),
        left: beyond(slot.x, card.x)))
  }

  /// The frame with the bleed if it fills the slot, and otherwise as it is.
  func extending(_ frame: Rect) -> Rect {
    let gaps = [frame.x - slot.x, frame.y - slot.y, frame.maxX - slot.maxX, frame.maxY - slot.maxY]
    return gaps.allSatisfy { abs($0) < 1e-6 } ? extended : frame
  }
}
