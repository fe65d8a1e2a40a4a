import RiffleCore
import RiffleDisplay
import RiffleViews

/// Copies of a picture or a gradient, side by side on whole pixels.
package struct Tiles: Sendable, Equatable {
  /// Where the copies lie along one axis, in pixels.
  struct Axis: Equatable {
    private var start: Double
    private var length: Double
    private var step: Double?
    /// The pixels of one copy.
    private(set) var count: Int
    /// Whether those are stretched to the copy's length. Otherwise they are drawn one for one.
    private var isStretched: Bool

    /// `ownPixels` is the length of a picture whose pixels are to stay sharp.
    init(_ axis: Pattern.Axis, scale: Double, ownPixels: Int? = nil) {
      func held(_ length: Double) -> Double { (length * scale).clamped(to: 1...2e8) }
      (start, length, step) = ((axis.start * scale).clamped(to: -4e8...4e8), held(axis.length), axis.step.map(held))
      isStretched = ownPixels != nil
      count = ownPixels ?? 1
      guard ownPixels == nil else { return }
      count =
        step == nil
        ? max(1, Self.snap(start + length) - Self.snap(start)) : Int(saturating: (length - 1e-6).rounded(.up))
    }

    private static func snap(_ edge: Double) -> Int { Int(saturating: (edge + 0.5 + 1e-7).rounded(.down)) }

    /// The pixels of the last copy that starts at or before `pixel`, or of the only one.
    private func copy(at pixel: Int) -> Range<Int> {
      let first = step.map { start + ((Double(pixel) + 0.5 - 1e-6 - start) / $0).rounded(.down) * $0 } ?? start
      return Self.snap(first)..<max(Self.snap(first) + 1, Self.snap(first + length))
    }

    /// Which pixel of a copy shows at `pixel`. Nil between and beyond the copies.
    func source(of pixel: Int) -> Int? {
      let copy = copy(at: pixel)
      guard copy.contains(pixel) || step == length else { return nil }
      let offset = pixel - copy.lowerBound
      return (isStretched ? (2 * offset + 1) * count / (2 * copy.count) : offset).clamped(to: 0...count - 1)
    }

    /// The stretches of `range` to paint, each with the pixels of a copy that it needs. Of a copy that is longer than
    /// the range, that is only what shows.
    func parts(of range: Range<Int>) -> [(pixels: Range<Int>, needed: Range<Int>)] {
      guard let step, step < Double(range.count) else {
        let (first, last) = (copy(at: range.lowerBound), copy(at: range.upperBound - 1))
        return (first == last ? [first] : [first, last]).compactMap { copy in
          let part = copy.clamped(to: range)
          guard !part.isEmpty, let low = source(of: part.lowerBound), let high = source(of: part.upperBound - 1) else {
            return nil
          }
          return (part, min(low, high)..<max(low, high) + 1)
        }
      }
      return [(range, 0..<count)]
    }
  }

  enum Source: Equatable {
    /// `scale` is pixels to the point.
    case gradient(Fill, scale: Double)
    /// The `needed` pixels.
    case pixels(Bitmap)
  }

  var source: Source
  var x: Axis
  var y: Axis
  /// The pixels that are painted.
  var area: PixelRect
  /// The part of a copy that shows in them.
  var needed: PixelRect

  func layer(covering part: PixelRect) -> Layer {
    let tile =
      switch source {
      case .pixels(let bitmap): Layer(bitmap)
      case .gradient(let fill, let scale):
        fill.layer(fittedTo: PixelRect(width: x.count, height: y.count).rect, scale: scale, covering: needed)
      }
    func sources(_ axis: Axis, _ pixels: Range<Int>, from first: Int, count: Int) -> [Int32] {
      pixels.map { pixel in axis.source(of: pixel).map { Int32(($0 - first).clamped(to: 0...count - 1)) } ?? -1 }
    }
    return tile.picking(
      columns: sources(x, part.x..<part.maxX, from: needed.x, count: needed.width),
      rows: sources(y, part.y..<part.maxY, from: needed.y, count: needed.height), at: part)
  }
}
