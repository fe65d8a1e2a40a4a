import RiffleRaster

/// A card's views, laid out in their slots.
struct CardLayout {
  let card: Card
  let size: Size
  let assets: Assets
  private(set) var views: [Part: [PlacedView]] = [:]
  private(set) var warnings: [Diagnostic] = []

  /// Every part that can hold views, in the order that `inspect` lists them.
  static let parts: [Part] = [.face(.front)] + SwipeDirection.allCases.map(Part.overlay) + [.face(.back)]

  init(_ card: Card, size: Size, in scene: Scene, studio: Studio) throws {
    self.card = card
    self.size = size
    assets = studio.makeAssets()
    try card.validate(limits: studio.limits)

    let whole = Rect(size: size)
    let footerHeight = card.footerHeight(on: size)
    let aboveFooter = whole.inset(by: Insets(bottom: footerHeight))
    var slots: [(Part, View?, Rect)] = [
      (.face(.front), card.content, card.hasOpaqueFooter ? aboveFooter : whole),
      (.face(.front), card.footer, whole.inset(by: Insets(top: size.height - footerHeight))),
      (.face(.back), card.back, whole),
    ]
    slots += SwipeDirection.allCases.map { (.overlay($0), card.overlay(forDirection: $0), aboveFooter) }
    let style = ResolvedTextStyle().applying(scene.canvas.textStyle).applying(card.textStyle)
    // The border lies over the faces, and a card that is larger than the canvas loses its edges.
    var seen = whole.inset(by: Insets(card.border?.width ?? 0)).size
    seen = Size(width: min(seen.width, scene.size.width), height: min(seen.height, scene.size.height))
    let bounds = Rect(center: whole.center, size: seen)
    if card.back == nil, card.background.isEmpty, card.face == .back || scene.timeline.contains(where: \.isFlip) {
      let remedy = "give it a `back` or a `background`"
      warnings.append(Diagnostic(.note, "the card has nothing on its back", remedy: remedy, at: card.location))
    }
    for case (let part, let view?, let slot) in slots {
      let placed = try PlacedView(
        view, filling: slot, bounds: bounds, textStyle: style, assets: assets, warnings: &warnings)
      views[part, default: []].append(placed)
    }
  }

  /// The card's outline with its top left at the origin. `scale` is pixels to the point.
  func shape(scale: Double) -> RoundedRect {
    RoundedRect(size.pixels(scale: scale), corners: card.borderRadius, scale: scale)
  }

  func marks(of part: Part, scale: Double) throws -> [Mark] {
    let shape = shape(scale: scale)
    try assets.limits.checkCanvas(width: shape.frame.width, height: shape.frame.height, of: "the card")
    let marks = try marks(of: part, in: shape, scale: scale)
    try PaintingCost(of: marks, in: part == .shadow ? marks.bounds : shape.frame).check(against: assets.limits)
    return marks
  }

  private func marks(of part: Part, in shape: RoundedRect, scale: Double) throws -> [Mark] {
    if part == .shadow { return try DisplayList.shadows(card.shadows, under: shape, scale: scale) }
    let content = try DisplayList.marks(of: views[part] ?? [], scale: scale, visible: shape.frame, assets: assets)
    let border = DisplayList.border(card.border, of: shape, scale: scale, fillingCorners: true)
    guard case .face = part else { return content.keptInside(border) }
    // The corners are cut once, from the finished face, so that no layer shows at the edge of the one above it.
    return DisplayList.background(card.background, of: RoundedRect(shape.frame), scale: scale) + content + border
  }
}

extension Size {
  /// The size in whole pixels, at least one each way.
  func pixels(scale: Double) -> PixelRect {
    let frame = PixelRect(snapping: Rect(size: self).scaled(by: scale))
    return PixelRect(width: max(1, frame.width), height: max(1, frame.height))
  }
}

extension Step {
  fileprivate var isFlip: Bool {
    switch action {
    case .flip: true
    case .together(let steps): steps.contains(where: \.isFlip)
    default: false
    }
  }
}

extension Card {
  fileprivate var hasOpaqueFooter: Bool {
    guard let looks = footer?.appearance else { return false }
    return footerIsOpaque ?? (looks.opacity == 1 && looks.background.contains(where: \.isOpaque))
  }

  fileprivate func validate(limits: Limits) throws {
    var shell = View()
    (shell.appearance.background, shell.appearance.border) = (background, border)
    (shell.appearance.borderRadius, shell.appearance.shadows) = (borderRadius, shadows)
    shell.textStyle = textStyle
    let slots = [content, footer, back].compactMap { $0 } + SwipeDirection.allCases.compactMap(overlay)
    for view in [shell] + slots { try view.validate(limits: limits) }
    func count(_ views: [View]) -> Int { views.reduce(views.count) { $0 + count($1.children) } }
    try limits.check(.views, count(slots), of: "the card")
  }
}
