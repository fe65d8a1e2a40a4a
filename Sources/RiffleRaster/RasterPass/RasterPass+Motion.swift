import RiffleCore
import RiffleDisplay

extension RasterPass.Plane {
  /// The plane that a moving view is painted on, and the map from there. Nil if the view is flattened to nothing.
  ///
  /// The plane stays the same from frame to frame as far as it can, so that the view's picture can be kept. The map is
  /// not rounded, so that slow motion is smooth.
  func following(_ group: DisplayItem.Group) -> (plane: Self, map: Homography)? {
    let transform = group.map
    guard transform.inverse != nil else { return nil }
    let stretch = transform.stretch
    let factors: [Double] = [0.015625, 0.0625, 0.25, 1, 2, 4, 8, 16, 32]
    var factor = factors.first { $0 >= stretch - 1e-9 } ?? 64
    var own = self
    // As for a view at rest, painting a slanted one at twice its size keeps it sharp.
    if transform.x.y != 0 || transform.y.x != 0, !isOversampled, visible.area <= 8_000_000, factor < 1.5 * stretch {
      (factor, own.isOversampled) = (2 * factor, true)
    }
    own.scale = scale * factor
    let map = Homography.scale(1 / own.scale).then(transform).then(.scale(scale))
    guard let needed = map.visibleSource(of: visible)?.intersection(.unbounded) else {
      return nil
    }
    // Pictures are cut to what is visible, and would differ in each frame while the view crosses an edge.
    let whole = group.frame.scaled(by: own.scale)
    own.visible = whole.width * whole.height <= 8_000_000 ? needed.union(PixelRect(covering: whole)) : needed
    return (own, map)
  }
}
