internal import CKernels
import RiffleCore
import RiffleImages

extension Layer {
  /// Draws `source` through `map`, which takes the plane of `source` to this layer's.
  ///
  /// `shade` darkens from 0 to 1. `oversampling` is how many source pixels may fall in one of ours before the source
  /// is scaled down first, which is what keeps fine detail from shimmering.
  package mutating func draw(
    _ source: Layer, through map: Homography, opacity: Double = 1, shade: Double = 0, oversampling: Double = 1.25
  ) {
    let alpha = Int(outOf256: opacity)
    let brightness = min(alpha, Int(outOf256: min(1, opacity) * (1 - shade)))
    guard alpha > 0, !source.frame.isEmpty, !frame.isEmpty else { return }
    if brightness == alpha, let offset = map.wholePixelOffset {
      return blend(source.moved(x: offset.x, y: offset.y), opacity: opacity)
    }
    let area = source.frame.rect
    func length(of pixels: Int, along step: Point) -> Int {
      let stretch = (map.apply(to: area.center + step) - map.apply(to: area.center)).length * oversampling
      return Int(saturating: (Double(pixels) * stretch).rounded(.up)).clamped(to: 1...pixels)
    }
    let width = length(of: source.frame.width, along: Point(x: 1, y: 0))
    let height = length(of: source.frame.height, along: Point(x: 0, y: 1))
    // A transparent border is what makes the edges smooth.
    let isReady = width == source.frame.width && height == source.frame.height && source.hasClearEdges
    let fromTexture = Homography.translation(isReady ? .zero : Point(x: -1, y: -1))
      .then(.scale(x: area.width / Double(width), y: area.height / Double(height)))
      .then(.translation(area.origin)).then(map)
    guard let toTexture = fromTexture.inverse else { return }
    let texture =
      isReady ? source.bitmap : Resampler.scale(source.bitmap, width: width, height: height, filter: .tent, border: 1)
    for y in frame.y..<frame.maxY {
      drawRow(y, of: texture, toTexture: toTexture, alpha: alpha, brightness: brightness)
    }
  }

  private mutating func drawRow(_ y: Int, of texture: Bitmap, toTexture: Homography, alpha: Int, brightness: Int) {
    // Along a row each coordinate is a line in x: its slope, and its value at the centre of pixel 0.
    func line(_ row: SIMD3<Double>) -> SIMD2<Double> { SIMD2(row.x, row.x * 0.5 + row.y * (Double(y) + 0.5) + row.z) }
    let (u, v, w) = (line(toTexture.x), line(toTexture.y), line(toTexture.w))
    var (left, right) = (Double(frame.x), Double(frame.maxX - 1))
    func keep(wherePositive line: SIMD2<Double>) {
      if line.x > 0 {
        left = max(left, -line.y / line.x)
      } else if line.x < 0 {
        right = min(right, -line.y / line.x)
      } else if !(line.y > 0) {
        right = -.infinity
      }
    }
    // Together these also rule out whatever is behind the eye, where w is negative.
    let edge = 0.5 + 1 / 256.0
    keep(wherePositive: u - edge * w)
    keep(wherePositive: v - edge * w)
    keep(wherePositive: (Double(texture.width) - edge) * w - u)
    keep(wherePositive: (Double(texture.height) - edge) * w - v)
    let (first, last) = (left.rounded(.up), right.rounded(.down))
    guard first <= last else { return }
    func start(_ line: SIMD2<Double>) -> Float { Float(line.x * first + line.y) }
    let span = RiffleSpan(u: start(u), v: start(v), w: start(w), du: Float(u.x), dv: Float(v.x), dw: Float(w.x))
    bitmap.pixels.withMutablePointer(at: index(x: Int(first), y: y)) {
      riffle_warp_row($0, Int(last - first) + 1, texture.pixels, texture.width, texture.height, span, alpha, brightness)
    }
  }
}
