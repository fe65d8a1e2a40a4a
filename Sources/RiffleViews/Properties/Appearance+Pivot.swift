import RiffleCore

extension Appearance {
  /// The point that a view at `frame` turns and grows about.
  package func pivot(in frame: Rect) -> Point { values[.transformOrigin].point(in: frame) }
}
