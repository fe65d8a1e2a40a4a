import RiffleRaster

/// The painted parts of one side of a card, with the card's top left at the origin.
struct Sprite: Sendable {
  /// The card's outline.
  let shape: RoundedRect
  /// With square corners still.
  private var face: Layer
  private let shadow: Layer?

  init(_ layout: CardLayout, face side: Face, scale: Double, workspace: Workspace) throws {
    shape = layout.shape(scale: scale)
    face = try workspace.paint(layout.marks(of: .face(side), scale: scale), as: .face(side), in: shape.frame)
    let shadows = try layout.marks(of: .shadow, scale: scale)
    let frame = shadows.bounds.union(shape.frame)
    try layout.assets.limits.check(.canvasPixels, frame.area / 2, of: "half the area of the card with its shadow")
    shadow = shadows.isEmpty ? nil : try workspace.paint(shadows, as: .shadow, in: frame)
  }

  var byteCount: Int { face.bitmap.byteCount + (shadow?.bitmap.byteCount ?? 0) }

  mutating func add(overlay: Layer, opacity: Double) { face.blend(overlay, opacity: opacity) }

  /// Draws the card as it is, with its top left at `x` and `y`.
  func draw(on layer: inout Layer, x: Int, y: Int) {
    if let shadow = shadow?.moved(x: x, y: y) {
      for part in shadow.frame.subtracting(shape.shadowless.offset(x: x, y: y)) { layer.blend(shadow, in: part) }
    }
    layer.blend(face.moved(x: x, y: y), roundedTo: shape.moved(x: x, y: y))
  }

  /// The face and its shadow as one picture, so that they turn and fade as one.
  func flattened() -> Layer {
    var whole = shadow ?? Layer(frame: shape.frame.expanded(by: 1))
    whole.blend(face, roundedTo: shape)
    return whole
  }
}
