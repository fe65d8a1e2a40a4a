internal import CKernels
import RiffleCore

/// Scales bitmaps with a filter as wide as the reduction, so that fine detail averages out and does not alias.
package enum Resampler {
  package enum Filter {
    /// Catmull-Rom: sharp, for pictures.
    case cubic
    /// A triangle: soft and quick, for cards in motion.
    case tent
    /// A quadratic B-spline, which a tent gives way to in a strong reduction: a tent would let fine stripes beat.
    case bell

    var support: Double { self == .cubic ? 2 : self == .bell ? 1.5 : 1 }

    func weight(at distance: Double) -> Double {
      let x = abs(distance)
      guard x < support else { return 0 }
      return switch self {
      case .cubic: x < 1 ? (1.5 * x - 2.5) * x * x + 1 : ((2.5 - 0.5 * x) * x - 4) * x + 2
      case .tent: 1 - x
      case .bell: x < 0.5 ? 0.75 - x * x : (1.5 - x) * (1.5 - x) / 2
      }
    }
  }

  /// The part of `source` in `window`, scaled to `width` by `height`, inside a transparent `border`.
  package static func scale(
    _ source: Bitmap, window: Rect? = nil, width: Int, height: Int, filter: Filter = .cubic, border: Int = 0
  ) -> Bitmap {
    let window = window ?? source.bounds.rect
    // Weights have 14 bits, too few for a very wide filter, so a great reduction takes two steps.
    if window.width > Double(width) * 256 || window.height > Double(height) * 256 {
      let step = scale(
        source, window: window, width: max(width, Int(window.width / 128)),
        height: max(height, Int(window.height / 128)), filter: .tent)
      return scale(step, width: width, height: height, filter: filter, border: border)
    }
    let across = Taps(from: window.x, length: window.width, of: source.width, count: width, filter: filter)
    let down = Taps(from: window.y, length: window.height, of: source.height, count: height, filter: filter)
    let (columns, paired) = (across.span, across.inPairs)
    // A tap that is added to make a pair reads one pixel further.
    var row = [UInt32](repeating: 0, count: columns.count + 1)
    let stride = width + 2 * border
    var result = Bitmap(width: stride, height: height + 2 * border)
    for y in 0..<height {
      source.pixels.withPointer(at: Int(down.starts[y]) * source.width + columns.lowerBound) { from in
        if down.isCopy { return row.withMutablePointer { $0.update(from: from, count: columns.count) } }
        down.weights.withPointer(at: y * down.count) {
          riffle_filter_rows(&row, columns.count, from, source.width, $0, down.count)
        }
      }
      result.pixels.withMutablePointer(at: (y + border) * stride + border) { to in
        if across.isCopy { return to.update(from: row, count: width) }
        riffle_filter_columns(to, width, row, paired.starts, paired.weights, paired.count)
      }
    }
    return result
  }
}

/// For each pixel along one axis, the first source pixel that it reads and `count` weights.
private struct Taps {
  var starts: [Int32] = []
  var weights: [Int16] = []
  let count: Int
  let isCopy: Bool

  init(from origin: Double, length: Double, of sourceLength: Int, count outputs: Int, filter: Resampler.Filter) {
    let step = length / Double(outputs)
    let spread = max(1, step)
    let filter = filter == .tent && step > 2 ? .bell : filter
    let support = filter.support * spread
    isCopy = step == 1 && origin == origin.rounded() && origin >= 0 && origin + length <= Double(sourceLength)
    count = isCopy ? 1 : Int(saturating: (2 * support).rounded(.up)).clamped(to: 1...sourceLength)
    weights.reserveCapacity(outputs * count)
    var exact = [Double](repeating: 0, count: count)
    for output in 0..<outputs {
      let center = (origin + (Double(output) + 0.5) * step - 0.5).clamped(to: 0...Double(sourceLength - 1))
      let first = isCopy ? center : (center - support).rounded(.down) + 1
      let start = Int(saturating: first).clamped(to: 0...sourceLength - count)
      starts.append(Int32(start))
      var total = 0.0
      for tap in 0..<count {
        total += filter.weight(at: (Double(start + tap) - center) / spread)
        exact[tap] = total
      }
      // Rounding the running total makes the weights add up exactly, so a flat colour stays what it was.
      var given = 0
      for sum in exact {
        let rounded = Int(saturating: (sum / total * 16384).rounded())
        weights.append(Int16(clamping: rounded - given))
        given = rounded
      }
    }
  }

  /// The source pixels that are read.
  var span: Range<Int> { Int(starts[0])..<Int(starts[starts.count - 1]) + count }

  /// The taps in the order that `riffle_filter_columns` takes, with starts that count from the start of the span.
  var inPairs: (starts: [Int32], weights: [Int16], count: Int) {
    let (outputs, even) = ((starts.count + 7) & ~7, (count + 1) & ~1)
    var paired = [Int16](repeating: 0, count: outputs * even)
    for output in starts.indices {
      let first = output / 8 * 8 * even + output % 8 * 2
      for tap in 0..<count { paired[first + tap / 2 * 16 + tap % 2] = weights[output * count + tap] }
    }
    return (starts.map { $0 - starts[0] } + repeatElement(0, count: outputs - starts.count), paired, even)
  }
}

extension Rect {
  /// Where `part` of this rectangle lies in a picture of `size` that is stretched over it.
  package func share(_ part: Rect, of size: Size) -> Rect {
    let (across, down) = (size.width / width, size.height / height)
    return Rect(
      x: (part.x - x) * across, y: (part.y - y) * down, width: part.width * across, height: part.height * down)
  }
}
