import RiffleRaster

/// All that drawing one scene depends on besides the scene: its fonts, its files, its limits and the renderer's caches.
struct RenderContext: Sendable {
  let renderer: Renderer
  let limits: Limits
  let cancellation: Cancellation
  private let files: any FileSource
  private let fonts: [FontFace]

  init(for scene: Scene, renderer: Renderer, files: any FileSource, limits: Limits, cancellation: Cancellation) throws {
    self.renderer = renderer
    self.files = files
    self.limits = limits
    self.cancellation = cancellation
    do {
      fonts = try renderer.fonts.faces(in: scene.fonts, files: files, limits: limits)
    } catch {
      throw RiffleError(error).placed(at: scene.location, row: scene.row)
    }
  }

  func makeAssets() -> Assets {
    Assets(fonts: fonts, store: renderer.pictures, files: files, limits: limits, cancellation: cancellation)
  }
}
