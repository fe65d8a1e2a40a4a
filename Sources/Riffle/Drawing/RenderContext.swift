import RiffleDisplay
import RiffleImages
import RiffleText

/// What a renderer keeps between scenes. Threads share it.
package final class RenderCaches: Sendable {
  package let fonts = FontStore()
  let pictures: PictureStore
  let threads = ThreadCachePool()

  init(svg: any SVGEngine) { pictures = PictureStore(svg: svg) }
}

/// All that drawing one scene depends on besides the scene: its fonts, its files, its limits and the caches.
struct RenderContext: Sendable {
  let caches: RenderCaches
  let limits: Limits
  let cancellation: Cancellation
  private let files: any FileSource
  private let fonts: [FontFace]

  init(for scene: Scene, caches: RenderCaches, files: any FileSource, limits: Limits, cancellation: Cancellation) throws
  {
    (self.caches, self.files, self.limits, self.cancellation) = (caches, files, limits, cancellation)
    do {
      fonts = try caches.fonts.faces(in: scene.fonts, files: files, limits: limits)
    } catch {
      throw RiffleError(error).placed(at: scene.location, row: scene.row)
    }
  }

  func makePictureLoader() -> PictureLoader {
    PictureLoader(store: caches.pictures, files: files, limits: limits, cancellation: cancellation)
  }

  func makeContentLoader() -> ContentLoader { ContentLoader(fonts: fonts, pictures: makePictureLoader()) }

  /// Lends `body` a cache that no other thread is using.
  func withThreadCache<Result>(_ body: (ThreadCache) throws -> Result) rethrows -> Result {
    try caches.threads.use { cache in
      cache.painter.cancellation = cancellation
      return try body(cache)
    }
  }
}
