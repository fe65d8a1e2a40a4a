import RiffleCodecs
import RiffleCore

/// An image file that has been recognised and measured, but not decoded.
final class Picture: Sendable {
  /// Tells its contents from any other's.
  let identity: String
  /// How messages refer to it.
  let name: String
  let bytes: [UInt8]
  /// In points: one for each pixel.
  let size: Size
  let isVector: Bool
  let warning: Diagnostic?

  init(_ bytes: [UInt8], name: String, identity: String, assets: Assets) throws {
    self.identity = identity
    self.name = name
    self.bytes = bytes
    isVector = ImageFormat(sniffing: bytes) == .svg
    if isVector {
      size = try Self.naming(name) {
        let size = try assets.store.svg.size(of: bytes, cancellation: assets.cancellation)
        try SVGOutline.check(bytes)
        return size
      }
      warning = SVGOutline.outsideReference(in: bytes).map {
        Diagnostic(
          .warning, "\(name) refers to \($0.quoted), which is not drawn", remedy: "embed it in the SVG as a data: URI")
      }
    } else {
      let info = try Self.naming(name) { try ImageDecoder.info(of: bytes, limits: assets.limits) }
      (size, warning) = (Size(width: Double(info.width), height: Double(info.height)), nil)
    }
    guard min(size.width, size.height) >= 1e-3, max(size.width, size.height) <= (isVector ? 1e9 : 1e6) else {
      throw RiffleError.input(
        "cannot draw \(name): its size is \(size.width.plain) × \(size.height.plain) px",
        remedy: "use one whose sides are from 1 to 1,000,000 px")
    }
  }

  /// The pixels in `area` of the picture stretched over `frame`.
  func draw(over frame: Rect, area: PixelRect, assets: Assets) throws -> Bitmap {
    try Self.naming(name) {
      if isVector {
        return try assets.store.svg.draw(bytes, over: frame, area: area, cancellation: assets.cancellation)
      }
      // A decoder's own scaling is quick but crude, so it is left only the part that the filter can hide.
      func needed(_ shown: Double, of whole: Double) -> Int {
        Int(saturating: max(1.25 * shown, whole / 4).rounded(.up))
      }
      let least = (needed(frame.width, of: size.width), needed(frame.height, of: size.height))
      let source = try ImageDecoder.decode(bytes, limits: assets.limits, atLeast: least)
      let window = frame.share(area.rect, of: source.bounds.rect.size)
      return Resampler.scale(source, window: window, width: area.width, height: area.height)
    }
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
