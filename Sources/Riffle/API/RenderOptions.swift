import RiffleCodecs

/// How a scene becomes a file. Each property has the name of a flag of `riffle render`, and nil is its default.
///
/// A value that is out of range, or that the format has no use for, is an error when the render starts.
public struct RenderOptions: Sendable, Hashable {
  /// How a GIF shows the colours that its palette lacks.
  @nonexhaustive public enum Dither: String, Sendable { case none, ordered, diffusion }
  /// How hard PNG, JPEG and WebP data is compressed.
  @nonexhaustive public enum Compression: String, Sendable { case fast, small }
  /// The sides of a card that are drawn.
  @nonexhaustive public enum Faces: String, Sendable { case front, back, both }

  /// Whether writing a template leaves alone each output whose scene, row and files are as they were.
  public var changed = false
  /// Whether writing a template removes what an earlier run of it wrote into the folder, and this one did not.
  public var clean = false

  /// Its input, its output and its limits are not used.
  package var request: RenderRequest

  package init(_ request: RenderRequest) { self.request = request }

  /// Creates options. The rest are set as properties.
  public init(
    format: FileFormat? = nil, at: Double? = nil, fps: Double? = nil, scale: Double = 1, quality: Int? = nil,
    strict: Bool = false
  ) {
    request = RenderRequest(input: .init(path: ""))
    (self.format, self.at, self.fps) = (format, at, fps)
    (self.scale, self.quality, self.strict) = (scale, quality, strict)
  }

  /// The format of a file that is written. The default is the one that its path's extension names.
  public var format: FileFormat? {
    get { request.format.map(FileFormat.init) }
    set { request.format = newValue?.output }
  }

  /// The moment of a still, in seconds.
  public var at: Double? {
    get { request.time }
    set { request.time = newValue }
  }

  /// Frames a second. The default is 50.
  public var fps: Double? {
    get { request.fps }
    set { request.fps = newValue }
  }

  /// Pixels to the point.
  public var scale: Double {
    get { request.scale }
    set { request.scale = newValue }
  }

  /// Whether a warning is thrown as an error.
  public var strict: Bool {
    get { request.isStrict }
    set { request.isStrict = newValue }
  }

  /// Whether a text that would be cut short is an error.
  public var noEllipsis: Bool {
    get { request.refusesEllipsis }
    set { request.refusesEllipsis = newValue }
  }

  /// From 1 to 100, for the formats that lose detail. WebP at 100 loses none.
  public var quality: Int? {
    get { request.encoding.quality }
    set { request.encoding.quality = newValue }
  }

  /// The quality is lowered until the file is no larger than this.
  public var maxBytes: Int? {
    get { request.encoding.maxBytes }
    set { request.encoding.maxBytes = newValue }
  }

  /// What shows through transparent pixels, in a format that cannot hold them.
  public var matte: Color? {
    get { request.encoding.matte }
    set { request.encoding.matte = newValue }
  }

  /// How many times an animation plays. The default is 0, for ever.
  public var loop: Int? {
    get { request.encoding.loop }
    set { request.encoding.loop = newValue }
  }

  /// Whether an animation plays forward and then backward.
  public var bounce: Bool {
    get { request.encoding.bounce }
    set { request.encoding.bounce = newValue }
  }

  /// Whether the last frame is left out, so that a loop does not show its ends twice.
  public var seamless: Bool {
    get { request.encoding.isSeamless }
    set { request.encoding.isSeamless = newValue }
  }

  /// How many moments are averaged for each frame.
  public var motionBlur: Int? {
    get { request.encoding.motionBlur }
    set { request.encoding.motionBlur = newValue }
  }

  /// From 0 to 100: how far a GIF's pixels may stray, for a smaller file.
  public var lossy: Int? {
    get { request.encoding.lossy }
    set { request.encoding.lossy = newValue }
  }

  /// How a GIF is dithered. The default is `ordered`.
  public var dither: Dither? {
    get { request.encoding.dither.flatMap { Dither(rawValue: $0.rawValue) } }
    set { request.encoding.dither = newValue.flatMap { .init(rawValue: $0.rawValue) } }
  }

  /// The effort for PNG, JPEG and WebP data.
  public var compression: Compression {
    get { Compression(rawValue: request.encoding.compression.rawValue) ?? .fast }
    set { request.encoding.compression = .init(rawValue: newValue.rawValue) ?? .fast }
  }

  /// The side of each card to draw. `both` makes two outputs of each row, so it needs a ``SceneTemplate``.
  public var face: Faces? {
    get { request.print.faces.flatMap { Faces(rawValue: $0.rawValue) } }
    set { request.print.faces = newValue.flatMap { .init(rawValue: $0.rawValue) } }
  }

  /// Whether a card that has no canvas is cut to its own size, without its bleed.
  public var trim: Bool {
    get { request.print.isTrimmed }
    set { request.print.isTrimmed = newValue }
  }

  /// Whether each card's trim line and safe line are drawn.
  public var guides: Bool {
    get { request.print.showsGuides }
    set { request.print.showsGuides = newValue }
  }

  /// The name of one of a ``SceneTemplate``'s `pages`, which its cards are then put on.
  public var pages: String? {
    get { request.print.pages }
    set { request.print.pages = newValue }
  }
}
