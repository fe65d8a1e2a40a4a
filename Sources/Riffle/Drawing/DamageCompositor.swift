import RiffleRaster

/// Lays cards on a backdrop. While no card moves, it lays them again only where a face or the backdrop has changed.
struct DamageCompositor {
  private var last: (settings: [PosedSprite.Setting], faces: [Painting.Generation], backdrop: Painting.Generation)?
  private var picture: Painting?

  /// `cards` has the lowest first.
  mutating func picture(of cards: [PosedSprite], on backdrop: Painting) throws -> Painting {
    if backdrop.isBlank, cards.count == 1, cards[0].isOnlyItsFace(filling: backdrop.layer.frame) {
      (last, picture) = (nil, nil)
      return cards[0].sprite.face
    }
    let settings = cards.map(\.setting)
    let damage = last?.settings == settings ? damage(of: cards, on: backdrop) : nil
    let origin = damage.flatMap { area in picture.map { (generation: $0.generation, changed: area) } }
    // With no other reference to the earlier picture, it is drawn on in place.
    var canvas = picture.take().flatMap { origin == nil ? nil : $0.layer } ?? backdrop.layer
    let area = origin?.changed ?? canvas.frame
    if origin == nil || cards.allSatisfy({ $0.restingPlace != nil }) {
      if origin != nil {
        for part in area.subtracting(cards.first?.opaqueArea ?? .empty) { canvas.copy(part, from: backdrop.layer) }
      }
      for card in cards { try card.draw(on: &canvas, in: area) }
    } else if !area.isEmpty {
      var patch = Layer(backdrop.layer.bitmap.cropped(to: area), x: area.x, y: area.y)
      for card in cards where card.mayTouch(area) { try card.draw(on: &patch, in: area) }
      canvas.bitmap.paste(patch.bitmap, x: area.x, y: area.y)
    }
    let made = Painting(canvas, from: origin)
    (last, picture) = ((settings, cards.map(\.sprite.face.generation), backdrop.generation), made)
    return made
  }

  /// An area outside which the picture is as it was. Nil if that is not known.
  private func damage(of cards: [PosedSprite], on backdrop: Painting) -> PixelRect? {
    guard let last, var area = backdrop.changes(since: last.backdrop) else { return nil }
    for (card, face) in zip(cards, last.faces) {
      guard let changed = card.sprite.face.changes(since: face) else { return nil }
      if changed.isEmpty { continue }
      guard let reach = card.reach(of: changed) else { return nil }
      area = area.union(reach)
    }
    // Cairo draws a card's edge, and may round differently on a part of the canvas.
    guard cards.allSatisfy({ $0.setting.edge == nil }) else { return nil }
    let frame = backdrop.layer.frame
    area = area.intersection(frame)
    // A warp steps along each row from where it starts, so only whole rows come out exactly as they do in a full frame.
    if !area.isEmpty, cards.contains(where: { $0.restingPlace == nil && $0.mayTouch(area) }) {
      (area.x, area.width) = (0, frame.width)
    }
    return area
  }
}

extension PosedSprite {
  /// Pixels of the canvas that it surely hides.
  fileprivate var opaqueArea: PixelRect {
    guard let (x, y) = restingPlace, sprite.face.isOpaque else { return .empty }
    return sprite.shape.betweenCorners.intersection(sprite.face.layer.frame).offset(x: x, y: y)
  }

  /// Whether it is at rest over exactly `frame`, with square corners and no shadow.
  fileprivate func isOnlyItsFace(filling frame: PixelRect) -> Bool {
    restingPlace?.x == 0 && restingPlace?.y == 0 && sprite.shadow == nil && sprite.face.layer.frame == frame
      && sprite.shape == RoundedRect(frame)
  }
}
