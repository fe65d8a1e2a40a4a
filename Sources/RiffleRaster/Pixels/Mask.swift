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

  /// The alpha channel of a layer.
  init(alphaOf layer: Layer) {
    self.init(frame: layer.frame)
    draw { $0.paint(layer) }
  }

  /// How far a CSS blur radius spreads a shape: three standard deviations.
  static func reach(ofBlur blur: Double) -> Int { blur > 0 ? Int(saturating: (blur * 1.5).rounded(.up)) + 2 : 0 }

  /// Blurs as CSS does, with a standard deviation of half of `blur`.
  mutating func blur(_ blur: Double) {
    guard blur > 0, !frame.isEmpty else { return }
    // Three boxes approach a Gaussian. Giving each a partial pixel at its ends makes the variance exact.
    let variance = blur * blur / 12
    let radius = (((12 * variance + 1).squareRoot() - 1) / 2).rounded(.down)
    let fraction =
      (2 * radius + 1) * (variance - radius * (radius + 1) / 3) / (2 * ((radius + 1) * (radius + 1) - variance))
    var first = [UInt16](repeating: 0, count: frame.area)
    var second = [UInt16](repeating: 0, count: frame.area)
    var sums = [Int32](repeating: 0, count: max(frame.width, frame.height))
    riffle_blur(&coverage, frame.width, frame.height, stride, Int(radius), Float(fraction), &first, &second, &sums)
  }
}
