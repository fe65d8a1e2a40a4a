import RiffleCore
import RiffleSystem
import RiffleViews

/// Finds the pictures of one card or canvas. Each file is looked up once, so layout and painting see the same one.
package final class PictureLoader {
  package let limits: Limits
  package let cancellation: Cancellation
  private let store: PictureStore
  private let files: any FileSource
  /// By the bytes of the source.
  private var pictures: [ExactString: Picture] = [:]
  private var usage = PictureStore.Usage()
  private var hasFailedToRead = false

  package init(store: PictureStore, files: any FileSource, limits: Limits, cancellation: Cancellation) {
    (self.store, self.files, self.limits, self.cancellation) = (store, files, limits, cancellation)
  }

  /// The image's picture or its fallback, with anything that the user should hear of it.
  package func picture(for image: Image) throws -> (picture: Picture?, remark: Diagnostic?) {
    guard let fallback = image.fallback, !fallback.isEmpty else {
      guard let picture = try picture(at: image.source) else {
        return (
          nil,
          Diagnostic(
            .warning, "the image is empty, so nothing is drawn", remedy: "give it a `fallback`, or drop it with `if`")
        )
      }
      return (picture, picture.warning)
    }
    do {
      guard let picture = try picture(at: image.source) else { return (try picture(at: fallback), nil) }
      // A file that is cut off has a good header, so only decoding it tells whether the fallback is needed.
      let dot = PixelRect(width: 1, height: 1)
      _ = try pixels(of: picture, over: dot.rect, area: dot)
      return (picture, picture.warning)
    } catch let error as RiffleError where error.kind == .input {
      return (try picture(at: fallback), Diagnostic(.note, "\(error.diagnostics[0].message); the fallback is drawn"))
    }
  }

  /// Nil for an empty source.
  package func picture(at source: String) throws -> Picture? {
    guard !source.isEmpty else { return nil }
    try cancellation.check()
    let key = ExactString(source)
    if let picture = pictures[key] { return picture }
    do {
      let picture = try store.picture(
        at: source, files: files, usage: &usage, limits: limits, cancellation: cancellation)
      pictures[key] = picture
      return picture
    } catch {
      hasFailedToRead = true
      throw error
    }
  }

  /// The pixels in `area` of a picture stretched over `frame`.
  package func pixels(of picture: Picture, over frame: Rect, area: PixelRect) throws -> Bitmap {
    try store.pixels(of: picture, over: frame, area: area, usage: &usage, limits: limits, cancellation: cancellation)
  }

  /// Runs `layout`, which stops at the first picture that cannot be read. The error then names the others in `views` too.
  package func namingEveryBadPicture<Result>(in views: [View], _ layout: () throws -> Result) throws -> Result {
    do {
      return try layout()
    } catch var error as RiffleError where error.kind == .input && hasFailedToRead {
      for view in views {
        try view.forEachImage { image, view in
          guard error.diagnostics.count < 20 else { return }
          do {
            _ = try view.placingErrors { try picture(for: image) }
          } catch let other as RiffleError where other.kind == .input {
            error.diagnostics += other.diagnostics.filter { new in
              !error.diagnostics.contains { $0.message == new.message }
            }
          }
        }
      }
      throw error
    }
  }
}
