internal import CCairo
import RiffleCore
import RiffleSystem

/// Lends pixels in memory to Cairo.
package enum CairoSurface {
  /// Where `draw` leaves its first failure, for the `checkingStatus` that it runs in.
  @TaskLocal private static var firstFailure: Monitor<RiffleError?>?

  /// Runs `body`, and throws if Cairo failed in any `draw` that it made on this thread.
  ///
  /// A context that has failed ignores every later call, so without this a picture would be blank with no error.
  package static func checkingStatus<Result>(_ body: () throws -> Result) throws -> Result {
    if firstFailure != nil { return try body() }
    let failure = Monitor<RiffleError?>(nil)
    let result = try $firstFailure.withValue(failure, operation: body)
    if let error = failure.update({ $0 }) { throw error }
    return result
  }

  /// Throws if a `cairo_t` has failed.
  package static func check(_ context: OpaquePointer) throws(RiffleError) {
    let status = cairo_status(context)
    guard status != CAIRO_STATUS_SUCCESS else { return }
    let message = "Cairo could not draw: \(String(cString: cairo_status_to_string(status)))"
    throw [CAIRO_STATUS_NO_MEMORY, CAIRO_STATUS_WRITE_ERROR].contains(status)
      ? .system(message) : .input(message, remedy: "look for a size or a scale that is extremely large or small")
  }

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
          do { try check(context) } catch { firstFailure?.update { $0 = $0 ?? error } }
          cairo_destroy(context)
        }
        cairo_surface_finish(surface)
        cairo_surface_destroy(surface)
      }
    }
  }
}
