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
final class Workspace {
  let painter = Painter()
  private var easels: [Part: Easel] = [:]
  private var encoders: [PNGCompression: PNGEncoder] = [:]
  private var largestArea = 0

  /// Past this size, holding on to layers costs more memory than painting them again costs time.
  var isWorthKeeping: Bool { largestArea <= 6_000_000 }

  func paint(_ marks: [Mark], as part: Part, in frame: PixelRect) throws -> Layer {
    largestArea = max(largestArea, frame.area)
    return try easels[part, default: Easel()].paint(marks, in: frame, with: painter)
  }

  func png(of bitmap: Bitmap, compression: PNGCompression) throws -> [UInt8] {
    largestArea = max(largestArea, bitmap.pixels.count)
    let encoder = encoders[compression] ?? PNGEncoder(compression: compression)
    encoders[compression] = encoder
    return try encoder.encode(bitmap)
  }
}

/// Lends each workspace to one thread at a time.
final class WorkspacePool: Sendable {
  private let idle = Monitor([(workspace: Workspace, lastUser: pthread_t)]())

  func use<Result>(_ body: (Workspace) throws -> Result) rethrows -> Result {
    let thread = pthread_self()
    // The one that this thread had last is still in its core's cache.
    let kept = idle.update { idle in
      (idle.lastIndex { $0.lastUser == thread } ?? idle.indices.last).map { idle.remove(at: $0).workspace }
    }
    let workspace = kept ?? Workspace()
    defer { if workspace.isWorthKeeping { idle.update { $0.append((workspace, thread)) } } }
    return try body(workspace)
  }
}
