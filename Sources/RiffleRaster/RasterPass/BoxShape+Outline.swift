import RiffleCore
import RiffleDisplay

extension BoxShape {
  /// The shape in points: its frame and, for each corner clockwise, where its arc starts, the corner and the arc's end.
  ///
  /// Snapping to a very fine grid keeps the rules for insets and overlapping corners in one place.
  package var outline: (frame: Rect, arcs: [(start: Point, corner: Point, end: Point)]) {
    let (shape, step) = (snapped(scale: 256), 1 / 256.0)
    return (shape.frame.rect.scaled(by: step), shape.arcs.map { ($0.start * step, $0.corner * step, $0.end * step) })
  }
}
