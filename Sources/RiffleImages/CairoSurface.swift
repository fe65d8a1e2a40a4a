internal import CCairo
import RiffleCore

/// Lends pixels in memory to Cairo.
package enum CairoSurface {
  /// Calls `body` with a `cairo_t` that draws on `pixels`, which lie at `frame` on their plane.
  package static func draw(
    on pixels: UnsafeMutableRawPointer, isMask: Bool, frame: PixelRect, stride: Int,
    _ body: (_ context: OpaquePointer) -> Void
  ) {
    // Cairo takes surfaces of up to 32,767 pixels a side, so a larger one is drawn in tiles.
    let (tile, pixelSize, format) = (32_764, isMask ? 1 : 4, isMask ? CAIRO_FORMAT_A8 : CAIRO_FORMAT_ARGB32)
    for y in Swift.stride(from: 0, to: frame.height, by: tile) {
      for x in Swift.stride(from: 0, to: frame.width, by: tile) {
        let surface = cairo_image_surface_create_for_data(
          (pixels + y * stride + x * pixelSize).assumingMemoryBound(to: UInt8.self), format,
          Int32(min(tile, frame.width - x)), Int32(min(tile, frame.height - y)), Int32(stride))
        if let context = cairo_create(surface) {
          cairo_translate(context, Double(-frame.x - x), Double(-frame.y - y))
          body(context)
          cairo_destroy(context)
        }
        cairo_surface_finish(surface)
        cairo_surface_destroy(surface)
      }
    }
  }
}
