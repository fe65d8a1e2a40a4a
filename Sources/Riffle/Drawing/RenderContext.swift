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

/// The fonts that one run has loaded, by the list that named them. Its rows do not look at the files again.
package typealias LoadedFonts = SharedCache<[FontFile], FontSet>

/// All that drawing one scene depends on besides the scene: its fonts, its files, its limits and the caches.
struct RenderContext: Sendable {
  let caches: RenderCaches
  let limits: Limits
  let cancellation: Cancellation
  private let files: any FileSource
  private let text: Typesetter.Settings

  init(
    for scene: Scene, caches: RenderCaches, loaded: LoadedFonts?, files: any FileSource, limits: Limits,
    cancellation: Cancellation
  ) throws {
    (self.caches, self.files, self.limits, self.cancellation) = (caches, files, limits, cancellation)
    let entries = scene.allFonts
    func load() throws -> FontSet { try caches.fonts.fonts(in: entries, files: files, limits: limits) }
    do {
      let fonts = try loaded?.value(for: entries, cancellation: cancellation, make: load) ?? load()
      text = Typesetter.Settings(fonts: fonts, dpi: scene.dpi, ellipsis: scene.ellipsis)
    } catch {
      throw RiffleError(error).placed(at: scene.location, row: scene.row)
    }
  }

  func makePictureLoader() -> PictureLoader {
    PictureLoader(store: caches.pictures, files: files, limits: limits, cancellation: cancellation)
  }

  func makeContentLoader() -> ContentLoader { ContentLoader(text: text, pictures: makePictureLoader()) }

  /// Lends `body` a cache that no other thread is using.
  func withThreadCache<Result>(_ body: (ThreadCache) throws -> Result) rethrows -> Result {
    try caches.threads.use { cache in
      cache.painter.cancellation = cancellation
      return try body(cache)
    }
  }
}
