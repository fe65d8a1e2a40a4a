/// Bounds on what input may ask for. Each is checked before the memory is taken.
public struct Limits: Sendable, Hashable, Codable {
  /// The longest side of a canvas after scaling, in pixels.
  public var canvasSide = 16_384
  /// The area of a canvas after scaling, in pixels.
  public var canvasPixels = 64_000_000
  /// The area of a source image, in pixels.
  public var imagePixels = 128_000_000
  /// The size of an image or font file, in bytes.
  public var imageBytes = 64 << 20
  /// The size of a scene file or a request's body, in bytes.
  public var sceneBytes = 32 << 20
  /// How deep views and documents may nest.
  public var nesting = 64
  /// The views in one card, after YAML aliases.
  public var views = 20_000
  /// The characters in one text.
  public var textLength = 100_000
  /// The frames in one output.
  public var frames = 18_000
  /// The rows of data, after `copies`.
  public var rows = 1_000_000

  /// Creates the default limits.
  public init() {}

  package subscript(limit: Limit) -> Int {
    get { self[keyPath: limit.facts.property].clamped(to: 0...limit.ceiling) }
    set { self[keyPath: limit.facts.property] = newValue }
  }

  /// Throws if `amount` is past `limit`. `subject` starts the message, as in "the canvas".
  package func check(
    _ limit: Limit, _ amount: Int, of subject: @autoclosure () -> String, at location: FileLocation? = nil
  ) throws {
    guard amount > self[limit] else { return }
    let canRise = self[limit] < limit.ceiling
    throw RiffleError.input(
      "\(subject()) is past the limit of \(self[limit].grouped) \(limit.facts.unit)",
      remedy: canRise ? "make it smaller, or raise the limit with \(option: limit.flag)" : "make it smaller",
      at: location)
  }

  /// Checks a bitmap that is about to be drawn on.
  package func checkCanvas(width: Int, height: Int, of subject: String, at location: FileLocation? = nil) throws {
    var described: String { "\(subject) (\(width.grouped) × \(height.grouped) px)" }
    try check(.canvasSide, max(width, height), of: described, at: location)
    try check(.canvasPixels, width * height, of: described, at: location)
  }
}

/// One of the ``Limits``, with its flag.
package enum Limit: String, CaseIterable, Sendable {
  case canvasSide = "canvas-side"
  case canvasPixels = "canvas-pixels"
  case imagePixels = "image-pixels"
  case imageBytes = "image-bytes"
  case sceneBytes = "scene-bytes"
  case nesting, views
  case textLength = "text-length"
  case frames, rows

  package var flag: String { "limit-\(rawValue)" }

  /// The most that the limit can be raised to: Cairo, the stack and 32-bit offsets set these.
  package var ceiling: Int {
    switch self {
    case .canvasSide: 32_767
    case .canvasPixels, .imagePixels: 500_000_000
    case .nesting: 256
    default: 1 << 30
    }
  }

  package var facts: (property: WritableKeyPath<Limits, Int>, unit: String) {
    switch self {
    case .canvasSide: (\.canvasSide, "px a side")
    case .canvasPixels: (\.canvasPixels, "pixels in a canvas")
    case .imagePixels: (\.imagePixels, "pixels in an image")
    case .imageBytes: (\.imageBytes, "bytes in an image or font")
    case .sceneBytes: (\.sceneBytes, "bytes in a scene")
    case .nesting: (\.nesting, "levels of nesting")
    case .views: (\.views, "views in a card")
    case .textLength: (\.textLength, "characters in one text")
    case .frames: (\.frames, "frames in one output")
    case .rows: (\.rows, "rows")
    }
  }
}
