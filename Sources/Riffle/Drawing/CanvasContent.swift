import RiffleDisplay
import RiffleRaster

/// The canvas's views, laid out.
struct CanvasContent {
  var view: PlacedView
  let loader: ContentLoader
  private(set) var warnings: [Diagnostic] = []

  /// `canvas` has been validated and computed.
  init(_ canvas: View, size: Size, loader: ContentLoader) throws {
    let whole = Rect(size: size)
    var warnings: [Diagnostic] = []
    view = try loader.pictures.namingEveryBadPicture(in: [canvas]) {
      try PlacedView(
        canvas, filling: whole, bounds: whole, textStyle: ResolvedTextStyle(), loader: loader, warnings: &warnings)
    }
    (self.loader, self.warnings) = (loader, warnings)
  }

  /// `frame` is the canvas at `scale` pixels to the point.
  func commands(in frame: PixelRect, scale: Double) throws -> [PaintCommand] {
    try RasterPass.commands(
      for: view.displayList(pictures: loader.pictures), scale: scale, visible: frame, pictures: loader.pictures,
      at: view.view.location)
  }
}

extension Scene {
  /// The scene with its canvas validated and its relative values worked out.
  func withComputedCanvas(limits: Limits) throws -> Scene {
    try canvas.validate(limits: limits)
    try [canvas].checkTotalText(limits: limits)
    var scene = self
    scene.canvas = try computedCanvas()
    return scene
  }

  /// A card that has been validated and computed.
  func computedCard(source: Int, limits: Limits) throws -> Card {
    let card = try card(source: source)
    try card.placingErrors { try card.validate(limits: limits) }
    return try card.placingErrors { try computed(card) }
  }
}
