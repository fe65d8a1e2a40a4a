import RiffleCodecs
import RiffleImages

/// Draws scenes. It keeps fonts, pictures and painted layers between calls, so make one and share it.
///
/// Any number of threads may call it at once, and the pixels never depend on what was drawn before. Calls that are not
/// `async` block.
public final class Renderer: Sendable {
  package let limits: Limits
  package let threads: Int
  package let caches: RenderCaches

  /// Creates a renderer. `threads` is how many frames are drawn at once; the default is one for each core.
  public convenience init(limits: Limits = Limits(), threads: Int? = nil) {
    self.init(limits: limits, threads: threads, svg: DirectSVGEngine())
  }

  package init(limits: Limits, threads: Int?, svg: any SVGEngine) {
    caches = RenderCaches(svg: svg)
    self.limits = limits
    self.threads = (threads ?? WorkerThread.coreCount).clamped(to: 1...256)
  }

  /// The picture at a moment of the timeline, in seconds, with `scale` pixels to the point.
  public func image(of scene: Scene, at time: Double = 0, scale: Double = 1) throws -> Bitmap {
    try prepare(scene, scale: scale).picture(at: time)
  }

  /// Writes a scene in the format that the path's extension names, whole or not at all, and returns the warnings.
  ///
  /// `.png` and `.jpg` give the picture at `time`. `.gif`, `.apng`, `.webp`, `.mp4` and `.webm` give the timeline at
  /// `fps`, by default 50, and so does a path with no extension, which becomes a folder of frames.
  @discardableResult
  public func write(_ scene: Scene, to path: String, at time: Double? = nil, fps: Double? = nil, scale: Double = 1)
    throws
    -> [Diagnostic]
  {
    try write(
      scene, to: path, RenderOptions(at: time, fps: fps, scale: scale), cancellation: Cancellation(), progress: nil)
  }

  /// Lays out every card without drawing it, and returns the warnings: cut text, missing glyphs, unknown fonts.
  public func check(_ scene: Scene) throws -> [Diagnostic] {
    let prepared = try prepare(scene, scale: 1)
    try prepared.check()
    return prepared.warnings
  }

  package func prepare(
    _ scene: Scene, scale: Double, files: (any FileSource)? = nil, limits: Limits? = nil,
    fonts: LoadedFonts? = nil, cancellation: Cancellation = Cancellation()
  ) throws -> PreparedScene {
    let scene = try scene.applyingPrintSettings()
    let files = files ?? scene.resources.source(cancellation: cancellation)
    let context = try RenderContext(
      for: scene, caches: caches, loaded: fonts, files: files, limits: limits ?? self.limits, cancellation: cancellation
    )
    return try PreparedScene(scene, scale: scale, context: context)
  }
}
