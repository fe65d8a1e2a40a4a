/// Where every card and view of a scene is at one moment.
public struct SceneState: Sendable {
  /// A view that has an `id`, as it was laid out.
  public struct ViewState: Sendable, Hashable {
    /// Its `id`.
    public let id: String
    /// In points from the top left of its card at rest, or of the canvas.
    public let frame: Rect
    /// Its text, if it is a text.
    public let text: String?
    /// The lines that its text takes.
    public let lineCount: Int?
    /// The size that its text was shrunk to, or else its own.
    public let fontSize: Double?
    /// Whether its text was cut short.
    public let isTruncated: Bool
  }

  /// A card on the canvas.
  public struct CardState: Sendable, Hashable {
    /// Its place among the scene's cards, from 0.
    public let index: Int
    /// The side that is up.
    public let face: Face
    /// Its centre on the canvas, in points.
    public let center: Point
    /// Its size at rest, in points.
    public let size: Size
    /// Its scale, where 1 is its own size.
    public let scale: Double
    /// Degrees clockwise.
    public let rotation: Double
    /// From 0 to 1.
    public let opacity: Double
    /// The views on both of its faces.
    public let views: [ViewState]
  }

  /// The length of the timeline, in seconds.
  public let duration: Double
  /// Topmost first.
  public let cards: [CardState]
  /// The views under the cards.
  public let canvasViews: [ViewState]
  /// The warnings and notes of what was laid out.
  public let warnings: [Diagnostic]
  package let tree: JSON

  /// All this and more, such as a stack's events, as `riffle inspect` prints it.
  public var json: String { tree.pretty }

  init(_ inspection: Inspection, frames: Int) {
    (duration, warnings, tree) = (inspection.duration, inspection.warnings, inspection.json(frames: frames))
    canvasViews = inspection.canvasViews.compactMap(ViewState.init)
    cards = inspection.cards.map { card in
      let pose = card.pose
      return CardState(
        index: pose.index, face: pose.face, center: pose.center, size: pose.size, scale: pose.scale,
        rotation: pose.rotation, opacity: pose.opacity, views: card.views.compactMap(ViewState.init))
    }
  }
}

extension SceneState.ViewState {
  fileprivate init?(_ view: Inspection.ViewState) {
    guard let id = view.id else { return nil }
    self.init(
      id: id, frame: view.frame, text: view.text?.string, lineCount: view.text?.lines, fontSize: view.text?.fontSize,
      isTruncated: view.text?.isTruncated ?? false)
  }
}

extension Renderer {
  /// Lays out the cards that are on the canvas at a moment, in seconds, and draws nothing.
  public func inspect(_ scene: Scene, at time: Double = 0) throws -> SceneState {
    let prepared = try prepare(scene, scale: 1)
    let frames = try FrameSequence(prepared, fps: OutputWriter.defaultFPS).count
    return SceneState(try prepared.inspect(at: time), frames: frames)
  }
}
