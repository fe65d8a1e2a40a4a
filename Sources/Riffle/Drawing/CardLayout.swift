import RiffleRaster

/// A card's views, laid out in their slots.
struct CardLayout {
  private let card: Card
  private let size: Size
  let assets: Assets
  private(set) var views: [Part: [PlacedView]] = [:]
  private(set) var warnings: [Diagnostic] = []

  /// Every part that can hold views, in the order that `inspect` lists them.
  static let parts: [Part] = [.face(.front)] + SwipeDirection.allCases.map(Part.overlay) + [.face(.back)]

  /// `card` has been validated.
  init(_ card: Card, size: Size, in scene: Scene, context: RenderContext) throws {
    self.card = card
    self.size = size
    assets = context.makeAssets()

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
      let placed = try assets.namingEveryBadPicture(in: card.slots) {
        try PlacedView(view, filling: slot, bounds: bounds, textStyle: style, assets: assets, warnings: &warnings)
      }
      views[part, default: []].append(placed)
    }
  }

  /// The commands of a face or an overlay, and the pixels that they are painted on. `scale` is pixels to the point.
  func commands(of part: Part, scale: Double) throws -> (commands: [PaintCommand], frame: PixelRect) {
    let shape = try card.checkedShape(size: size, scale: scale, limits: assets.limits)
    var commands = try DisplayList.commands(of: views[part] ?? [], scale: scale, visible: shape.frame, assets: assets)
    var frame = shape.frame
    let border = DisplayList.border(card.border, of: shape, scale: scale, fillingCorners: true)
    if case .face = part {
      // The corners are cut once, from the finished face, so that no layer shows at the edge of the one above it.
      commands = DisplayList.background(card.background, of: RoundedRect(frame), scale: scale) + commands + border
    } else {
      commands = commands.keptInside(border)
      frame = commands.bounds.intersection(frame)
    }
    try PaintingCost(of: commands, in: shape.frame).check(against: assets.limits)
    return (commands, frame)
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
}
