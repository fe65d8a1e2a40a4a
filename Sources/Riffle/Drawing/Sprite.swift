import RiffleRaster

/// The painted parts of one side of a card, from which each frame's picture of it is put together.
struct Sprite: Sendable {
  /// The card's outline, with its top left at the origin.
  let shape: RoundedRect
  private let face: Layer
  private let shadow: Layer?
  private let border: [Mark]
  /// The side with no overlay showing, which is how most frames need it.
  private(set) var plain: Layer

  init(_ layout: CardLayout, face side: Face, scale: Double, workspace: Workspace) throws {
    shape = layout.shape(scale: scale)
    face = try workspace.paint(layout.marks(of: .face(side), scale: scale), as: .face(side), in: shape.frame)
    border = DisplayList.border(layout.card.border, of: shape, scale: scale, fillingCorners: true)
    let shadows = try layout.marks(of: .shadow, scale: scale)
    let frame = shadows.bounds.union(shape.frame)
    try layout.assets.limits.check(.canvasPixels, frame.area / 2, of: "half the area of the card with its shadow")
    shadow = shadows.isEmpty ? nil : try workspace.paint(shadows, as: .shadow, in: frame)
    plain = face
    plain = try assembled(with: [], painter: workspace.painter)
  }

  var byteCount: Int { face.bitmap.byteCount + plain.bitmap.byteCount + (shadow?.bitmap.byteCount ?? 0) }

  /// The face, its overlays, its border and its shadow as one picture, so that they turn and fade as one.
  func assembled(with overlays: [(layer: Layer, opacity: Double)], painter: Painter) throws -> Layer {
    var card = face
    for overlay in overlays { card.blend(overlay.layer, opacity: overlay.opacity) }
    try painter.paint(border, on: &card)
    card.roundCorners(to: shape)
    guard var whole = shadow else { return card }
    whole.blend(card)
    return whole
  }
}
