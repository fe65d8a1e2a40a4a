import RiffleDisplay
import RiffleRaster

/// A scene's canvas and cards, each laid out and painted when first needed and then kept. Threads share the work.
final class SceneLayers: Sendable {
  private struct Key: Hashable {
    var source: Int
    var size: Size
    var part: Part?
    var scale = 1.0
  }

  private struct Findings {
    /// By card, so that their order does not depend on which thread came first. The canvas is -1.
    var warnings: [Int: [Diagnostic]] = [:]
    var fonts: [String: String] = [:]
  }

  private let scene: Scene
  private let context: RenderContext
  private let frame: PixelRect
  private let scale: Double
  private let canvasLayout: Monitor<(view: PlacedView, loader: ContentLoader)>
  private let backdrops = SharedCache<Part, Painting>(budget: 1)
  private let cards = SharedCache<Int, Card>(budget: 256)
  private let layouts = SharedCache<Key, Monitor<CardLayout>>(budget: 256)
  /// Kept for far more cards than their views are, since every frame needs them.
  private let outlines = SharedCache<Key, (shape: RoundedRect, hasShadow: Bool)>(budget: 65_536)
  /// Bad input is kept too, so that no other thread spends the time to find it again.
  private let parts: SharedCache<Key, Result<Painting, RiffleError>>
  private let flattenedSprites: SharedCache<Key, Layer>
  private let findings = Monitor(Findings())

  /// `frame` is the canvas at `scale` pixels to the point.
  init(_ scene: Scene, frame: PixelRect, scale: Double, context: RenderContext) throws {
    (self.frame, self.scale, self.context) = (frame, scale, context)
    // Every card of a grid is needed for every frame, so there must be room for a canvas full of them.
    parts = SharedCache(budget: (16 << 20) + 24 * frame.area)
    flattenedSprites = SharedCache(budget: (16 << 20) + 16 * frame.area)
    try scene.canvas.validate(limits: context.limits)
    try [scene.canvas].checkTotalText(limits: context.limits)
    var scene = scene
    scene.canvas = try scene.computedCanvas()
    self.scene = scene
    var warnings: [Diagnostic] = []
    let (whole, loader) = (Rect(size: scene.size), context.makeContentLoader())
    let view = try loader.pictures.namingEveryBadPicture(in: [scene.canvas]) {
      try PlacedView(
        scene.canvas, filling: whole, bounds: whole, textStyle: ResolvedTextStyle(), loader: loader, warnings: &warnings
      )
    }
    canvasLayout = Monitor((view, loader))
    record(warnings, of: -1, row: scene.row, loader: loader)
  }

  /// Those of the canvas and of every card that has been laid out so far. Copies of a card say the same, so each counts once.
  var warnings: [Diagnostic] { findings.value.warnings.sorted { $0.key < $1.key }.flatMap(\.value).withoutRepeats }
  /// The file of each font that has been used so far, and its family.
  var fonts: [String: String] { findings.value.fonts }
  var canvas: PlacedView { canvasLayout.value.view }

  func canvasCommands() throws -> [PaintCommand] {
    try canvasLayout.update { canvas in
      let (view, pictures) = (canvas.view, canvas.loader.pictures)
      return try RasterPass.commands(
        for: view.displayList(pictures: pictures), scale: scale, visible: frame, pictures: pictures,
        at: view.view.location)
    }
  }

  func backdrop(cache: ThreadCache) throws -> Painting {
    try backdrops.value(for: .canvas) { try cache.paint(canvasCommands(), as: .canvas, in: frame) }
  }

  /// Calls `body` with a card's layout, which one thread has at a time.
  func withLayout<Result>(of source: Int, size: Size, _ body: (CardLayout) throws -> Result) throws -> Result {
    try withCard(source) { card in
      let layout = try layouts.value(for: Key(source: source, size: size)) {
        let layout = try CardLayout(card, size: size, in: scene, context: context)
        record(layout.warnings, of: source, row: card.row ?? scene.row, loader: layout.loader)
        return Monitor(layout)
      }
      return try layout.update { try body($0) }
    }
  }

  /// The commands of one part of a card, and the pixels that they are painted on. A shadow waits for no layout.
  func commands(of part: Part, source: Int, size: Size, scale: Double) throws -> (
    commands: [PaintCommand], frame: PixelRect
  ) {
    guard part == .shadow else {
      return try withLayout(of: source, size: size) { try $0.commands(of: part, scale: scale) }
    }
    return try withCard(source) {
      try $0.shadowCommands(size: size, scale: scale, pictures: context.makePictureLoader())
    }
  }

  func painting(of part: Part, for pose: CardPose, scale: Double, cache: ThreadCache) throws -> Painting {
    let key = Key(source: pose.source, size: pose.size, part: part, scale: scale)
    func cost(of part: Result<Painting, RiffleError>) -> Int { (try? part.get().layer.bitmap.cacheCost) ?? 512 }
    return try parts.value(for: key, cost: cost) {
      do {
        let (commands, frame) = try commands(of: part, source: pose.source, size: pose.size, scale: scale)
        return .success(try withCard(pose.source) { _ in try cache.paint(commands, as: part, in: frame) })
      } catch let error as RiffleError where error.kind == .input {
        return .failure(error)
      }
    }.get()
  }

  func shadow(for pose: CardPose, scale: Double, cache: ThreadCache) throws -> Painting? {
    guard try outline(of: pose, scale: scale).hasShadow else { return nil }
    return try painting(of: .shadow, for: pose, scale: scale, cache: cache)
  }

  func sprite(for pose: CardPose, scale: Double, cache: ThreadCache) throws -> Sprite {
    try Sprite(
      shape: outline(of: pose, scale: scale).shape,
      face: painting(of: .face(pose.face), for: pose, scale: scale, cache: cache),
      shadow: shadow(for: pose, scale: scale, cache: cache))
  }

  /// `sprite` is that of `pose` at `scale`, with no overlay on it.
  func flattened(_ sprite: Sprite, for pose: CardPose, scale: Double) throws -> Layer {
    let key = Key(source: pose.source, size: pose.size, part: .face(pose.face), scale: scale)
    return try flattenedSprites.value(for: key, cost: \.bitmap.cacheCost, make: sprite.flattened)
  }

  private func outline(of pose: CardPose, scale: Double) throws -> (shape: RoundedRect, hasShadow: Bool) {
    try outlines.value(for: Key(source: pose.source, size: pose.size, scale: scale)) {
      try withCard(pose.source) { ($0.shape(size: pose.size, scale: scale), !$0.shadows.isEmpty) }
    }
  }

  /// Calls `body` with a card that has been validated and computed, and places any error at the card and its row.
  func withCard<Result>(_ source: Int, _ body: (Card) throws -> Result) throws -> Result {
    let card = try cards.value(for: source) {
      let card = try scene.card(source: source)
      try card.placingErrors { try card.validate(limits: context.limits) }
      return try card.placingErrors { try scene.computed(card) }
    }
    return try card.placingErrors { try body(card) }
  }

  private func record(_ warnings: [Diagnostic], of source: Int, row: Int?, loader: ContentLoader) {
    findings.update {
      if !warnings.isEmpty { $0.warnings[source] = RiffleError(.input, warnings).placed(row: row).diagnostics }
      for font in loader.text.fontsUsed { $0.fonts[font.file] = font.family }
    }
  }
}
