import RiffleCore
import RiffleImages
import RiffleViews

/// The background, the border and the other paint of one view or card.
package struct BoxDecoration {
  let appearance: Appearance
  let shape: BoxShape
  /// The shape with as much of a card's bleed as it runs on into.
  let bled: BoxShape
  let padding: Insets
  let isPixelated: Bool
  let widths: Insets

  package init(_ appearance: Appearance, shape: BoxShape, bled: BoxShape, padding: Insets = 0, isPixelated: Bool) {
    (self.appearance, self.shape, self.bled, self.padding) = (appearance, shape, bled, padding)
    (self.isPixelated, widths) = (isPixelated, appearance.borderWidths)
  }

  /// The background, out to `edge`, and the inset shadows. `content` has the letters that it may be cut to.
  package func background(to edge: BoxShape, content: [DisplayItem], pictures: PictureLoader) throws -> [DisplayItem] {
    var items: [DisplayItem] = []
    let placements = appearance.backgroundPlacements
    for (index, fill) in appearance.background.enumerated().reversed() {
      let placement = placements.placement(of: fill, at: index)
      guard let item = try item(for: fill, placement, origin: .paddingBox, edge: edge, pictures: pictures) else {
        continue
      }
      items.append(placement.clip == .text ? .effect([item], .mask(content.letters)) : item)
    }
    for shadow in appearance.shadows.reversed() where shadow.isInset {
      items.append(.insetShadow(shape.inside(widths), shadow, within: widths == 0 ? bled : shape.inside(widths)))
    }
    return items
  }

  package func border(fillsCorners: Bool = false) -> [DisplayItem] {
    guard widths != 0 else { return [] }
    return appearance.unevenBorder.map { [.sides(shape, $0, fillsCorners: fillsCorners)] }
      ?? .border(appearance.border, of: shape, fillsCorners: fillsCorners)
  }

  /// `items`, shown through the view's mask if it has one.
  func masking(_ items: [DisplayItem], pictures: PictureLoader) throws -> [DisplayItem] {
    guard case let fills = appearance.maskImage, !fills.isEmpty else { return items }
    let placements = appearance.maskPlacements
    let layers = try fills.enumerated().reversed().map { index, fill in
      try item(
        for: fill, placements.placement(of: fill, at: index), origin: .borderBox, edge: bled, pictures: pictures
      )
      .map { [$0] } ?? []
    }
    let mask =
      appearance.masksIntersect
      ? layers.dropFirst().reduce(layers[0]) { [.effect($0, .mask($1))] } : layers.flatMap { $0 }
    return [.effect(items, .mask(mask))]
  }

  var outline: [DisplayItem] {
    guard let (line, offset) = appearance.outline else { return [] }
    let reach = offset + line.width
    let radii = shape.corners.radii(in: shape.frame.size)
    func grown(_ side: (Size) -> Double) -> Corners {
      Corners(css: radii.map { .points(Rect(size: $0).isEmpty ? 0 : max(0, side($0) + reach)) })
    }
    let outer = BoxShape(
      shape.frame.inset(by: Insets(-reach)), corners: Corners(widths: grown(\.width), heights: grown(\.height)))
    return [.sides(outer, Sides(line), fillsCorners: false)]
  }

  /// `items`, cut to the view's clip path if it has one.
  func cuttingToClipPath(_ items: [DisplayItem]) -> [DisplayItem] {
    let box = bled.frame
    func radius(_ radius: ClipPath.Radius, whole: Double, sides: [Double]) -> Double {
      if case .length(let length) = radius { return max(0, length.resolved(against: whole) ?? 0) }
      return (radius == .closestSide ? sides.map(abs).min() : sides.map(abs).max()) ?? 0
    }
    func ellipse(at center: Point, _ x: Double, _ y: Double) -> BoxShape {
      BoxShape(Rect(center: center, size: Size(width: 2 * x, height: 2 * y)), corners: Corners(.percent(50)))
    }
    switch appearance.clipPath {
    case nil: return items
    case .polygon(let points, let isEvenOdd):
      return [.effect(items, .polygon(points.map { $0.point(in: box) }, isEvenOdd: isEvenOdd))]
    case .circle(let size, let place):
      let center = place.point(in: box)
      let length = radius(
        size, whole: Point(x: box.width, y: box.height).length / 2.0.squareRoot(),
        sides: [center.x - box.x, box.maxX - center.x, center.y - box.y, box.maxY - center.y])
      return [.clip(items, to: ellipse(at: center, length, length))]
    case .ellipse(let x, let y, let place):
      let center = place.point(in: box)
      let across = radius(x, whole: box.width, sides: [center.x - box.x, box.maxX - center.x])
      let down = radius(y, whole: box.height, sides: [center.y - box.y, box.maxY - center.y])
      return [.clip(items, to: ellipse(at: center, across, down))]
    case .inset(let top, let right, let bottom, let left, let corners):
      let whole = Rect(size: box.size)
      let (near, far) = (
        BoxPosition(x: left, y: top).point(in: whole), BoxPosition(x: right, y: bottom).point(in: whole)
      )
      let radii = corners.radii(in: box.size)
      let fixed = Corners(
        widths: Corners(css: radii.map { .points($0.width) }), heights: Corners(css: radii.map { .points($0.height) }))
      let frame = box.inset(by: Insets(top: near.y, right: far.x, bottom: far.y, left: near.x))
      return [.clip(items, to: BoxShape(frame, corners: fixed))]
    }
  }

  private func item(
    for fill: Fill, _ placement: LayerPlacement, origin: LayerBox, edge: BoxShape, pictures: PictureLoader
  )
    throws -> DisplayItem?
  {
    func box(_ box: LayerBox, of shape: BoxShape) -> BoxShape {
      box == .paddingBox ? shape.inside(widths) : box == .contentBox ? shape.inside(widths, padding: padding) : shape
    }
    let clip = placement.clip == .borderBox || placement.clip == .text ? edge : box(placement.clip, of: bled)
    if fill.isColor { return .fill(clip, fill) }
    // What fills its box is stretched over the bleed. Anything else keeps its place, and repeats into the bleed.
    let origin = placement.origin ?? origin
    let fillsBox = placement.size == .cover || placement.size == .size(width: .percent(100), height: .percent(100))
    if case .image(let source) = fill {
      guard let picture = try pictures.picture(at: source) else { return nil }
      let area = box(origin, of: fillsBox ? bled : shape)
      return .pattern(
        clip, Pattern(content: .picture(picture, isPixelated: isPixelated), area: area, placement: placement))
    }
    let isWhole = fillsBox || placement.size == .auto || placement.size == .contain
    let area = box(origin, of: isWhole ? bled : shape)
    if isWhole, placement.position.point(in: Rect(size: .zero)) == .zero {
      let (inner, shown) = (area.innerFrame, clip.innerFrame)
      if inner == shown { return .fill(clip, fill) }
      let isRestHidden = origin == .paddingBox && appearance.hasOpaqueBorder
      if isRestHidden || (inner.width >= shown.width && inner.height >= shown.height) {
        return .gradient(clip, fill, fittedTo: area)
      }
    }
    return .pattern(clip, Pattern(content: .gradient(fill), area: area, placement: placement))
  }
}

extension Appearance {
  /// Whether nothing shows through the border, on the sides that have one.
  package var hasOpaqueBorder: Bool {
    guard let sides = unevenBorder else { return border.map { $0.width == 0 || $0.color.alpha == 255 } ?? true }
    return sides.all.allSatisfy { $0.usedWidth == 0 || ($0.style == .solid && $0.color?.alpha == 255) }
  }

  /// Whether the background hides all that lies under the view.
  package var isOpaque: Bool {
    let isWhole = opacity == 1 && (values.isEmpty || (maskImage.isEmpty && clipPath == nil && blendMode == .normal))
    return isWhole
      && background.enumerated().contains { index, fill in
        let placement = backgroundPlacements.placement(of: fill, at: index)
        return fill.isOpaque && (fill.isColor ? placement.clip == .borderBox : placement == LayerPlacement())
      }
  }

  /// Loads the pictures of the background and the mask, and gives what the user should hear of them.
  package func remarksOnPictures(_ pictures: PictureLoader) throws -> [Diagnostic] {
    try pictureSources.compactMap { source in
      guard source.isEmpty else { return try pictures.picture(for: Image(source)).remark }
      return Diagnostic(.warning, "a url() is empty, so it draws nothing", remedy: "give its placeholder a default")
    }
  }
}
