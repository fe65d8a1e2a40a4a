import RiffleCore
import RiffleDisplay
import RiffleImages

/// One page of a vector document. Lengths are points of the scene.
package struct VectorPage {
  /// Something on the page, in coordinates of its own.
  package struct Drawing {
    package enum Content {
      case items([DisplayItem], pictures: PictureLoader)
      case pixels(Bitmap, over: Rect)
    }

    package var content: Content
    /// From its own coordinates to the page's, with no perspective.
    package var map: Homography
    package var opacity: Double
    /// Nothing of it shows outside this part of the page.
    package var window: Rect

    package init(_ content: Content, map: Homography, opacity: Double = 1, window: Rect) {
      (self.content, self.map, self.opacity, self.window) = (content, map, opacity, window)
    }
  }

  package var size: Size
  /// The points in an inch, if the scene says.
  package var dpi: Double?
  /// Pixels to the point, for whatever has to be drawn as pixels.
  package var scale: Double
  /// Where the page is cut. What lies outside is bleed.
  package var trimBox: Rect?
  /// Bottom first.
  package var drawings: [Drawing]

  package init(size: Size, dpi: Double?, scale: Double, trimBox: Rect?, drawings: [Drawing]) {
    (self.size, self.dpi, self.scale, self.trimBox, self.drawings) = (size, dpi, scale, trimBox, drawings)
  }

  /// PostScript's points, of 72 to the inch, in one of the scene's.
  var printScale: Double { 72 / (dpi ?? 96) }
}

/// A file that pages are added to.
package protocol VectorDocument: AnyObject {
  func add(_ page: VectorPage) throws
  /// Hands the finished file to `write`, a piece at a time. It has at least one page.
  func finish(write: ([UInt8]) throws -> Void) throws
}
