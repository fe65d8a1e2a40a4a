import RiffleRaster

/// A page that is ready to be drawn: its cards, where each goes, and its crop marks. Lengths are points.
struct Page {
  struct Placement {
    var scene: PreparedScene
    var frame: Rect
    var isUpsideDown = false
  }

  let size: Size
  /// There is at least one.
  let placements: [Placement]
  /// The moment of each scene that it shows.
  let time: Double
  var marks: [Rect] = []
  /// Whether it is white where no card lies, and not transparent.
  var isPaper = false
  /// Where a page that is one card is cut.
  var trimBox: Rect?

  var context: RenderContext { placements[0].scene.context }
  var scale: Double { placements[0].scene.scale }
  var dpi: Double? { placements[0].scene.scene.dpi }
  /// Those of every card that has been laid out so far.
  var warnings: [Diagnostic] { placements.flatMap(\.scene.warnings) }

  func painting() throws -> Painting {
    let frame = size.pixels(scale: scale)
    try context.limits.checkCanvas(width: frame.width, height: frame.height, of: "the page")
    var page = Layer(Bitmap(width: frame.width, height: frame.height, fill: isPaper ? .white : .transparent))
    for placement in placements {
      var card = try placement.scene.picture(at: time)
      if placement.isUpsideDown { card.pixels.reverse() }
      // Centring keeps a back behind its front where a card is no whole number of pixels.
      let corner = PixelRect(snapping: Rect(center: placement.frame.center * scale, size: card.bounds.rect.size))
      page.blend(Layer(card, x: corner.x, y: corner.y))
    }
    for mark in marks.map({ $0.scaled(by: scale) }) {
      let size = mark.size.pixels(scale: 1)
      let corner = PixelRect(snapping: Rect(center: mark.center, size: size.rect.size))
      page.blend(Layer(Bitmap(width: size.width, height: size.height, fill: .black), x: corner.x, y: corner.y))
    }
    return Painting(page)
  }
}

extension Page {
  /// A page that is one scene's picture.
  init(showing prepared: PreparedScene, at time: Double) throws {
    let scene = prepared.scene
    self.init(size: scene.size, placements: [Placement(scene: prepared, frame: Rect(size: scene.size))], time: time)
    if scene.printing.isCardOnly { trimBox = try scene.onlyCard().trimBox(in: scene.size) }
  }

  init(_ cards: [PreparedScene], on grid: PageGrid, isBack: Bool, isPaper: Bool, at time: Double) {
    let placements = cards.enumerated().map { index, card in
      let (frame, isUpsideDown) = grid.placement(at: index, isBack: isBack)
      return Placement(scene: card, frame: frame, isUpsideDown: isUpsideDown)
    }
    self.init(size: grid.size, placements: placements, time: time, marks: grid.cropMarks, isPaper: isPaper)
  }
}
