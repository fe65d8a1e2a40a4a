import RiffleCodecs
import RiffleCore

/// Two files played side by side, of which at least one is an animation.
///
/// Frames are paired by the time at which they show, since one encoder merges equal frames where another does not.
struct AnimationComparison {
  /// A pair of frames that differ. Its number and its time are those of the second file.
  struct Difference {
    var frame: SnapshotResult.Frame
    var comparison: Comparison
    var images: FrameImages?
  }

  /// WebP counts whole milliseconds, where APNG has fractions.
  private static let precision = 0.001
  /// How many differing frames a report shows.
  private static let mostShown = 12

  private(set) var differences: [Difference] = []
  private let expected: Player
  private let actual: Player
  private var isIdentical = true
  /// The frame of the second file that shows when the shorter one ends.
  private var partingFrame: SnapshotResult.Frame?

  /// Nil if both are stills. With `keepsImages`, the first differences have their pictures.
  init?(_ first: ImageFile, _ second: ImageFile, tolerance: Tolerance, limits: Limits, keepsImages: Bool) throws {
    let decoders = (try first.animation(), try second.animation())
    guard decoders.0 != nil || decoders.1 != nil else { return nil }
    expected = try Player(first, decoder: decoders.0, limits: limits)
    actual = try Player(second, decoder: decoders.1, limits: limits)
    repeat {
      let comparison = Comparison(expected.pixels, actual.pixels, tolerance: tolerance)
      isIdentical = isIdentical && comparison.isIdentical
      guard !comparison.isMatch, differences.last?.frame.index != actual.index else { continue }
      var difference = Difference(frame: moment, comparison: comparison)
      if keepsImages, differences.count < Self.mostShown {
        let diff = Comparison.diffImage(expected.pixels, actual.pixels, tolerance: tolerance, limits: limits)
        let encoder = PNGEncoder()
        difference.images = FrameImages(
          index: moment.index, time: moment.time, differing: comparison.differing,
          expected: try encoder.encode(Bitmap(expected.pixels)), actual: try encoder.encode(Bitmap(actual.pixels)),
          diff: try diff.map(encoder.encode))
      }
      differences.append(difference)
    } while try advance()
  }

  private var moment: SnapshotResult.Frame {
    SnapshotResult.Frame(index: actual.index, time: max(expected.start, actual.start).stored)
  }

  /// Moves on whichever frame ends first, or both. A file that has ended holds its last frame.
  private mutating func advance() throws -> Bool {
    let playing = [expected, actual].filter { $0.hasMore }
    guard let end = playing.map(\.end).min() else { return false }
    for player in playing where player.end <= end + Self.precision { try player.advance() }
    if playing.count == 1, end + Self.precision >= (playing[0] === actual ? expected : actual).end {
      partingFrame = partingFrame ?? moment
    }
    return true
  }

  func result(named name: String) -> SnapshotResult {
    let (had, has) = (expected.index + 1, actual.index + 1)
    var result = SnapshotResult(name: name, status: .passed, summary: "the same")
    if let first = differences.first {
      result = SnapshotResult(name: name, comparison: first.comparison)
      result.reasons = ["in frame \(first.frame.index), \(result.summary)"]
    } else if !isIdentical {
      result.summary = "the same, within the tolerance"
    }
    (result.frameCount, result.storedFrameCount) = (has, had)
    result.differingFrames = differences.map(\.frame.index)
    result.artifacts = differences.compactMap(\.images)
    result.firstDifferingFrame = differences.first?.frame

    var changes: [String] = []
    if abs(expected.end - actual.end) > Self.precision {
      changes.append("the length changed from \(expected.end.stored.plain) s to \(actual.end.stored.plain) s")
      result.firstDifferingFrame = result.firstDifferingFrame ?? partingFrame ?? moment
    }
    if let before = expected.plays, let now = actual.plays, before != now {
      func spelt(_ plays: Int) -> String { plays == 0 ? "for ever" : plays == 1 ? "once" : "\(plays) times" }
      changes.append("it plays \(spelt(now)), not \(spelt(before))")
    }
    if let first = differences.first?.frame {
      let extent = "\(differences.count) of \(has.counting("frame")) changed"
      result.summary = "\(extent); the first to differ is frame \(first.index), at \(first.time.plain) s"
      result.reasons += changes
    } else if let change = changes.first {
      (result.status, result.summary, result.reasons) = (.changed, change, Array(changes.dropFirst()))
    }
    return result
  }
}

/// A file at one of its frames. A still is one frame that takes no time.
private final class Player {
  private(set) var pixels: StraightPixels
  private(set) var index = 0
  /// Seconds.
  private(set) var start = 0.0
  private(set) var end: Double
  private var following: DecodedFrame?
  private let file: ImageFile
  private let decoder: (any AnimationDecoder)?
  private let limits: Limits

  var hasMore: Bool { following != nil }
  var plays: Int? { decoder?.plays }

  init(_ file: ImageFile, decoder: (any AnimationDecoder)?, limits: Limits) throws {
    (self.file, self.decoder, self.limits) = (file, decoder, limits)
    let first = try file.placingErrors { try decoder?.next() }
    (pixels, end) = (try first?.pixels ?? file.pixels(), first?.duration ?? 0)
    following = try file.placingErrors { try decoder?.next() }
  }

  func advance() throws {
    guard let frame = following else { return }
    (pixels, index, start, end) = (frame.pixels, index + 1, end, end + frame.duration)
    try limits.check(.frames, index + 1, of: file.path.quoted)
    following = try file.placingErrors { try decoder?.next() }
  }
}
