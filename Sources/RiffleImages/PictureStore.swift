import RiffleCore
import RiffleSystem

/// Keeps the image files in recent use, and their pixels at the sizes they were drawn at. Threads share it.
package final class PictureStore: Sendable {
  /// What one card has taken from the store.
  struct Usage {
    fileprivate var pictures = CardCache<FileKey, Picture>.Usage()
    fileprivate var drawings = CardCache<DrawingKey, Bitmap>.Usage()
  }

  /// Keys are bytes: as strings, a name with `é` composed and one with it decomposed would be the same file.
  fileprivate struct FileKey: Hashable {
    var source: ExactString
    var version: ExactString
    var limits: Limits
  }

  fileprivate struct DrawingKey: Hashable {
    var identity: ExactString
    /// Relative to the drawn pixels, so that moving a picture does not draw it again.
    var frame: Rect
    var width: Int
    var height: Int
  }

  private let svg: any SVGEngine
  private let pictures = CardCache<FileKey, Picture>(leastBudget: 8 << 20)
  private let drawings = CardCache<DrawingKey, Bitmap>(leastBudget: 16 << 20)
  private let pixelsBeingDecoded = Monitor(0)

  package init(svg: any SVGEngine) { self.svg = svg }

  func picture(at source: String, files: any FileSource, usage: inout Usage, limits: Limits, cancellation: Cancellation)
    throws -> Picture
  {
    let isInline = Path.isDataURI(source)
    let version = isInline ? "" : files.version(of: source)
    func read() throws -> Picture {
      let name = isInline ? "the image in a data: URI" : source.quoted
      let bytes =
        isInline ? try DataURI.bytes(of: source) : try files.contents(of: source, within: .imageBytes, of: limits)
      try limits.check(.imageBytes, bytes.count, of: name)
      let identity = (isInline ? nil : version) ?? Digest.sha256(bytes)
      return try Picture(bytes, name: name, identity: identity, svg: svg, limits: limits, cancellation: cancellation)
    }
    guard let version else { return try read() }
    return try pictures.value(
      for: FileKey(source: ExactString(source), version: ExactString(version), limits: limits), usage: &usage.pictures,
      cancellation: cancellation,
      cost: { $0.bytes.count + source.utf8.count + 512 }, make: read)
  }

  /// The pixels in `area` of a picture stretched over `frame`.
  func pixels(
    of picture: Picture, over frame: Rect, area: PixelRect, usage: inout Usage, limits: Limits,
    cancellation: Cancellation
  ) throws
    -> Bitmap
  {
    let key = DrawingKey(
      identity: ExactString(picture.identity), frame: frame.offset(by: area.rect.origin * -1), width: area.width,
      height: area.height
    )
    return try drawings.value(for: key, usage: &usage.drawings, cancellation: cancellation, cost: \.cacheCost) {
      try withRoom(toDecode: picture, limits: limits, cancellation: cancellation) {
        try picture.draw(
          over: key.frame, area: PixelRect(width: area.width, height: area.height), svg: svg, limits: limits,
          cancellation: cancellation)
      }
    }
  }

  /// However many threads decode, together they hold no more pixels than the largest image may have.
  private func withRoom(
    toDecode picture: Picture, limits: Limits, cancellation: Cancellation, _ body: () throws -> Bitmap
  ) throws -> Bitmap {
    if picture.isVector { return try body() }
    let pixels = Int(saturating: picture.size.width * picture.size.height)
    let most = max(limits[.imagePixels], Limits().imagePixels)
    try pixelsBeingDecoded.wait(
      cancellation: cancellation, until: { $0 == 0 || $0 + pixels <= most }, then: { $0 += pixels })
    defer { pixelsBeingDecoded.update { $0 -= pixels } }
    let room = try MemoryBudget.process.reserve(4 * pixels, for: .decoding, cancellation: cancellation)
    return try withExtendedLifetime(room, body)
  }
}
