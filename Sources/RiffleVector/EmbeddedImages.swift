internal import CCairo
import RiffleCodecs
import RiffleCore
import RiffleImages

/// The pictures of one document as Cairo's surfaces. Each is stored once, however many cards show it.
final class EmbeddedImages {
  private var recent = LRUCache<ExactString, (surface: Surface, size: Size)>(budget: 24 << 20)

  /// The picture and its size in the surface's own units. `shown` is its size on the page, in pixels.
  func surface(for picture: Picture, shownAt shown: Size, pictures: PictureLoader) throws -> (
    surface: Surface, size: Size
  ) {
    // The filters inside an SVG are drawn as pixels, so it is recorded at the size that it has on the page.
    let size =
      picture.isVector
      ? Size(width: max(1, shown.width.rounded()), height: max(1, shown.height.rounded())) : picture.size
    let name = "\(picture.identity) \(size.width) \(size.height)"
    if let known = recent.value(for: ExactString(name)) { return known }
    // This finds a damaged file, and on a server an SVG that never ends, while that can still be stopped.
    let dot = PixelRect(width: 1, height: 1)
    _ = try pictures.pixels(of: picture, over: dot.rect, area: dot)
    let (surface, cost) = picture.isVector ? try record(picture, at: size) : try embed(picture, limits: pictures.limits)
    try surface.check()
    surface.name(name)
    recent.insert((surface, size), for: ExactString(name), cost: cost)
    return (surface, size)
  }

  private func record(_ picture: Picture, at size: Size) throws -> (Surface, cost: Int) {
    var extent = cairo_rectangle_t(x: 0, y: 0, width: size.width, height: size.height)
    let surface = Surface(owning: cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extent))
    let canvas = Canvas(on: surface)
    if let context = canvas.context { try picture.drawVector(on: context, over: Rect(size: size)) }
    try canvas.check()
    return (surface, 16 * picture.bytes.count + 4096)
  }

  private func embed(_ picture: Picture, limits: Limits) throws -> (Surface, cost: Int) {
    let frame = PixelRect(snapping: Rect(size: picture.size))
    guard max(frame.width, frame.height) <= 32_767 else {
      throw RiffleError.input(
        "\(picture.name) is over 32,767 px on a side, which is too long to embed", remedy: "scale it down")
    }
    guard let jpeg = try EmbeddableJPEG.bytes(of: picture.bytes, limits: limits) else {
      let bitmap = try ImageDecoder.decode(picture.bytes, limits: limits)
      return (Surface(bitmap), bitmap.cacheCost)
    }
    // Cairo takes the file's bytes and never touches these pixels, so they take no memory.
    let surface = Surface(
      owning: cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(frame.width), Int32(frame.height)))
    cairo_surface_mark_dirty(surface.handle)
    surface.attach(jpeg, as: CAIRO_MIME_TYPE_JPEG)
    return (surface, jpeg.count + 4096)
  }
}
