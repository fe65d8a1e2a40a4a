import RiffleCore
import RiffleImages
import RiffleViews

/// Counts what the pictures of one display list hold and read, before they are decoded.
struct PictureBudget {
  /// What decides whether the pixels of a picture can be used again.
  private struct Use: Hashable {
    var fit: Image.Fit
    var focus: Point
    var size: Size
    var shown: PixelRect
  }

  private let limits: Limits
  private var pixelsHeld = 0
  private var pixelsReadAgain = 0
  private var uses: [String: Set<Use>] = [:]

  init(limits: Limits) { self.limits = limits }

  /// Counts pixels that the commands keep. A list of commands holds all of its pictures at once.
  mutating func hold(_ pixels: PixelRect) throws {
    pixelsHeld += pixels.area
    try limits.check(.canvasPixels, pixelsHeld / 3, of: "a third of the area that the images cover")
  }

  mutating func add(_ picture: Picture, fit: Image.Fit, focus: Point, in box: PixelRect, visible: PixelRect) throws {
    let shown = box.intersection(visible).offset(x: -box.x, y: -box.y)
    try hold(shown)

    // A file is read anew for each size that it is drawn at, so a short scene could have a huge one read endlessly.
    let use = Use(fit: fit, focus: focus, size: box.rect.size, shown: shown)
    guard !shown.isEmpty, uses[picture.identity, default: []].insert(use).inserted, uses[picture.identity]?.count != 1
    else { return }
    pixelsReadAgain +=
      picture.isVector ? 10 * picture.bytes.count : Int(saturating: picture.size.width * picture.size.height)
    try limits.check(
      .imagePixels, pixelsReadAgain / 2, of: "half of what is read to draw \(picture.name) at several sizes")
  }
}
