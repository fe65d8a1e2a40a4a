import RiffleCore
import RiffleSystem

/// Where SVG documents are read and drawn.
package protocol SVGEngine: Sendable {
  func size(of document: [UInt8], cancellation: Cancellation) throws -> Size
  /// The pixels in `area` of the document stretched over `frame`.
  func draw(_ document: [UInt8], over frame: Rect, area: PixelRect, cancellation: Cancellation) throws -> Bitmap
}

/// The version of librsvg, or nil if it is not installed.
package var svgLibraryVersion: String? { try? LibRSVG.loaded.get().version }

/// Draws on the calling thread, which nothing can stop until librsvg returns.
package struct DirectSVGEngine: SVGEngine {
  package init() {}

  package func size(of document: [UInt8], cancellation: Cancellation) throws -> Size { try SVG(document).size }

  package func draw(_ document: [UInt8], over frame: Rect, area: PixelRect, cancellation: Cancellation) throws -> Bitmap
  {
    try SVG(document).draw(over: frame, area: area)
  }
}
