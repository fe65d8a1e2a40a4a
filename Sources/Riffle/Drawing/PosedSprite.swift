import RiffleRaster

/// A card's painted parts, and where they go on the canvas.
struct PosedSprite {
  /// All that the card's pixels on the canvas depend on besides its face.
  struct Setting: Equatable {
    var map: Homography
    var opacity: Double
    var shade: Double
    var shape: RoundedRect
    var shadow: Painting.Generation?
    /// Nil unless the card has a thickness and is turned.
    var edge: Edge?
  }

  /// What shows of a card between its faces.
  struct Edge: Equatable {
    /// The map of the face that is away from the eye.
    var back: Homography
    var color: Color
  }

  let sprite: Sprite
  let setting: Setting
  /// Where the card's top left is, if the card is a plain copy on whole pixels.
  let restingPlace: (x: Int, y: Int)?
  private let flattened: () throws -> Layer

  /// `scale` is the canvas's pixels to the point. `flattened` gives the face and the shadow as one picture.
  init(_ sprite: Sprite, pose: CardPose, scale: Double, flattened: @escaping () throws -> Layer) {
    (self.sprite, self.flattened) = (sprite, flattened)
    let thickness = sprite.thickness > 0 && (pose.turn != nil || pose.isTilted) ? sprite.thickness : 0
    func map(depth: Double) -> Homography {
      pose.map(from: sprite.shape.frame, scale: scale, thickness: thickness, depth: depth)
    }
    let (front, shade) = (map(depth: 0), pose.turn?.shade ?? 0)
    restingPlace = pose.opacity >= 1 && shade == 0 ? front.wholePixelOffset : nil
    setting = Setting(
      map: front, opacity: pose.opacity, shade: shade, shape: sprite.shape, shadow: sprite.shadow?.generation,
      edge: thickness > 0 && restingPlace == nil ? Edge(back: map(depth: 1), color: sprite.edgeColor) : nil)
  }

  /// The pixels of the canvas that `area` of the sprite has a say in. Nil if the card is seen in perspective.
  func reach(of area: PixelRect) -> PixelRect? {
    if let (x, y) = restingPlace { return area.offset(x: x, y: y) }
    guard setting.edge == nil, setting.map.w.x == 0, setting.map.w.y == 0 else { return nil }
    // Scaling down and then sampling each spread a change by a pixel or two.
    let (map, depth) = (setting.map, setting.map.w.z)
    let flat = Homography(x: map.x / depth, y: map.y / depth)
    return PixelRect(covering: flat.bounds(of: area.expanded(by: 2).rect)).expanded(by: 4)
  }

  func mayTouch(_ area: PixelRect) -> Bool {
    reach(of: sprite.shadow?.layer.frame ?? sprite.shape.frame)?.intersection(area).isEmpty != true
  }

  /// A card at rest is drawn only in `area`, and any other on the whole of `canvas`.
  func draw(on canvas: inout Layer, in area: PixelRect) throws {
    if let (x, y) = restingPlace { return sprite.draw(on: &canvas, x: x, y: y, in: area) }
    guard let edge = setting.edge else {
      return canvas.draw(try flattened(), through: setting.map, opacity: setting.opacity, shade: setting.shade)
    }
    guard setting.opacity < 1 else { return draw(with: edge, on: &canvas) }
    var whole = Layer(frame: canvas.frame)
    draw(with: edge, on: &whole)
    canvas.blend(whole, opacity: setting.opacity)
  }

  private func draw(with edge: Edge, on canvas: inout Layer) {
    let (front, center) = (setting.map, sprite.shape.frame.rect.center)
    // Close to a right angle the eye is between the planes of the two faces, and sees neither.
    let sides = [Point(x: 1, y: 0), Point(x: 0, y: 1)].map { front.apply(to: center + $0) - front.apply(to: center) }
    let isFaceSeen = sides[0].x * sides[1].y > sides[0].y * sides[1].x
    if let shadow = sprite.shadow { canvas.draw(shadow.layer, through: front) }
    canvas.fillEdge(of: sprite.shape, front: front, isSeen: isFaceSeen, back: edge.back, color: edge.color)
    guard isFaceSeen else { return }
    let face = Sprite(shape: sprite.shape, face: sprite.face, shadow: nil)
    canvas.draw(face.flattened(), through: front, shade: setting.shade)
  }
}
