import RiffleRaster

/// The painted parts of one side of a card, with the card's top left at the origin.
struct Sprite: Sendable {
  /// The card's outline.
  let shape: RoundedRect
  /// With square corners still.
  var face: Painting
  let shadow: Painting?
  /// In points.
  var thickness = 0.0
  var edgeColor = Color.transparent

  mutating func add(overlay: Layer, opacity: Double) {
    var layer = face.layer
    layer.blend(overlay, opacity: opacity)
    face = Painting(layer)
  }

  /// Draws the card as it is, with its top left at `x` and `y`, as far as it lies in `area`.
  func draw(on layer: inout Layer, x: Int, y: Int, in area: PixelRect) {
    if let shadow = shadow?.layer.moved(x: x, y: y) {
      for part in area.subtracting(shape.shadowless.offset(x: x, y: y)) { layer.blend(shadow, in: part) }
    }
    layer.blend(face.layer.moved(x: x, y: y), roundedTo: shape.moved(x: x, y: y), in: area)
  }

  /// The face and its shadow as one picture, so that they turn and fade as one.
  func flattened() -> Layer {
    var whole = shadow?.layer ?? Layer(frame: shape.frame.expanded(by: 1))
    whole.blend(face.layer, roundedTo: shape)
    return whole
  }
}
