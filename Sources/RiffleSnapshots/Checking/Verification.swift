import RiffleCodecs
import RiffleCore

/// One capture held against its baseline, frame by frame.
struct Verification {
  let capture: CapturedSnapshot
  let baseline: Baseline
  let stored: Manifest
  let tolerance: Tolerance
  let limits: Limits
  /// For each key frame of the baseline that the capture has too.
  private(set) var comparisons: [Int: Comparison] = [:]
  private(set) var differingFrames: [Int] = []
  /// How many frames have another hash and no picture, and are taken to be within the tolerance.
  private var unmeasured = 0
  /// The first frame that would be one of those, but shows what no key frame does.
  private var blindSpot: (frame: Int, surface: String)?
  /// How cards, views and variables are misplaced in the first frame where they are.
  private var misplacement: [String] = []

  private var isAnimated: Bool { stored.fps != nil || capture.manifest.fps != nil }

  init(_ capture: CapturedSnapshot, against baseline: Baseline, stored: Manifest, tolerance: Tolerance, limits: Limits)
    throws
  {
    self.capture = capture
    self.baseline = baseline
    self.stored = stored
    self.tolerance = tolerance
    self.limits = limits
    // A picture is what a reviewer approved, so it is the judge of its frame, and the hash is not.
    for (index, frame) in stored.frames.prefix(capture.manifest.frames.count).enumerated() {
      guard let expected = try baseline.picture(of: frame, limits: limits)?.pixels() else { continue }
      comparisons[index] = Comparison(expected, StraightPixels(try capture.picture(index)), tolerance: tolerance)
    }
    try findDifferingFrames()
  }

  private mutating func findDifferingFrames() throws {
    let (old, new) = (stored.frames, capture.manifest.frames)
    var (before, now, keys) = (Placements(), Placements(), stored.keyIndices[...])
    var (valuesBefore, valuesNow) = (AnimatedValues(), AnimatedValues())
    var (lastKey, measured) = (0, VisibilityEstimate?.none)
    for index in 0..<min(old.count, new.count) {
      before.apply(old[index].cards)
      now.apply(new[index].cards)
      valuesBefore.apply(old[index].values)
      valuesNow.apply(new[index].values)
      if keys.first == index { lastKey = keys.removeFirst() }
      if comparisons[index]?.isMatch ?? (old[index].hash == new[index].hash) { continue }
      // A frame that repeats a key frame, as in a wait, is measured against that picture.
      let repeatsKey = index != lastKey && old[index].hash == old[lastKey].hash
      if repeatsKey, try matches(index, key: lastKey) { continue }
      let moves = now.changes(from: before) + valuesNow.changes(from: valuesBefore)
      // A hash cannot say how far off a frame is. It passes for the noise that a key frame beside it was allowed.
      let beside = [lastKey, keys.first].compactMap { $0.flatMap { comparisons[$0] } }
      let isMeasured = comparisons[index] != nil || repeatsKey
      let isNoise = !isMeasured && beside.allSatisfy(\.isMatch) && !beside.allSatisfy(\.isIdentical)
      if isNoise, moves.isEmpty {
        // The key frames say nothing of a side, an overlay or a card that shows only between them.
        let seen = try measured ?? VisibilityEstimate(bestOf: comparisons.keys.map(capture.visibility))
        measured = seen
        guard let surface = try capture.visibility(of: index).surfaces(missedBy: seen).first else {
          unmeasured += 1
          continue
        }
        blindSpot = blindSpot ?? (index, surface)
      }
      differingFrames.append(index)
      if misplacement.isEmpty { misplacement = moves.map { isAnimated ? "in frame \(index), \($0)" : $0 } }
    }
    differingFrames += min(old.count, new.count)..<max(old.count, new.count)
  }

  /// Whether a frame of the capture is within the tolerance of the picture of a key frame.
  private func matches(_ index: Int, key: Int) throws -> Bool {
    let frames = capture.manifest.frames
    if frames[index].hash == frames[key].hash { return comparisons[key]?.isMatch == true }
    guard tolerance != .exact, let expected = try baseline.picture(of: stored.frames[key], limits: limits)?.pixels()
    else { return false }
    return Comparison(expected, StraightPixels(try capture.picture(index)), tolerance: tolerance).isMatch
  }

  /// What the tolerance could not be applied to.
  private var caveats: [String] {
    let unseen = blindSpot.map {
      "frame \($0.frame) shows \($0.surface), which no key frame shows well, so the tolerance does not cover it"
    }
    let passed = "\(unmeasured.counting("changed frame")) between the key frames went unmeasured"
    let lines = (unseen.map { [$0] } ?? []) + (unmeasured > 0 ? [passed] : [])
    return lines.isEmpty ? [] : lines + ["a baseline with \(stored.frames.count) key frames has every frame measured"]
  }

  func result(named name: String) -> SnapshotResult {
    let shown = differingFrames.first { comparisons[$0] != nil }
    var result = SnapshotResult(name: name, status: .passed, summary: "the same")
    if let comparison = comparisons[shown ?? 0], shown != nil || differingFrames.isEmpty {
      result = SnapshotResult(name: name, comparison: comparison)
    }
    result.frameCount = max(stored.frames.count, capture.manifest.frames.count)
    result.storedFrameCount = stored.frames.count
    result.unmeasuredFrames = unmeasured
    let explanation = Explanation(old: stored, new: capture.manifest)
    guard let first = differingFrames.first else {
      if unmeasured > 0 { result.summary = "the key frames are within the tolerance" }
      result.reasons = caveats + explanation.fonts
      return result
    }
    result.status = .changed
    let causes = [
      explanation.settings, explanation.steps.capped, explanation.fonts.capped, explanation.views.capped,
      explanation.styles.capped, misplacement.capped,
    ].flatMap { $0 }
    result.reasons = causes + explanation.libraries
    if result.reasons.isEmpty, !stored.libraries.isEmpty {
      result.reasons = [
        stored.settings == nil
          ? "the layout, text, fonts and libraries are as recorded, so look at colours, styles, images and effects"
          : "the layout, text, styles, steps, fonts and libraries are as recorded, so look at what the images hold"
      ]
    }
    guard isAnimated else { return result }
    result.reasons += caveats
    if let shown { result.reasons.insert("in frame \(shown), \(result.summary)", at: 0) }
    let time = (first < capture.manifest.frames.count ? capture.manifest : stored).frames[first].time
    result.differingFrames = differingFrames
    result.firstDifferingFrame = SnapshotResult.Frame(index: first, time: time)
    let (had, has) = (stored.frames.count, capture.manifest.frames.count)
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
