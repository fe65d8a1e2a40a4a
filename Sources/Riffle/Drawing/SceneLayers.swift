import RiffleDisplay
import RiffleRaster

/// A scene's canvas and cards, each laid out and painted when first needed and then kept. Threads share the work.
///
/// Its views are at rest, and its variables have the values that the timeline leaves them with.
final class SceneLayers: Sendable {
  private struct Key: Hashable {
    var source: Int
    var size: Size
    var part: Part?
    var scale = 1.0
  }

  private struct Findings {
    /// By card, so that their order does not depend on which thread came first.
    var warnings: [Int: [Diagnostic]] = [:]
    /// For other values of the variables: one for each place, since a counter may say the same of many numbers.
    var extras: [Int: [Diagnostic]] = [:]
    var fonts: [String: String] = [:]
  }

  private struct Outline {
    var shape: RoundedRect
    var hasShadow: Bool
    var thickness: Double
    var edgeColor: Color
  }

  /// Stands for the canvas where cards go by their `source`.
  static let canvasSource = -1

  let scene: Scene
  let variables: [String: VariableValue]
  let frame: PixelRect
  let scale: Double
  private let context: RenderContext
  private let canvas: Monitor<CanvasContent>
  private let backdrops = SharedCache<Part, Painting>(budget: 1)
  private let cards = SharedCache<Int, Card>(budget: 256)
  private let layouts = SharedCache<Key, Monitor<CardLayout>>(budget: 256)
  /// Kept for far more cards than their views are, since every frame needs them.
  private let outlines = SharedCache<Key, Outline>(budget: 65_536)
  /// Bad input is kept too, so that no other thread spends the time to find it again.
  private let parts: SharedCache<Key, Result<Painting, RiffleError>>
  private let flattenedSprites: SharedCache<Key, Layer>
  private let findings = Monitor(Findings())

  /// `frame` is the canvas at `scale` pixels to the point.
  init(_ scene: Scene, variables: [String: VariableValue], frame: PixelRect, scale: Double, context: RenderContext)
    throws
  {
    (self.variables, self.frame, self.scale, self.context) = (variables, frame, scale, context)
    // Every card of a grid is needed for every frame, so there must be room for a canvas full of them.
    parts = SharedCache(budget: (16 << 20) + 24 * frame.area)
    flattenedSprites = SharedCache(budget: (16 << 20) + 16 * frame.area)
    self.scene = try scene.with(variables).withComputedCanvas(limits: context.limits)
    let content = try CanvasContent(self.scene.canvas, size: scene.size, loader: context.makeContentLoader())
    canvas = Monitor(content)
    record(content.warnings, of: Self.canvasSource, row: nil)
    recordFonts(of: content.loader)
  }

  /// Those of the canvas and of every card that has been laid out so far. Copies of a card say the same, so each counts once.
  var warnings: [Diagnostic] {
    let found = findings.value
    return [found.warnings, found.extras].flatMap { $0.sorted { $0.key < $1.key }.flatMap(\.value) }.withoutRepeats
  }

  /// The file of each font that has been used so far, and its family.
  var fonts: [String: String] { findings.value.fonts }

  /// Calls `body` with the canvas's layout, which one thread has at a time.
  func withCanvas<Result>(_ body: (CanvasContent) throws -> Result) rethrows -> Result {
    try canvas.update { try body($0) }
  }

  func canvasCommands() throws -> [PaintCommand] { try withCanvas { try $0.commands(in: frame, scale: scale) } }

  func backdrop(cache: ThreadCache) throws -> Painting {
    try backdrops.value(for: .canvas) { try cache.paint(canvasCommands(), as: .canvas, in: frame) }
  }

  /// Calls `body` with a card's layout, which one thread has at a time.
  func withLayout<Result>(of source: Int, size: Size, _ body: (CardLayout) throws -> Result) throws -> Result {
    try withCard(source) { card in
      let layout = try layouts.value(for: Key(source: source, size: size)) {
        let layout = try CardLayout(card, size: size, in: scene, loader: context.makeContentLoader())
        record(layout.warnings, of: source, row: card.row)
        recordFonts(of: layout.loader)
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
    let outline = try outline(of: pose, scale: scale)
    return try Sprite(
      shape: outline.shape, face: painting(of: .face(pose.face), for: pose, scale: scale, cache: cache),
      shadow: shadow(for: pose, scale: scale, cache: cache), thickness: outline.thickness, edgeColor: outline.edgeColor)
  }

  /// `sprite` is that of `pose` at `scale`, with no overlay on it.
  func flattened(_ sprite: Sprite, for pose: CardPose, scale: Double) throws -> Layer {
    let key = Key(source: pose.source, size: pose.size, part: .face(pose.face), scale: scale)
    return try flattenedSprites.value(for: key, cost: \.bitmap.cacheCost, make: sprite.flattened)
  }

  private func outline(of pose: CardPose, scale: Double) throws -> Outline {
    try outlines.value(for: Key(source: pose.source, size: pose.size, scale: scale)) {
      try withCard(pose.source) {
        Outline(
          shape: $0.shape(size: pose.size, scale: scale), hasShadow: !$0.shadows.isEmpty, thickness: $0.thickness,
          edgeColor: $0.edgeColor)
      }
    }
  }

  /// Calls `body` with a card that has been validated and computed, and places any error at the card and its row.
  func withCard<Result>(_ source: Int, _ body: (Card) throws -> Result) throws -> Result {
    let card = try cards.value(for: source) { try scene.computedCard(source: source, limits: context.limits) }
    return try card.placingErrors { try body(card) }
  }

  /// Keeps the warnings of a layout. One that `isExtra` is for other values of the variables.
  func record(_ warnings: [Diagnostic], of source: Int, row: Int?, isExtra: Bool = false) {
    guard !warnings.isEmpty else { return }
    let placed = RiffleError(.input, warnings).placed(row: row ?? scene.row).diagnostics
    findings.update { found in
      guard isExtra else {
        found.warnings[source] = placed
        return
      }
      var places = Set<[String?]>()
      found.extras[source] = (found.extras[source, default: []] + placed).sorted { $0.description < $1.description }
        .filter { places.insert([$0.location?.description, $0.view, $0.remedy]).inserted }
    }
  }

  func recordFonts(of loader: ContentLoader) {
    let used = loader.text.fontsUsed
    findings.update { for font in used { $0.fonts[font.file] = font.family } }
  }
}
