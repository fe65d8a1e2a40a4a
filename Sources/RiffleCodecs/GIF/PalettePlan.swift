internal import CCodecs
import RiffleCore
import RiffleSystem

/// Which palette each run of a GIF uses.
///
/// One palette for all cannot flicker, so it is used unless the colours change too much, as in a stack of photos. Then
/// each stretch has its own, and the colours of the backdrop are drawn from a part that they all share.
struct PalettePlan {
  struct Stretch {
    var firstShot: Int
    var palette: Palette
  }

  /// What stays in view through most of the animation.
  struct Backdrop {
    /// The start of every stretch's palette.
    var palette: Palette
    /// Whether each cell of colour space is drawn from that start alone.
    var ownsCell: [Bool]
  }

  private(set) var stretches: [Stretch] = []
  private(set) var backdrop: Backdrop?

  private static let samplesInStretch = 12

  /// The runs worth sampling: one for each tenth of a second, each that is held, and the last.
  static func sampledShots(of runs: FrameRuns) -> [Int] {
    let step = max(1, Int(runs.source.fps / 10))
    return runs.frames.indices.filter {
      $0 % step == 0 || runs.frames[$0].count > step || $0 == runs.frames.count - 1
    }
  }

  init(for runs: FrameRuns, size: Int, draw: (_ run: Int, _ thread: Int) throws -> Bitmap) throws {
    let sampled = Self.sampledShots(of: runs)
    let mayChange = sampled.count > Self.samplesInStretch * 3 / 2
    if mayChange {
      let probes = try (0..<5).map { try draw(sampled[$0 * (sampled.count - 1) / 4], 0) }
      backdrop = Self.backdrop(of: probes, size: size / 2)
    }
    var (whole, part) = (Histogram(), mayChange ? Histogram() : nil)
    var (waiting, firstShot, errorInParts) = (sampled.enumerated().makeIterator(), 0, 0.0)

    try OrderedPipeline.run(threads: runs.threads) {
      waiting.next()
    } transform: { item, thread in
      (item.offset, ColorSample(of: try draw(item.element, thread), count: max(20_000, 200_000 / sampled.count)))
    } deliver: { number, sample in
      // What is held is looked at longer.
      let weight = runs.frames[sampled[number]].count > 2 ? 3 : 1
      whole.add(sample, weight: weight)
      part?.add(sample, weight: weight)
      let endsStretch = number == sampled.count - 1 || number > 0 && number % Self.samplesInStretch == 0
      guard endsStretch, let finished = part.take() else { return }
      errorInParts += addStretch(from: firstShot, for: finished, size: size)
      // The runs up to the next sample still look like this one, so it counts in both stretches.
      (firstShot, part) = (sampled[number] + 1, Histogram())
      part?.add(sample)
    }
    let single = Quantizer.palette(for: whole, size: size)
    let isFine = { whole.error(with: single) <= max(1.5 * errorInParts, 6 * whole.bins.reduce(0) { $0 + $1.weight }) }
    if !mayChange || isFine() { (stretches, backdrop) = ([Stretch(firstShot: 0, palette: single)], nil) }
  }

  func palette(of run: Int) -> Palette { (stretches.last { $0.firstShot <= run } ?? stretches[0]).palette }

  /// Keeps the palette before if it is nearly as good. Returns the error.
  private mutating func addStretch(from run: Int, for histogram: Histogram, size: Int) -> Double {
    let palette = Quantizer.palette(for: histogram, size: size, fixed: backdrop?.palette.colors ?? [])
    let error = histogram.error(with: palette)
    if let unchanged = stretches.last.map({ histogram.error(with: $0.palette) }), unchanged <= 1.25 * error {
      return unchanged
    }
    stretches.append(Stretch(firstShot: run, palette: palette))
    return error
  }

  /// Takes the pixels that are the same in all of the pictures but one.
  private static func backdrop(of pictures: [Bitmap], size: Int) -> Backdrop {
    var still = pictures[0]
    var ownsCell = [Bool](repeating: false, count: riffle_cell_count)
    for index in still.pixels.indices {
      let first = pictures[0].pixels[index]
      let color = first == pictures[1].pixels[index] ? first : pictures[2].pixels[index]
      let isStill = color != 0 && pictures.count { $0.pixels[index] != color } <= 1
      still.pixels[index] = isStill ? color : 0
      if isStill { ownsCell[Int(riffle_cell(color))] = true }
    }
    var histogram = Histogram()
    histogram.add(ColorSample(of: still, count: 200_000))
    return Backdrop(palette: Quantizer.palette(for: histogram, size: size, tolerance: 2), ownsCell: ownsCell)
  }
}
