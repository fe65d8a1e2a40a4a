import RiffleCodecs
import RiffleRaster

/// A part of a picture that is painted on its own.
enum Part: Hashable {
  case canvas, shadow
  case face(Face)
  case overlay(SwipeDirection)
}

/// What one thread keeps from one picture to the next. All of it is found by content, so any picture may use any.
final class ThreadCache {
  let painter = Painter()
  private var compositor = DamageCompositor()
  private var painters: [Part: IncrementalPainter] = [:]
  private var encoders:
    [OutputFormat: (encoder: any PictureEncoder, options: EncodingOptions, last: Painting.Generation)] = [:]
  /// The pixels of each part's layers, and with no part those of the whole picture.
  private var areas: [Part?: Int] = [:]
  private var largestFile = 0

  /// Whether its layers are too large to keep on the chance that a later scene is alike.
  var isLarge: Bool { areas.values.contains { $0 > 6_000_000 } }
  /// At most. A part has two layers, and so do the compositor and an encoder together, besides their caches.
  var byteCount: Int {
    let encoder = Encoder.cacheBudget + (largestFile < Encoder.smallestKeptFile ? 0 : largestFile)
    return 8 * areas.values.reduce(0, +) + painter.byteCount + encoders.count * encoder
  }

  func paint(_ commands: [PaintCommand], as part: Part, in frame: PixelRect) throws -> Painting {
    areas[part] = frame.area
    return try painters[part, default: IncrementalPainter()].paint(commands, in: frame, with: painter)
  }

  /// `cards` has the lowest first.
  func picture(of cards: [PosedSprite], on backdrop: Painting) throws -> Painting {
    areas[nil] = max(areas[nil] ?? 0, backdrop.layer.frame.area)
    return try compositor.picture(of: cards, on: backdrop)
  }

  func encode(_ painting: Painting, as format: OutputFormat, options: EncodingOptions) throws -> Encoded {
    areas[nil] = max(areas[nil] ?? 0, painting.layer.frame.area)
    let kept = encoders.removeValue(forKey: format).flatMap { $0.options == options ? $0 : nil }
    guard let encoder = kept?.encoder ?? format.pictureEncoder?(options) else {
      return try Encoder.still(painting.layer.bitmap, as: format, options: options)
    }
    let file = try encoder.encodePicture(painting.layer.bitmap, changed: painting.changes(since: kept?.last))
    encoders[format] = (encoder, options, painting.generation)
    largestFile = max(largestFile, file.bytes.count)
    return file
  }
}
