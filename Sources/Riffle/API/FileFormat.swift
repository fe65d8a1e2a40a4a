import RiffleCodecs

/// A kind of file that Riffle writes.
public struct FileFormat: Sendable, Hashable, CaseIterable, CustomStringConvertible {
  package let output: OutputFormat

  package init(_ output: OutputFormat) { self.output = output }

  /// The format with this name or file extension, such as `"jpeg"` or `"jpg"`.
  public init?(name: String) {
    guard let output = OutputFormat(name: name) else { return nil }
    self.output = output
  }

  /// Its name, as the command line spells it.
  public var description: String { output.name }
  /// The value for a `Content-Type` header. For ``frames`` it is that of each picture.
  public var mediaType: String { output.mediaType }
  /// The usual extension, with no dot.
  public var fileExtension: String { output.fileExtensions[0] }

  /// Every format.
  public static var allCases: [FileFormat] { OutputFormat.all.map(FileFormat.init) }

  /// A still with full transparency.
  public static let png = FileFormat(.png)
  /// A still with no transparency.
  public static let jpeg = FileFormat(.jpeg)
  /// An animation if the scene has a timeline and no moment is asked for, and else a still.
  public static let webp = FileFormat(.webp)
  /// An animation of at most 255 colours.
  public static let gif = FileFormat(.gif)
  /// An animation with the exact pixels.
  public static let apng = FileFormat(.apng)
  /// A folder with a PNG for each frame.
  public static let frames = FileFormat(.frames)
  /// Every frame in one PNG, with a map.
  public static let sheet = FileFormat(.sheet)
  /// H.264 video. It needs `ffmpeg`.
  public static let mp4 = FileFormat(.mp4)
  /// VP9 video with transparency. It needs `ffmpeg`.
  public static let webm = FileFormat(.webm)
  /// Pages of shapes and text.
  public static let pdf = FileFormat(.pdf)
  /// A still of shapes and text.
  public static let svg = FileFormat(.svg)
}
