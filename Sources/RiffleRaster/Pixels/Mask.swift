internal import CKernels
import RiffleCore

/// How much of each pixel a shape covers.
struct Mask: Sendable {
  let frame: PixelRect
  var coverage: [UInt8]

  /// Cairo needs rows of whole words.
  var stride: Int { (frame.width + 3) & ~3 }

  init(frame: PixelRect) {
    self.frame = frame
    coverage = Array(repeating: 0, count: ((frame.width + 3) & ~3) * frame.height)
  }

  /// The alpha channel of a layer, as far as it lies in `area`.
  init(alphaOf layer: Layer, in area: PixelRect) {
    self.init(frame: layer.frame.intersection(area))
    draw { $0.paint(layer) }
  }

  /// How far a CSS blur radius spreads a shape: three standard deviations.
  static func reach(ofBlur blur: Double) -> Int { blur > 0 ? Int(saturating: (blur * 1.5).rounded(.up)) + 2 : 0 }

  /// Gives what ``blur(_:)`` does, sooner, if a run of columns are all alike and so are a run of rows.
  ///
  /// Well inside each run, one line is blurred and stands for the others.
  mutating func blur(_ blur: Double, alike: (columns: Range<Int>, rows: Range<Int>)) {
    guard blur > 0, !frame.isEmpty else { return }
    func spare(of run: Range<Int>, in whole: Range<Int>) -> Range<Int> {
      let (run, margin) = (run.clamped(to: whole), Self.reach(ofBlur: blur) + 3)
      let (start, end) = (run.lowerBound + margin - whole.lowerBound, run.upperBound - margin - whole.lowerBound)
      return start < end ? start..<end : whole.count..<whole.count
    }
    let columns = spare(of: alike.columns, in: frame.x..<frame.maxX)
    let rows = spare(of: alike.rows, in: frame.y..<frame.maxY)
    if columns.isEmpty, rows.isEmpty { return self.blur(blur) }
    var short = Mask(frame: PixelRect(width: frame.width - columns.count, height: frame.height - rows.count))
    let (left, right) = (columns.lowerBound, frame.width - columns.upperBound)
    func start(ofRow y: Int) -> Int {
      (y < rows.lowerBound ? y : max(rows.lowerBound - 1, y - rows.count)) * short.stride
    }
    for y in 0..<frame.height where !rows.contains(y) {
      let (long, start) = (y * stride, start(ofRow: y))
      short.coverage.overwrite(at: start, with: coverage[long...].prefix(left))
      short.coverage.overwrite(at: start + left, with: coverage[(long + columns.upperBound)...].prefix(right))
    }
    short.blur(blur)
    for y in 0..<frame.height {
      let (long, start) = (y * stride, start(ofRow: y))
      coverage.overwrite(at: long, with: short.coverage[start...].prefix(left))
      if columns.isEmpty { continue }
      let middle = short.coverage[start + left - 1]
      coverage.withMutablePointer(at: long + left) { $0.update(repeating: middle, count: columns.count) }
      coverage.overwrite(at: long + columns.upperBound, with: short.coverage[(start + left)...].prefix(right))
    }
  }

  /// Three boxes approach a Gaussian. Giving each a partial pixel at its ends makes the variance exact.
  static func box(forBlur blur: Double) -> (radius: Int, fraction: Float) {
    let variance = blur * blur / 12
    let radius = (((12 * variance + 1).squareRoot() - 1) / 2).rounded(.down)
    let fraction =
      (2 * radius + 1) * (variance - radius * (radius + 1) / 3) / (2 * ((radius + 1) * (radius + 1) - variance))
    return (Int(radius), Float(fraction))
  }

  /// Blurs as CSS does, with a standard deviation of half of `blur`.
  mutating func blur(_ blur: Double) {
    guard blur > 0, !frame.isEmpty else { return }
    let (radius, fraction) = Self.box(forBlur: blur)
    var first = [UInt16](repeating: 0, count: frame.area)
    var second = [UInt16](repeating: 0, count: frame.area)
    var sums = [Int32](repeating: 0, count: max(frame.width, frame.height))
    riffle_blur(&coverage, frame.width, frame.height, stride, radius, fraction, &first, &second, &sums)
  }
}

extension [UInt8] {
  fileprivate mutating func overwrite(at start: Int, with bytes: some Collection<UInt8>) {
    replaceSubrange(start..<start + bytes.count, with: bytes)
  }
}
