import RiffleDisplay
import RiffleImages
import RiffleRaster

/// What can be known of a card before its views are laid out. `scale` is pixels to the point.
extension Card {
  /// The root of each of its trees of views.
  var slots: [View] { [content, footer, back].compactMap { $0 } + SwipeDirection.allCases.compactMap(overlay) }

  /// Its slots, and a view that stands for its own background.
  var viewsWithPictures: [View] {
    var backing = View()
    backing.appearance.background = background
    return slots + [backing]
  }

  /// The card's outline in points, with its top left at the origin.
  func box(size: Size) -> BoxShape { BoxShape(Rect(size: size), corners: borderRadius) }

  /// The card's outline in pixels.
  func shape(size: Size, scale: Double) -> RoundedRect {
    RoundedRect(size.pixels(scale: scale), corners: borderRadius, scale: scale)
  }

  /// The outline of a card that is small enough to paint.
  func checkedShape(size: Size, scale: Double, limits: Limits) throws -> RoundedRect {
    let shape = shape(size: size, scale: scale)
    try limits.checkCanvas(width: shape.frame.width, height: shape.frame.height, of: "the card")
    return shape
  }

  /// The shadows, and a frame that holds both them and the card.
  func shadowCommands(size: Size, scale: Double, pictures: PictureLoader) throws -> (
    commands: [PaintCommand], frame: PixelRect
  ) {
    let limits = pictures.limits
    let shape = try checkedShape(size: size, scale: scale, limits: limits)
    let commands = try RasterPass.commands(
      for: .shadows(shadows, under: box(size: size)), scale: scale, pictures: pictures)
    let frame = commands.bounds.union(shape.frame)
    try limits.check(.canvasPixels, frame.area / 2, of: "half the area of the card with its shadow")
    return (commands, frame)
  }

  func validate(limits: Limits) throws {
    try style.validate()
    try AllowedRange(0...1e6).check(bleed, "the card's bleed")
    try AllowedRange(0...1e6).check(safe, "the card's safe")
    for view in slots { try view.validate(limits: limits) }
    func count(_ views: [View]) -> Int { views.reduce(views.count) { $0 + count($1.children) } }
    try limits.check(.views, count(slots), of: "the card")
    try slots.checkTotalText(limits: limits)
  }

  /// Runs `body`, and places any error at the card and its row.
  func placingErrors<Result>(_ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch {
      throw RiffleError(error).placed(at: location, row: row)
    }
  }
}

extension Size {
  /// The size in whole pixels, at least one each way.
  func pixels(scale: Double) -> PixelRect {
    let frame = PixelRect(snapping: Rect(size: self).scaled(by: scale))
    return PixelRect(width: max(1, frame.width), height: max(1, frame.height))
  }
}
