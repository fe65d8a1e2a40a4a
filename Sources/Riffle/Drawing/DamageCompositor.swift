import RiffleRaster

/// Lays a lone card at rest on a backdrop. If only its face differs from the last time, only that area is laid again.
struct DamageCompositor {
  /// All that the picture depends on besides the face.
  private struct Setting: Equatable {
    var backdrop: Painting.Generation
    var shadow: Painting.Generation?
    var shape: RoundedRect
  }

  private var last: (setting: Setting, face: Painting.Generation, picture: Painting)?

  /// The card's top left goes at `x` and `y`.
  mutating func picture(of sprite: Sprite, x: Int, y: Int, on backdrop: Painting) -> Painting {
    let setting = Setting(
      backdrop: backdrop.generation, shadow: sprite.shadow?.generation, shape: sprite.shape.moved(x: x, y: y))
    var (canvas, area) = (backdrop.layer, backdrop.layer.frame)
    var origin: Painting.Origin?
    if last?.setting == setting, let changed = sprite.face.changes(since: last?.face), let earlier = last?.picture {
      area = changed.offset(x: x, y: y).intersection(area)
      (canvas, origin) = (earlier.layer, (earlier.generation, area))
    }
    // With no other reference to the earlier picture, it is drawn on in place.
    last = nil
    if origin != nil { canvas.copy(area, from: backdrop.layer) }
    sprite.draw(on: &canvas, x: x, y: y, in: area)
    let picture = Painting(canvas, from: origin)
    last = (setting, sprite.face.generation, picture)
    return picture
  }
}
