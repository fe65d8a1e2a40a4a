import RiffleDisplay
import RiffleRaster

/// A card's views, laid out in their slots.
struct CardLayout {
  private let card: Card
  private let size: Size
  let loader: ContentLoader
  private(set) var views: [Part: [PlacedView]] = [:]
  private(set) var warnings: [Diagnostic] = []

  /// Every part that can hold views, in the order that `inspect` lists them.
  static let parts: [Part] = [.face(.front)] + SwipeDirection.allCases.map(Part.overlay) + [.face(.back)]

  /// `card` has been validated.
  init(_ card: Card, size: Size, in scene: Scene, context: RenderContext) throws {
    self.card = card
    self.size = size
    loader = context.makeContentLoader()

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
    if card.back == nil, card.background.isEmpty,
      card.face == .back || scene.timeline.contains(where: \.action.turnsCards)
    {
      let remedy = "give it a `back` or a `background`"
      warnings.append(Diagnostic(.note, "the card has nothing on its back", remedy: remedy, at: card.location))
    }
    for case (let part, let view?, let slot) in slots {
      let placed = try loader.pictures.namingEveryBadPicture(in: card.slots) {
        try PlacedView(view, filling: slot, bounds: bounds, textStyle: style, loader: loader, warnings: &warnings)
      }
      views[part, default: []].append(placed)
    }
  }

  /// What a face or an overlay draws. A face has square corners still, so that no layer shows at the edge of the one
  /// above it when they are cut, once, from the finished face.
  func displayList(of part: Part) throws -> [DisplayItem] {
    let outline = card.box(size: size)
    let content = try (views[part] ?? []).flatMap { try $0.displayList(pictures: loader.pictures) }
    let border: [DisplayItem] = .border(card.border, of: outline, fillsCorners: true)
    guard case .face = part else { return border.isEmpty ? content : [.clip(content, to: outline.inside(card.border))] }
    return .background(card.background, of: BoxShape(outline.frame)) + content + border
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
    return footerIsOpaque ?? (looks.opacity == 1 && looks.background.contains(where: \.isOpaque))
  }
}
