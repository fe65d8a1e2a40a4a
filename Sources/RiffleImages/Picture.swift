import RiffleCodecs
import RiffleCore
import RiffleSystem

/// An image file that has been recognised and measured, but not decoded.
package final class Picture: Sendable {
  /// Tells its contents from any other's.
  package let identity: String
  /// How messages refer to it.
  package let name: String
  /// The file. For an SVG it is what librsvg gets, which may have been rewritten.
  package let bytes: [UInt8]
  /// In points: one for each pixel.
  package let size: Size
  package let isVector: Bool
  let warning: Diagnostic?

  package init(
    _ bytes: [UInt8], name: String, identity: String, svg: any SVGEngine, limits: Limits, cancellation: Cancellation
  )
    throws
  {
    self.identity = identity
    self.name = name
    isVector = ImageFormat(sniffing: bytes) == .svg
    if isVector {
      let context = PreparedSVG.Context(engine: svg, limits: limits, cancellation: cancellation)
      let prepared = try Self.naming(name) { try PreparedSVG(bytes, context: context) }
      size = try Self.naming(name) { try svg.size(of: prepared.document, cancellation: cancellation) }
      (self.bytes, warning) = (prepared.document, prepared.diagnostic(for: name))
    } else {
      self.bytes = bytes
      let info = try Self.naming(name) { try ImageDecoder.info(of: bytes, limits: limits) }
      size = Size(width: Double(info.width), height: Double(info.height))
      warning = info.note.map { Diagnostic(.note, "\(name) is drawn, but \($0)") }
    }
    guard min(size.width, size.height) >= 1e-3, max(size.width, size.height) <= (isVector ? 1e9 : 1e6) else {
      throw RiffleError.input(
        "cannot draw \(name): its size is \(size.width.plain) × \(size.height.plain) px",
        remedy: "use one whose sides are from 1 to 1,000,000 px")
    }
  }

  /// The pixels in `area` of the picture stretched over `frame`.
  func draw(over frame: Rect, area: PixelRect, svg: any SVGEngine, limits: Limits, cancellation: Cancellation) throws
    -> Bitmap
  {
    try Self.naming(name) {
      if isVector {
        return try svg.draw(bytes, over: frame, area: area, cancellation: cancellation)
      }
      // A decoder's own scaling is quick but crude, so it is left only the part that the filter can hide.
      func needed(_ shown: Double, of whole: Double) -> Int {
        Int(saturating: max(1.25 * shown, whole / 4).rounded(.up))
      }
      let least = (needed(frame.width, of: size.width), needed(frame.height, of: size.height))
      let source = try ImageDecoder.decode(bytes, limits: limits, atLeast: least)
      let window = frame.share(area.rect, of: source.bounds.rect.size)
      return Resampler.scale(source, window: window, width: area.width, height: area.height)
    }
  }

  /// Draws an SVG picture on a `cairo_t` of any kind of surface, stretched over `frame` in its user space and clipped
  /// to it. It draws on the calling thread, which nothing can stop until librsvg returns.
  package func drawVector(on context: OpaquePointer, over frame: Rect) throws {
    try Self.naming(name) { try SVG(bytes, keepsFiles: true).draw(on: context, over: frame) }
  }

  private static func naming<Result>(_ name: String, _ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch var error as RiffleError {
      for index in error.diagnostics.indices {
        error.diagnostics[index].message = "cannot draw \(name): \(error.diagnostics[index].message)"
      }
      throw error
    }
  }
}
