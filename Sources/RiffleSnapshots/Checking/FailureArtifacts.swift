import RiffleCodecs
import RiffleCore

/// The image files of one frame, as far as they are known.
package struct FrameImages: Sendable {
  package var index = 0
  package var time = 0.0
  package var isDifferent = true
  package var differing: Int?
  package var expected: [UInt8]?
  package var actual: [UInt8]?
  package var diff: [UInt8]?

  var byteCount: Int { [expected, actual, diff].reduce(0) { $0 + ($1?.count ?? 0) } }
}

/// The pictures that show a failure.
enum FailureArtifacts {
  /// Bounds on the frames of one animation that are there only to scrub through.
  private static let (mostFrames, mostBytes) = (120, 8 << 20)

  static func frameImages(of verification: Verification) throws -> [FrameImages] {
    let (capture, stored, encoder) = (verification.capture, verification.stored, PNGEncoder())
    let differing = Set(verification.differingFrames)
    let essential = stored.keyIndices + verification.differingFrames.prefix(1)
    return try frameImages(essential: essential, among: capture.manifest.frames.indices) { index in
      let bitmap = index < capture.manifest.frames.count ? try capture.picture(index) : nil
      var images = FrameImages(index: index, time: (bitmap == nil ? stored : capture.manifest).frames[index].time)
      images.isDifferent = differing.contains(index)
      images.differing = verification.comparisons[index]?.differing
      images.actual = try bitmap.map(encoder.encode)
      guard index < stored.frames.count else { return images }
      let file = try verification.baseline.picture(of: stored.frames[index], limits: verification.limits)
      let isSame = bitmap != nil && stored.frames[index].hash == capture.manifest.frames[index].hash
      images.expected = file?.bytes ?? (isSame ? images.actual : nil)
      guard images.isDifferent, let file, let bitmap else { return images }
      images.diff = try Comparison.diffImage(
        file.pixels(), StraightPixels(bitmap), tolerance: verification.tolerance, limits: verification.limits
      ).map(PNGEncoder().encode)
      return images
    }
  }

  /// For a capture with no baseline.
  static func frameImages(of capture: CapturedSnapshot) throws -> [FrameImages] {
    let (frames, encoder) = (capture.manifest.frames, PNGEncoder())
    return try frameImages(essential: capture.manifest.keyIndices, among: frames.indices) {
      FrameImages(index: $0, time: frames[$0].time, actual: try encoder.encode(capture.picture($0)))
    }
  }

  /// For a baseline with no capture.
  static func frameImages(of baseline: Baseline, stored: Manifest, limits: Limits) throws -> [FrameImages] {
    try frameImages(essential: stored.keyIndices, among: 0..<0) {
      FrameImages(
        index: $0, time: stored.frames[$0].time,
        expected: try baseline.picture(of: stored.frames[$0], limits: limits)?.bytes)
    }
  }

  /// The essential frames, and as many others as there is room for.
  private static func frameImages(essential: [Int], among frames: Range<Int>, make: (Int) throws -> FrameImages) throws
    -> [FrameImages]
  {
    let first = Set(essential.spread(mostFrames))
    let frameImages = try first.map(make)
    let typical = max(1, frameImages.compactMap { $0.actual?.count }.max() ?? 0)
    let others = frames.filter { !first.contains($0) }.spread(min(mostFrames - first.count, mostBytes / typical))
    return try (frameImages + others.map(make)).sorted { $0.index < $1.index }
  }
}
