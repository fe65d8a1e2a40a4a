internal import CCodecs

/// Chooses a palette: splits the colours where they vary most, then moves each choice to the middle of what it serves.
enum Quantizer {
  private struct Point {
    var color: RGB
    var weight: Double
  }

  /// Points that one colour stands for.
  private struct Cluster {
    let range: Range<Int>
    let mean: RGB
    /// The direction in which the points spread most.
    let axis: RGB
    var error: Double

    init(_ range: Range<Int>, of points: [Point]) {
      var mass = ColorMass()
      for point in points[range] { mass.add(point.color, weight: point.weight) }
      var (red, green, blue) = (RGB(), RGB(), RGB())
      (self.range, mean) = (range, mass.mean)
      for point in points[range] {
        let offset = point.color - mean
        let weighted = offset * point.weight
        (red, green, blue) = (
          red + weighted * offset.red, green + weighted * offset.green, blue + weighted * offset.blue
        )
      }
      error = red.red + green.green + blue.blue
      // The covariance's largest row, multiplied by it once more, is close enough to its main axis.
      let row = red.red >= max(green.green, blue.blue) ? red : green.green >= blue.blue ? green : blue
      axis = RGB(red: red.dot(row), green: green.dot(row), blue: blue.dot(row))
    }
  }

  /// At least one colour and at most `size`, starting with `fixed`.
  ///
  /// It stops adding colours once the mean squared error is down to `tolerance`.
  static func palette(for histogram: Histogram, size: Int, fixed: [UInt32] = [], tolerance: Double = 0) -> Palette {
    let flat = histogram.flatColors.prefix(min(size / 4, size - fixed.count))
    let kept = distinct(fixed + flat)
    var points = histogram.bins.map { Point(color: $0.mean, weight: $0.weight) }
    if !kept.isEmpty {
      let served = Palette(kept)
      points.removeAll { ($0.color - RGB(kept[served.nearest(to: $0.color)])).squaredLength < 2 }
    }
    guard !points.isEmpty, kept.count < size else { return Palette(kept.isEmpty ? [0xFF00_0000] : kept) }

    let enough = tolerance * points.reduce(0) { $0 + $1.weight }
    var colors = kept + split(&points, into: size - kept.count, untilError: enough).map(\.mean.pixel)
    for _ in 0..<3 {
      let palette = Palette(colors)
      var served = [ColorMass](repeating: ColorMass(), count: colors.count)
      for point in points { served[palette.nearest(to: point.color)].add(point.color, weight: point.weight) }
      for position in kept.count..<colors.count where served[position].weight > 0 {
        colors[position] = served[position].mean.pixel
      }
    }
    return Palette(distinct(colors))
  }

  private static func split(_ points: inout [Point], into count: Int, untilError enough: Double) -> [Cluster] {
    var clusters = [Cluster(points.indices, of: points)]
    while clusters.count < count, clusters.reduce(0, { $0 + $1.error }) > enough,
      let worst = clusters.indices.max(by: { clusters[$0].error < clusters[$1].error })
    {
      let cluster = clusters[worst]
      let middle = points.withUnsafeMutableBufferPointer { points in
        points[cluster.range].partition { ($0.color - cluster.mean).dot(cluster.axis) > 0 }
      }
      if middle == cluster.range.lowerBound || middle == cluster.range.upperBound {
        clusters[worst].error = 0
      } else {
        clusters[worst] = Cluster(cluster.range.lowerBound..<middle, of: points)
        clusters.append(Cluster(middle..<cluster.range.upperBound, of: points))
      }
    }
    return clusters
  }

  /// Pixels are mapped by their cell, so a second colour in one would never be chosen.
  private static func distinct(_ colors: [UInt32]) -> [UInt32] {
    var cells = Set<UInt32>()
    return colors.filter { cells.insert(riffle_cell($0)).inserted }
  }
}
