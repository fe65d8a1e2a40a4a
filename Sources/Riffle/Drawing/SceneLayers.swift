import RiffleRaster

/// A scene's canvas and cards, each laid out and painted when first needed and then kept. It is not locked.
struct SceneLayers {
  private struct Key: Hashable {
    var source: Int
    var size: Size
    var part: Part?
    var scale = 1.0
  }

  private let scene: Scene
  private let studio: Studio
  private let canvasAssets: Assets
  let canvas: PlacedView
  private var backdrop: Layer?
  private var layouts = LRUCache<Key, CardLayout>(budget: 256)
  private var sprites: LRUCache<Key, Sprite>
  /// Overlays, and flattened sprites.
  private var pictures: LRUCache<Key, Layer>
  /// By card, so that their order does not depend on which thread came first. The canvas is -1.
  private(set) var warnings: [Int: [Diagnostic]] = [:]
  /// The file of each font that text has used, and its family.
  private(set) var fonts: [String: String] = [:]

  init(_ scene: Scene, frame: PixelRect, studio: Studio) throws {
    self.scene = scene
    self.studio = studio
    // Every card of a grid is needed for every frame, so there must be room for a canvas full of them.
    sprites = LRUCache(budget: (16 << 20) + 24 * frame.area)
    pictures = LRUCache(budget: (16 << 20) + 16 * frame.area)
    canvasAssets = studio.makeAssets()
    try scene.canvas.validate(limits: studio.limits)
    var found: [Diagnostic] = []
    let whole = Rect(size: scene.size)
    canvas = try PlacedView(
      scene.canvas, filling: whole, bounds: whole, textStyle: ResolvedTextStyle(), assets: canvasAssets,
      warnings: &found)
    record(found, of: -1, row: scene.row, assets: canvasAssets)
  }

  func canvasMarks(in frame: PixelRect, scale: Double) throws -> [Mark] {
    try DisplayList.marks(of: [canvas], scale: scale, visible: frame, assets: canvasAssets)
  }

  mutating func backdrop(in frame: PixelRect, scale: Double, workspace: Workspace) throws -> Layer {
    let layer = try backdrop ?? workspace.paint(canvasMarks(in: frame, scale: scale), as: .canvas, in: frame)
    backdrop = layer
    return layer
  }

  /// Calls `body` with a card's layout, and places any error at the card and its row.
  mutating func withLayout<Result>(of source: Int, size: Size, _ body: (CardLayout) throws -> Result) throws -> Result {
    let key = Key(source: source, size: size)
    let kept = layouts.value(for: key)
    let card = try kept?.card ?? scene.card(source: source)
    do {
      if let kept { return try body(kept) }
      let layout = try CardLayout(card, size: size, in: scene, studio: studio)
      layouts.insert(layout, for: key)
      record(layout.warnings, of: source, row: card.row ?? scene.row, assets: layout.assets)
      return try body(layout)
    } catch {
      throw RiffleError(error).placed(at: card.location, row: card.row)
    }
  }

  mutating func sprite(for pose: CardPose, scale: Double, workspace: Workspace) throws -> Sprite {
    let key = Key(source: pose.source, size: pose.size, part: .face(pose.face), scale: scale)
    if let sprite = sprites.value(for: key) { return sprite }
    let sprite = try withLayout(of: pose.source, size: pose.size) {
      try Sprite($0, face: pose.face, scale: scale, workspace: workspace)
    }
    sprites.insert(sprite, for: key, cost: sprite.byteCount + 512)
    return sprite
  }

  mutating func flattenedSprite(for pose: CardPose, scale: Double, workspace: Workspace) throws -> Layer {
    let key = Key(source: pose.source, size: pose.size, part: .face(pose.face), scale: scale)
    if let layer = pictures.value(for: key) { return layer }
    let layer = try sprite(for: pose, scale: scale, workspace: workspace).flattened()
    pictures.insert(layer, for: key, cost: layer.bitmap.byteCount + 512)
    return layer
  }

  mutating func overlay(_ direction: SwipeDirection, for pose: CardPose, scale: Double, workspace: Workspace) throws
    -> Layer
  {
    let part = Part.overlay(direction)
    let key = Key(source: pose.source, size: pose.size, part: part, scale: scale)
    if let layer = pictures.value(for: key) { return layer }
    let layer = try withLayout(of: pose.source, size: pose.size) { layout in
      let marks = try layout.marks(of: part, scale: scale)
      return try workspace.paint(marks, as: part, in: marks.bounds.intersection(layout.shape(scale: scale).frame))
    }
    pictures.insert(layer, for: key, cost: layer.bitmap.byteCount + 512)
    return layer
  }

  private mutating func record(_ found: [Diagnostic], of source: Int, row: Int?, assets: Assets) {
    if !found.isEmpty { warnings[source] = RiffleError(.input, found).placed(row: row).diagnostics }
    for font in assets.fontsUsed { fonts[font.file] = font.family }
  }
}
