import RiffleCore

/// A PNG, JPEG, WebP, GIF or SVG picture.
public struct Image: Sendable, Hashable {
  /// How a picture meets a box of another shape.
  @nonexhaustive
  public enum Fit: String, Sendable, CaseIterable {
    /// Fills the box, and is cropped.
    case cover
    /// Shows whole, and leaves the rest of the box empty.
    case contain
    /// Is stretched to the box.
    case fill
    /// Repeats at its own size from the top left.
    case tile
  }

  /// A path, a `data:` URI or an allowed URL.
  public var source: String
  /// How it meets its box.
  public var fit: Fit
  /// The point of the picture, from 0 to 1 across and down, that `cover` keeps as near the centre as it can.
  public var focus: Point
  /// The source to draw when ``source`` is empty or cannot be read.
  public var fallback: String?

  /// Creates an image.
  public init(_ source: String, fit: Fit = .cover, focus: Point = Point(x: 0.5, y: 0.5), fallback: String? = nil) {
    self.source = source
    self.fit = fit
    self.focus = focus
    self.fallback = fallback
  }
}
