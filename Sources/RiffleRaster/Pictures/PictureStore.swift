import RiffleCore

/// Keeps the image files in recent use, and their pixels at the sizes they were drawn at. Threads share it.
package final class PictureStore: Sendable {
  private struct FileKey: Hashable {
    var source: String
    var version: String
    var limits: Limits
  }

  private struct DrawingKey: Hashable {
    var identity: String
    /// Relative to the drawn pixels, so that moving a picture does not draw it again.
    var frame: Rect
    var width: Int
    var height: Int
  }

  let svg: any SVGEngine
  private let pictures = Monitor(LRUCache<FileKey, Picture>(budget: 8 << 20))
  private let drawings = Monitor(LRUCache<DrawingKey, Bitmap>(budget: 16 << 20))

  package init(svg: any SVGEngine) { self.svg = svg }

  func picture(at source: String, assets: Assets) throws -> Picture {
    let (files, limits) = (assets.files, assets.limits)
    let isInline = Path.isDataURI(source)
    let version = isInline ? "" : files.version(of: source)
    let key = version.map { FileKey(source: source, version: $0, limits: limits) }
    if let key, let picture = pictures.update({ $0.value(for: key) }) { return picture }
    let name = isInline ? "the image in a data: URI" : source.quoted
    let bytes =
      isInline ? try DataURI.bytes(of: source) : try files.contents(of: source, within: .imageBytes, of: limits)
    try limits.check(.imageBytes, bytes.count, of: name)
    let identity = (isInline ? nil : version) ?? Digest.sha256(bytes)
    let picture = try Picture(bytes, name: name, identity: identity, assets: assets)
    if let key { pictures.update { $0.insert(picture, for: key, cost: bytes.count + source.utf8.count + 512) } }
    return picture
  }

  /// The pixels in `area` of a picture stretched over `frame`.
  func layer(of picture: Picture, over frame: Rect, area: PixelRect, assets: Assets) throws -> Layer {
    let key = DrawingKey(
      identity: picture.identity, frame: frame.offset(by: area.rect.origin * -1), width: area.width, height: area.height
    )
    if let bitmap = drawings.update({ $0.value(for: key) }) { return Layer(bitmap, x: area.x, y: area.y) }
    let bitmap = try picture.draw(
      over: key.frame, area: PixelRect(width: area.width, height: area.height), assets: assets)
    drawings.update { $0.insert(bitmap, for: key, cost: bitmap.byteCount + 256) }
    return Layer(bitmap, x: area.x, y: area.y)
  }
}
