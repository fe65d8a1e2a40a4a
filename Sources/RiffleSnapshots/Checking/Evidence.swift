import RiffleCodecs
import RiffleCore

/// The image files of one frame, as far as they are known.
package struct Shot: Sendable {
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
enum Evidence {
  /// Bounds on the frames of one animation that are there only to scrub through.
  private static let (mostFrames, mostBytes) = (120, 8 << 20)

  static func shots(of verification: Verification) throws -> [Shot] {
    let (take, stored, encoder) = (verification.take, verification.stored, PNGEncoder())
    let differing = Set(verification.differingFrames)
    let essential = stored.keyIndices + verification.differingFrames.prefix(1)
    return try shots(essential: essential, among: take.manifest.frames.indices) { index in
      let bitmap = index < take.manifest.frames.count ? try take.picture(index) : nil
      var shot = Shot(index: index, time: (bitmap == nil ? stored : take.manifest).frames[index].time)
      shot.isDifferent = differing.contains(index)
      shot.differing = verification.comparisons[index]?.differing
      shot.actual = try bitmap.map(encoder.encode)
      guard index < stored.frames.count else { return shot }
      let file = try verification.baseline.picture(of: stored.frames[index], limits: verification.limits)
      let isSame = bitmap != nil && stored.frames[index].hash == take.manifest.frames[index].hash
      shot.expected = file?.bytes ?? (isSame ? shot.actual : nil)
      guard shot.isDifferent, let file, let bitmap else { return shot }
      shot.diff = try Comparison.diffImage(
        file.pixels(), StraightPixels(bitmap), tolerance: verification.tolerance, limits: verification.limits
      ).map(PNGEncoder().encode)
      return shot
    }
  }

  /// For a take with no baseline.
  static func shots(of take: Take) throws -> [Shot] {
    let (frames, encoder) = (take.manifest.frames, PNGEncoder())
    return try shots(essential: take.manifest.keyIndices, among: frames.indices) {
      Shot(index: $0, time: frames[$0].time, actual: try encoder.encode(take.picture($0)))
    }
  }

  /// For a baseline with no take.
  static func shots(of baseline: Baseline, stored: Manifest, limits: Limits) throws -> [Shot] {
    try shots(essential: stored.keyIndices, among: 0..<0) {
      Shot(
        index: $0, time: stored.frames[$0].time,
        expected: try baseline.picture(of: stored.frames[$0], limits: limits)?.bytes)
    }
  }

  /// The essential frames, and as many others as there is room for.
  private static func shots(essential: [Int], among frames: Range<Int>, make: (Int) throws -> Shot) throws -> [Shot] {
    let first = Set(essential.spread(mostFrames))
    let shots = try first.map(make)
    let typical = max(1, shots.compactMap { $0.actual?.count }.max() ?? 0)
    let others = frames.filter { !first.contains($0) }.spread(min(mostFrames - first.count, mostBytes / typical))
    return try (shots + others.map(make)).sorted { $0.index < $1.index }
  }
}
