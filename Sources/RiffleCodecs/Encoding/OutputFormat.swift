import RiffleCore

/// A kind of output: its names, its options, and how pictures or frames become its bytes.
package struct OutputFormat: Sendable, Hashable {
  package let name: String
  /// The first is the one that outputs get. For a folder it is that of each picture inside.
  package let fileExtensions: [String]
  /// Of the file, or of each picture in the folder.
  package let mediaType: String
  /// The names of the encoding options that it takes.
  package let options: Set<String>
  /// Whether a file name with its extension asks for it. One that shares another's extension has to be named.
  package var isImpliedByExtension = true
  /// Whether it is a folder with a picture for each frame.
  package var isFolder = false
  /// Whether a JSON file beside it says where its frames lie.
  package var hasMap = false
  package var longestSide = Int.max
  /// Frames are sampled no faster than this, for the reason given.
  package var rateLimit: (fps: Double, reason: String)?
  /// Whether browsers time its frames themselves, and so slow down very short ones.
  package var isTimedByBrowsers = false
  /// Whether it holds pages of shapes and text, and not pixels.
  package var isVector = false
  /// Whether one file holds every row.
  package var holdsEveryRow = false
  /// Writes into a picture's file how many of its pixels make an inch, if it can say so.
  package var stampResolution: (@Sendable (_ file: inout [UInt8], _ dpi: Double) -> Void)?
  /// Makes what encodes a picture, if it can hold one.
  package var pictureEncoder: (@Sendable (EncodingOptions) -> any PictureEncoder)?
  /// Encodes every frame as one file, if it can hold an animation.
  package var encodeAnimation: (@Sendable (AnimationTask) throws -> Encoded)?

  package init(
    _ name: String, extensions: [String], mediaType: String, options: Set<String>, _ setUp: (inout Self) -> Void
  ) {
    (self.name, fileExtensions, self.mediaType, self.options) = (name, extensions, mediaType, options)
    setUp(&self)
  }

  package static func == (a: Self, b: Self) -> Bool { a.name == b.name }
  package func hash(into hasher: inout Hasher) { hasher.combine(name) }

  package func check(width: Int, height: Int) throws {
    try PixelRect(width: width, height: height).requirePixels()
    guard max(width, height) > longestSide else { return }
    throw RiffleError.input(
      "\(name) holds at most \(longestSide.grouped) px a side, and the picture is \(width.grouped) × \(height.grouped)",
      remedy: "lower \(option: "scale"), or use png")
  }
}

/// Encodes one picture after another on one thread, and may keep work from each for the next.
package protocol PictureEncoder {
  /// A caller who knows where `bitmap` may differ from the previous picture gives that as `changed`.
  func encodePicture(_ bitmap: Bitmap, changed: PixelRect?) throws -> Encoded
}

/// An animation to encode.
package struct AnimationTask {
  package var source: any FrameSource
  package var options: EncodingOptions
  package var limits: Limits
  package var threads: Int
  /// Where the bytes may go as they are made, in place of into the result.
  package var output: (any OutputFile)?
  /// Counts frames, and starts again if they have to be encoded again.
  package var progress: (_ done: Int, _ total: Int) -> Void
}
