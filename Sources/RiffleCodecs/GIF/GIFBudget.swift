import Glibc
import RiffleCore

/// Makes the best-looking GIF that fits in a number of bytes.
///
/// The settings lie on one ladder, from the best to the smallest. A few rungs are estimated from sampled frames, and
/// the others are guessed from those. The size of each whole attempt then corrects both.
struct GIFBudget {
  private struct Rung: Equatable {
    var fps: Double
    var lossiness: Int
    var quality: Int

    /// The logarithm of a typical file's size, but for a constant.
    var weight: Double {
      0.9 * log(fps) - log(1 + Double(lossiness).squareRoot() / 5)
        + log(log2(Double(GIFEncoder.colorCount(quality: quality))))
    }
  }

  /// Slight loss is hardest to see, then a lower rate, then heavy loss. Fewer colours come last, as they cause bands.
  /// The rates but the last have whole delays.
  private static let ladder: [Rung] = {
    let steps: [(fps: Double, lossiness: Int)] = [
      (50, 0), (50, 5), (50, 10), (100 / 3, 10), (100 / 3, 15), (25, 15), (25, 20), (20, 20), (20, 25), (50 / 3, 25),
      (15, 25), (15, 30), (15, 40), (15, 50), (15, 65), (15, 80), (15, 100),
    ]
    return steps.map { Rung(fps: $0.fps, lossiness: $0.lossiness, quality: 100) }
      + [75, 60, 45, 30, 15, 1].map { Rung(fps: 15, lossiness: 100, quality: $0) }
  }()

  private let task: AnimationTask
  private let maxBytes: Int
  private let full: GIFEncoder
  private var rungs: [Rung] = []
  private var palettes: [Int: GIFEncoder.Palettes] = [:]
  private var estimates: [Int: Double] = [:]

  /// `full` has every frame. The options' rate and quality are the most that is used, and their lossiness is kept.
  init(_ full: GIFEncoder, task: AnimationTask, maxBytes: Int) throws {
    (self.full, self.task, self.maxBytes) = (full, task, maxBytes)
    let source = task.source
    let canSlow = try source.count > 1 && source.resampled(fps: source.fps) != nil
    for rung in Self.ladder {
      let own = Rung(
        fps: canSlow ? min(rung.fps, source.fps) : source.fps, lossiness: task.options.lossy ?? rung.lossiness,
        quality: min(rung.quality, task.options.quality ?? 100))
      if own != rungs.last { rungs.append(own) }
    }
  }

  mutating func encode() throws -> Encoded {
    // Every rung before `open` is too large, and the one at its end is the best that is known to fit.
    var open = rungs.indices
    var (best, smallest): (Encoded?, Int) = (nil, .max)
    // A file that may fit as it is gets the benefit of the doubt, since a budget should not change that one.
    var place =
      try estimate(0) <= 1.25 * Double(maxBytes)
      ? 0 : firstFitting(in: open, correction: 1, estimating: 2) ?? open.count - 1
    while true {
      let attempt = try encode(rungs[place])
      smallest = min(smallest, attempt.bytes.count)
      if attempt.bytes.count <= maxBytes {
        (best, open) = (attempt, open.lowerBound..<place)
        if attempt.bytes.count >= maxBytes / 10 * 8 { break }
      } else {
        open = place + 1..<open.upperBound
      }
      let next = try firstFitting(in: open, correction: Double(attempt.bytes.count) / guess(place), estimating: 1)
      guard let next = next ?? (best == nil ? open.last : nil) else { break }
      place = next
    }
    guard let best else { throw EncodingOptions.doesNotFit(in: maxBytes, smallest: smallest) }
    return best
  }

  /// The best rung that should fit. Up to `count` guesses are checked with an estimate.
  private mutating func firstFitting(in range: Range<Int>, correction: Double, estimating count: Int) throws -> Int? {
    // A still's estimate is exact.
    let room = Double(maxBytes) * (task.source.count > 1 ? 0.97 : 1) / correction
    func best() -> Int? { range.first { guess($0) <= room } }
    for _ in 0..<count {
      guard let place = best() ?? range.last, estimates[place] == nil else { break }
      _ = try estimate(place)
    }
    // Colours are not given up on a guess.
    if let last = range.last(where: { rungs[$0].quality == rungs[0].quality }), best() ?? .max > last {
      _ = try estimate(last)
    }
    return best()
  }

  /// A rung's size, going by the two nearest that have been estimated.
  private func guess(_ place: Int) -> Double {
    let known = estimates.sorted { (abs($0.key - place), $0.key) < (abs($1.key - place), $1.key) }
    guard let nearest = known.first else { return .infinity }
    var slope = 1.0
    if known.count > 1, case let run = rungs[known[1].key].weight - rungs[nearest.key].weight, run != 0 {
      slope = (log(known[1].value / nearest.value) / run).clamped(to: 0.3...2)
    }
    return nearest.value * exp(slope * (rungs[place].weight - rungs[nearest.key].weight))
  }

  private mutating func estimate(_ place: Int) throws -> Double {
    if let known = estimates[place] { return known }
    let size = try encoder(for: rungs[place]).estimatedSize(palettes: palettes(for: rungs[place]))
    estimates[place] = size
    return size
  }

  private mutating func encode(_ rung: Rung) throws -> Encoded {
    let (encoder, palettes) = (try encoder(for: rung), try palettes(for: rung))
    var encoded = Encoded(bytes: try encoder.encode(palettes: palettes, into: nil, progress: task.progress))
    encoded.frameCount = encoder.frameCount
    let choices = [
      rung.fps == rungs[0].fps ? nil : "\(((rung.fps * 10).rounded() / 10).plain) fps",
      rung.lossiness == rungs[0].lossiness ? nil : "a lossiness of \(rung.lossiness)",
      rung.quality == rungs[0].quality
        ? nil : "a quality of \(rung.quality) (\(GIFEncoder.colorCount(quality: rung.quality)) colours)",
    ].compactMap { $0 }
    guard let last = choices.last else { return encoded }
    let list = choices.count > 1 ? choices.dropLast().joined(separator: ", ") + " and " + last : last
    encoded.notes = [Diagnostic(.note, "to fit in \(maxBytes.counting("byte")), the GIF has \(list)")]
    return encoded
  }

  private func encoder(for rung: Rung) throws -> GIFEncoder {
    try full.with(rung.fps == task.source.fps ? nil : task.source.resampled(fps: rung.fps), lossiness: rung.lossiness)
  }

  private mutating func palettes(for rung: Rung) throws -> GIFEncoder.Palettes {
    let made = try palettes[rung.quality] ?? full.palettes(quality: rung.quality)
    palettes[rung.quality] = made
    return made
  }
}
