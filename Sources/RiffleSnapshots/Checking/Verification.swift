import RiffleCodecs
import RiffleCore

/// One take held against its baseline, frame by frame.
struct Verification {
  let take: Take
  let baseline: Baseline
  let stored: Manifest
  let tolerance: Tolerance
  let limits: Limits
  /// For each key frame of the baseline that the take has too.
  private(set) var comparisons: [Int: Comparison] = [:]
  private(set) var differingFrames: [Int] = []
  /// How the cards are misplaced in the first frame where they are.
  private var misplacement: [String] = []

  private var isAnimated: Bool { stored.fps != nil || take.manifest.fps != nil }

  init(_ take: Take, against baseline: Baseline, stored: Manifest, tolerance: Tolerance, limits: Limits) throws {
    self.take = take
    self.baseline = baseline
    self.stored = stored
    self.tolerance = tolerance
    self.limits = limits
    // A picture is what a reviewer approved, so it is the judge of its frame, and the hash is not.
    for (index, frame) in stored.frames.prefix(take.manifest.frames.count).enumerated() {
      guard let expected = try baseline.picture(of: frame, limits: limits)?.pixels() else { continue }
      comparisons[index] = Comparison(expected, StraightPixels(try take.picture(index)), tolerance: tolerance)
    }
    findDifferingFrames()
  }

  private mutating func findDifferingFrames() {
    let (old, new) = (stored.frames, take.manifest.frames)
    var (before, now, keys) = (Placements(), Placements(), stored.keyIndices[...])
    var lastKey = 0
    for index in 0..<min(old.count, new.count) {
      before.apply(old[index].cards)
      now.apply(new[index].cards)
      if keys.first == index { lastKey = keys.removeFirst() }
      if comparisons[index]?.isMatch ?? (old[index].hash == new[index].hash) { continue }
      let moves = now.changes(from: before)
      // A hash cannot say how far off a frame is. It passes for the noise that a key frame beside it was allowed.
      let beside = [lastKey, keys.first].compactMap { $0.flatMap { comparisons[$0] } }
      let isNoise = comparisons[index] == nil && beside.allSatisfy(\.isMatch) && !beside.allSatisfy(\.isIdentical)
      if isNoise, moves.isEmpty { continue }
      differingFrames.append(index)
      if misplacement.isEmpty { misplacement = moves.map { isAnimated ? "in frame \(index), \($0)" : $0 } }
    }
    differingFrames += min(old.count, new.count)..<max(old.count, new.count)
  }

  func result(named name: String) -> SnapshotResult {
    let shown = differingFrames.first { comparisons[$0] != nil }
    var result = SnapshotResult(name: name, status: .passed, summary: "the same")
    if let comparison = comparisons[shown ?? 0], shown != nil || differingFrames.isEmpty {
      result = SnapshotResult(name: name, comparison: comparison)
    }
    result.frameCount = max(stored.frames.count, take.manifest.frames.count)
    result.storedFrameCount = stored.frames.count
    let explanation = Explanation(old: stored, new: take.manifest)
    guard let first = differingFrames.first else {
      result.reasons = explanation.fonts
      return result
    }
    result.status = .changed
    let causes = explanation.settings + explanation.fonts.capped + explanation.views.capped + misplacement.capped
    result.reasons = causes + explanation.libraries
    if result.reasons.isEmpty, !stored.libraries.isEmpty {
      result.reasons = [
        "the layout, text, fonts and libraries are as recorded, so look at colours, styles, images and effects"
      ]
    }
    guard isAnimated else { return result }
    if let shown { result.reasons.insert("in frame \(shown), \(result.summary)", at: 0) }
    let time = (first < take.manifest.frames.count ? take.manifest : stored).frames[first].time
    result.differingFrames = differingFrames
    result.firstDifferingFrame = SnapshotResult.Frame(index: first, time: time)
    let (had, has) = (stored.frames.count, take.manifest.frames.count)
    let extent =
      had == has
      ? "\(differingFrames.count) of \(has.counting("frame")) changed"
      : "\(has.counting("frame")) against \(had) in the baseline"
    result.summary = "\(extent); the first to differ is frame \(first), at \(time.stored.plain) s"
    return result
  }
}

extension [String] {
  /// The first few, so that one change that moves everything does not bury the rest.
  fileprivate var capped: [String] { count <= 7 ? self : prefix(6) + ["and \(count - 6) more like these"] }
}
