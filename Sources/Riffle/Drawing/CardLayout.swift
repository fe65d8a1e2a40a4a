import RiffleDisplay
import RiffleRaster

/// A card's views, laid out in their slots.
struct CardLayout {
  let card: Card
  private let size: Size
  let loader: ContentLoader
  var views: [Part: [PlacedView]] = [:]
  private(set) var warnings: [Diagnostic] = []

  /// The card itself, within a picture of it that may show its bleed too.
  var trimBox: Rect { card.trimBox(in: size) }

  /// Every part that can hold views, in the order that `inspect` lists them.
  static let parts: [Part] = [.face(.front)] + SwipeDirection.allCases.map(Part.overlay) + [.face(.back)]

  /// `card` has been validated.
  init(_ card: Card, size: Size, in scene: Scene, loader: ContentLoader) throws {
    self.card = card
    self.size = size
    self.loader = loader

    let whole = card.trimBox(in: size)
    let footerHeight = card.footerHeight(on: whole.size)
    let aboveFooter = whole.inset(by: Insets(bottom: footerHeight))
    var slots: [(Part, View?, Rect)] = [
      (.face(.front), card.content, card.hasOpaqueFooter ? aboveFooter : whole),
      (.face(.front), card.footer, whole.inset(by: Insets(top: whole.height - footerHeight))),
      (.face(.back), card.back, whole),
    ]
    slots += SwipeDirection.allCases.map { (.overlay($0), card.overlay(forDirection: $0), aboveFooter) }
    let style = ResolvedTextStyle().applying(scene.canvas.textStyle).applying(card.textStyle)
    // The border lies over the faces, and a card that is larger than the canvas loses its edges.
    var seen = whole.inset(by: card.style.appearance.borderWidths).size
    seen = Size(width: min(seen.width, scene.size.width), height: min(seen.height, scene.size.height))
    let bounds = Rect(center: whole.center, size: seen)
    if card.back == nil, card.background.isEmpty,
      card.face == .back || scene.timeline.contains(where: { $0.action.turnsCards(in: scene.arrangement) })
    {
      let remedy = "give it a `back` or a `background`"
      warnings.append(Diagnostic(.note, "the card has nothing on its back", remedy: remedy, at: card.location))
    }
    if var warning = card.animationOptions.radiansWarning {
      warning.location = card.location
      warnings.append(warning)
    }
    for case (let part, let view?, let slot) in slots {
      let placed = try loader.pictures.namingEveryBadPicture(in: card.slots) {
        try PlacedView(view, filling: slot, bounds: bounds, textStyle: style, loader: loader, warnings: &warnings)
      }
      views[part, default: []].append(placed)
      if card.safe != nil || scene.dpi != nil {
        warnings += placed.printWarnings(safeArea: card.safe.map { whole.inset(by: Insets($0)) }, dpi: scene.dpi)
      }
    }
    warnings += try card.remarksOnPaint(over: scene.canvas, pictures: loader.pictures)
  }

  /// What a face or an overlay draws. A face has square corners still, so that no layer shows at the edge of the one
  /// above it when they are cut, once, from the finished face.
  func displayList(of part: Part) throws -> [DisplayItem] {
    let content = try (views[part] ?? []).flatMap { view in
      let bleed = card.bleed > 0 ? Bleed(card.bleed, around: trimBox, slot: view.frame) : nil
      return try view.displayList(pictures: loader.pictures, bleed: bleed, isPixelated: card.isPixelated)
    }
    let (border, inside) = card.borderWithBleed(size: size)
    guard case .face = part else { return border.isEmpty ? content : [.clip(content, to: inside)] }
    return try card.background(size: size, under: content, pictures: loader.pictures) + content + border
      + card.guides(size: size)
  }

  /// The commands of a face or an overlay, and the pixels that they are painted on. `scale` is pixels to the point.
  func commands(of part: Part, scale: Double) throws -> (commands: [PaintCommand], frame: PixelRect) {
    let frame = try card.checkedShape(size: size, scale: scale, limits: loader.pictures.limits).frame
    let commands = try RasterPass.commands(
      for: displayList(of: part), scale: scale, visible: frame, pictures: loader.pictures,
      at: views[part]?.first?.view.location)
    if case .face = part { return (commands, frame) }
    return (commands, commands.bounds.intersection(frame))
  }
}

extension Card {
  fileprivate var hasOpaqueFooter: Bool {
    guard let looks = footer?.appearance else { return false }
    return footerIsOpaque ?? looks.isOpaque
  }
}
