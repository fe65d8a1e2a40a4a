import RiffleCore

/// What layout needs to know of fonts and image files.
package protocol ContentMeasurer {
  func measure(_ text: Text, style: ResolvedTextStyle, width: TextWidth) throws -> TextMetrics
  /// The picture's own size in points, or nil if there is no picture to draw.
  func naturalSize(of image: Image) throws -> Size?
}

/// The room that a paragraph takes.
package struct TextMetrics: Sendable {
  /// The widest line, and the height of all the lines.
  package var size: Size
  /// From the top to the first line's baseline.
  package var baseline: Double

  package init(size: Size, baseline: Double) {
    self.size = size
    self.baseline = baseline
  }
}

/// How wide a paragraph's lines may be.
package enum TextWidth: Sendable, Hashable {
  /// CSS `min-content`: every line as short as its words allow.
  case narrowest
  /// CSS `max-content`: lines end only where the text has a line break.
  case widest
  case atMost(Double)
}
