import RiffleSystem

/// Something that ``assertSnapshot`` can take: a view, a card, a scene, a card stack or a bitmap.
///
/// A type of your own conforms by passing on the subject of one of those.
public protocol Snapshottable {
  /// What is drawn.
  var snapshotSubject: SnapshotSubject { get }
}

/// What a ``Snapshottable`` shows.
public struct SnapshotSubject: Sendable {
  fileprivate enum Content {
    case view(View)
    case card(Card)
    case scene(Scene)
    case bitmap(Bitmap)
  }

  private static let renderer = Renderer()

  fileprivate let content: Content

  func capture(size: Size?, sampling: CapturedSnapshot.Sampling) throws -> CapturedSnapshot {
    func capture(_ scene: Scene) throws -> CapturedSnapshot {
      let prepared = try Self.renderer.prepare(scene, scale: sampling.scale ?? 1)
      let files = scene.resources.source()
      return try CapturedSnapshot(prepared, sampling: sampling, files: files, threads: Self.renderer.threads)
    }
    switch content {
    case .view(let view):
      var scene = Scene(size: try size ?? { throw Self.needsSize("a view") }())
      scene.canvas = view
      return try capture(scene)
    case .card(let card):
      return try capture(Scene(size: size ?? Self.canvas(around: card), cards: [card]))
    case .scene(var scene):
      scene.size = size ?? scene.size
      return try capture(scene)
    case .bitmap(let bitmap):
      guard size == nil, sampling.time == nil, sampling.fps == nil, sampling.scale ?? 1 == 1 else {
        throw RiffleError.input("a bitmap is drawn already", remedy: "leave out `size`, `at`, `fps` and `scale`")
      }
      return CapturedSnapshot(bitmap)
    }
  }

  /// The card, and room for its shadows.
  private static func canvas(around card: Card) throws -> Size {
    guard let width = card.width, let height = card.height else { throw needsSize("a card with no width or height") }
    let margin =
      card.shadows.map { (max(abs($0.x), abs($0.y)) + $0.blur * 1.5 + max(0, $0.spread)).rounded(.up) }.max() ?? 0
    return Size(width: width + 2 * margin, height: height + 2 * margin)
  }

  private static func needsSize(_ subject: String) -> RiffleError {
    .input("\(subject) needs a size to be drawn at", remedy: "pass one, as in `size: Size(width: 320, height: 200)`")
  }
}

extension Snapshottable where Self: ViewConvertible {
  /// The view, filling the `size` that the assertion is given.
  public var snapshotSubject: SnapshotSubject { SnapshotSubject(content: .view(view)) }
}

extension View: Snapshottable {}
extension Text: Snapshottable {}
extension Image: Snapshottable {}
extension Row: Snapshottable {}
extension Column: Snapshottable {}

extension Card: Snapshottable {
  /// The card at rest, on a transparent canvas with room for its shadows.
  public var snapshotSubject: SnapshotSubject { SnapshotSubject(content: .card(self)) }
}

extension Scene: Snapshottable {
  /// Every frame of the timeline, or the moment that the assertion names.
  public var snapshotSubject: SnapshotSubject { SnapshotSubject(content: .scene(self)) }
}

extension CardStack: Snapshottable {
  /// What the stack has played if it is recording, and otherwise how it looks now.
  public var snapshotSubject: SnapshotSubject { SnapshotSubject(content: .scene(isRecording ? scene : snapshot)) }
}

extension Bitmap: Snapshottable {
  /// The pixels as they are.
  public var snapshotSubject: SnapshotSubject { SnapshotSubject(content: .bitmap(self)) }
}
