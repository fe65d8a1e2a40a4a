import Glibc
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
  private var largestArea = 0

  /// Past this size, holding on to layers costs more memory than painting them again costs time.
  var isWorthKeeping: Bool { largestArea <= 6_000_000 }

  func paint(_ commands: [PaintCommand], as part: Part, in frame: PixelRect) throws -> Painting {
    largestArea = max(largestArea, frame.area)
    return try painters[part, default: IncrementalPainter()].paint(commands, in: frame, with: painter)
  }

  func picture(of sprite: Sprite, x: Int, y: Int, on backdrop: Painting) -> Painting {
    largestArea = max(largestArea, backdrop.layer.frame.area)
    return compositor.picture(of: sprite, x: x, y: y, on: backdrop)
  }

  func encode(_ painting: Painting, as format: OutputFormat, options: EncodingOptions) throws -> Encoded {
    largestArea = max(largestArea, painting.layer.frame.area)
    let kept = encoders.removeValue(forKey: format).flatMap { $0.options == options ? $0 : nil }
    guard let encoder = kept?.encoder ?? format.pictureEncoder?(options) else {
      return try Encoder.still(painting.layer.bitmap, as: format, options: options)
    }
    let file = try encoder.encodePicture(painting.layer.bitmap, changed: painting.changes(since: kept?.last))
    encoders[format] = (encoder, options, painting.generation)
    return file
  }
}

/// Lends each cache to one thread at a time.
final class ThreadCachePool: Sendable {
  private let idle = Monitor([(cache: ThreadCache, lastUser: pthread_t)]())

  func use<Result>(_ body: (ThreadCache) throws -> Result) rethrows -> Result {
    let thread = pthread_self()
    // The one that this thread had last is still in its core's cache.
    let kept = idle.update { idle in
      (idle.lastIndex { $0.lastUser == thread } ?? idle.indices.last).map { idle.remove(at: $0).cache }
    }
    let cache = kept ?? ThreadCache()
    defer { if cache.isWorthKeeping { idle.update { $0.append((cache, thread)) } } }
    return try body(cache)
  }
}
