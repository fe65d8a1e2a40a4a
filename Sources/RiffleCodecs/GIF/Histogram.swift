import RiffleCore

/// Pixels picked evenly from a picture whose pixels are opaque or transparent.
struct ColorSample {
  /// The colours of picked pixels where the picture varies.
  private(set) var varied: [UInt32] = []
  /// How many picked pixels of each colour lie in a flat area.
  private(set) var flat: [UInt32: Int] = [:]

  /// Picks about `count` pixels.
  init(of bitmap: Bitmap, count: Int) {
    let (step, total) = (max(1, bitmap.pixels.count / count), bitmap.pixels.count)
    var run: (color: UInt32, length: Int) = (0, 0)
    var jitter: UInt32 = 1
    varied.reserveCapacity(total / step)
    bitmap.withRows { pixels in
      for start in stride(from: 0, to: total, by: step) {
        // A regular grid could fall between the lines of a pattern.
        jitter = jitter &* 1_664_525 &+ 1_013_904_223
        let index = min(start + (Int(jitter >> 16) * step) >> 16, total - 1)
        let color = pixels[index]
        if color == 0 { continue }
        if color != pixels[max(0, index - 3)] || color != pixels[min(index + 3, total - 1)] {
          varied.append(color)
        } else if color == run.color {
          run.length += 1
        } else {
          if run.length > 0 { flat[run.color, default: 0] += run.length }
          run = (color, 1)
        }
      }
    }
    if run.length > 0 { flat[run.color, default: 0] += run.length }
  }
}

/// Colours that have been added up, with how much they count.
struct ColorMass {
  var sum = RGB()
  var weight = 0.0

  var mean: RGB { sum * (1 / weight) }

  mutating func add(_ color: RGB, weight: Double) {
    sum = sum + color * weight
    self.weight += weight
  }
}

/// How much of each colour there is, in bins of 4 × 4 × 4 levels.
struct Histogram {
  private(set) var bins: [ColorMass] = []
  /// For each bin of colour space, one more than its place in `bins`, or 0.
  private var places = [Int32](repeating: 0, count: 1 << 18)
  private var flat: [UInt32: Int] = [:]

  /// The colours of large flat areas, the commonest first. An error shows most there, so they are kept exactly.
  var flatColors: [UInt32] {
    let least = bins.reduce(0) { $0 + $1.weight } / 400
    return flat.filter { Double($0.value) >= least }.sorted { ($1.value, $0.key) < ($0.value, $1.key) }.map(\.key)
  }

  mutating func add(_ sample: ColorSample, weight: Int = 1) {
    for color in sample.varied { add(color, weight: weight) }
    for color in sample.flat.keys.sorted() { add(color, weight: sample.flat[color, default: 0] * weight) }
    flat.merge(sample.flat.mapValues { $0 * weight }, uniquingKeysWith: +)
  }

  /// The summed squared distance from each colour to its nearest in `palette`.
  func error(with palette: Palette) -> Double {
    bins.reduce(0) { $0 + $1.weight * ($1.mean - RGB(palette.colors[palette.nearest(to: $1.mean)])).squaredLength }
  }

  private mutating func add(_ color: UInt32, weight: Int) {
    let (red, green, blue): (UInt32, UInt32, UInt32) = (color >> 18 & 63, color >> 10 & 63, color >> 2 & 63)
    let key = Int(red << 12 | green << 6 | blue)
    if places[key] == 0 {
      bins.append(ColorMass())
      places[key] = Int32(bins.count)
    }
    bins[Int(places[key]) - 1].add(RGB(color), weight: Double(weight))
  }
}
