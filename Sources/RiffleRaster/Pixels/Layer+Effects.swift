internal import CKernels
import RiffleCore
import RiffleImages
import RiffleSystem
import RiffleViews

extension Layer {
  /// The part of the layer that lies in `area`.
  package func cropped(to area: PixelRect) -> Layer {
    guard case let part = area.intersection(frame), !part.isEmpty else { return Layer(frame: .empty) }
    return Layer(bitmap.cropped(to: part.offset(x: -frame.x, y: -frame.y)), x: part.x, y: part.y)
  }

  /// What shows in `area` when this layer lies over another.
  func flattened(in area: PixelRect, over under: Layer?) -> Layer {
    var result = Layer(frame: area)
    if let under { result.blend(under) }
    result.blend(self)
    return result
  }

  /// Keeps each pixel as far as that of `mask`, which has the same frame, is opaque.
  mutating func keep(where mask: Layer) {
    precondition(mask.frame == frame)
    riffle_keep(&bitmap.pixels, mask.bitmap.pixels, frame.area)
  }

  /// Changes the colours so that laying them over `backdrop`, which has the same frame, mixes them with it.
  mutating func mix(_ mode: BlendMode, with backdrop: Layer) {
    precondition(backdrop.frame == frame)
    // The kernel lists the modes in the same order, and has no use for `normal`.
    guard let index = BlendMode.allCases.firstIndex(of: mode), index > 0 else { return }
    riffle_mix(&bitmap.pixels, backdrop.bitmap.pixels, frame.area, RiffleBlendMode(UInt32(index)))
  }

  /// A layer at `area` whose pixels are those at `columns` and `rows` of this one's bitmap, or clear for -1.
  func picking(columns: [Int32], rows: [Int32], at area: PixelRect) -> Layer {
    precondition(columns.count == area.width && columns.allSatisfy { $0 < frame.width })
    precondition(rows.count == area.height && rows.allSatisfy { $0 < frame.height })
    var result = Layer(frame: area)
    riffle_pick(&result.bitmap.pixels, area.width, area.height, bitmap.pixels, frame.width, columns, rows)
    return result
  }

  /// The filtered pixels in `area`. Past its edges the layer is clear, or its own reflection if it `mirrors`.
  consuming func filtered(_ filters: [PixelFilter], in area: PixelRect, mirrors: Bool, _ cancellation: Cancellation)
    throws -> Layer
  {
    var layer = self
    for (index, filter) in filters.enumerated() where !layer.frame.isEmpty {
      try cancellation.check()
      let wanted =
        mirrors ? area : filters[(index + 1)...].source(of: area).intersection(filter.bounds(around: layer.frame))
      guard !wanted.isEmpty else { return Layer(frame: .empty) }
      switch filter {
      case .blur(let deviation): layer = layer.blurred(deviation, in: wanted, mirrors: mirrors)
      case .recolor(let matrix, let opacity): riffle_recolor(&layer.bitmap.pixels, layer.frame.area, matrix, opacity)
      case .dropShadow(let shadow):
        var (mask, result) = (
          Mask(frame: layer.frame.expanded(by: Mask.reach(ofBlur: shadow.blur))), Layer(frame: wanted)
        )
        mask.draw { $0.paint(layer) }
        mask.blur(shadow.blur)
        result.blend(shadow.color, through: mask, x: shadow.offset.x, y: shadow.offset.y)
        result.blend(layer)
        layer = result
      }
    }
    return layer.cropped(to: area)
  }

  /// How many times smaller a picture can be made before it is blurred, with no loss that shows.
  static func reduction(forBlur deviation: Double) -> Int { Int(saturating: deviation / 2.5).clamped(to: 1...32) }

  private func blurred(_ deviation: Double, in area: PixelRect, mirrors: Bool) -> Layer {
    guard deviation > 0 else { return self }
    let factor = Self.reduction(forBlur: deviation)
    guard factor > 1 else { return blurredWhole(deviation, mirrors: mirrors).cropped(to: area) }
    // Scaling repeats the outermost pixels, so a layer that ends in nothing is given a clear margin.
    var padded = mirrors ? frame : frame.expanded(by: 2 * factor)
    let (width, height) = ((padded.width + factor - 1) / factor, (padded.height + factor - 1) / factor)
    if !mirrors { (padded.width, padded.height) = (width * factor, height * factor) }
    let source = mirrors ? self : flattened(in: padded, over: nil)
    // Scaling down and up again blurs too, by these variances.
    let rest = deviation * deviation / Double(factor * factor) - 1 / 4.0 - 1 / 6.0
    let small = Layer(Resampler.scale(source.bitmap, width: width, height: height, filter: .bell))
      .blurredWhole(rest.squareRoot(), mirrors: mirrors)
    let window = padded.rect.share(area.rect, of: Size(width: Double(width), height: Double(height)))
      .offset(by: small.frame.rect.origin * -1)
    let pixels = Resampler.scale(small.bitmap, window: window, width: area.width, height: area.height, filter: .tent)
    return Layer(pixels, x: area.x, y: area.y)
  }

  /// The layer with a margin as wide as the blur reaches.
  private func blurredWhole(_ deviation: Double, mirrors: Bool) -> Layer {
    let margin = Mask.reach(ofBlur: 2 * deviation)
    func reflected(_ count: Int) -> [Int32] {
      (-margin..<count + margin).map { index in
        let place = (index < 0 ? -1 - index : index) % (2 * count)
        return Int32(place < count ? place : 2 * count - 1 - place)
      }
    }
    let whole = frame.expanded(by: margin)
    var result =
      mirrors
      ? picking(columns: reflected(frame.width), rows: reflected(frame.height), at: whole)
      : flattened(in: whole, over: nil)
    let (radius, fraction) = Mask.box(forBlur: 2 * deviation)
    var first = [UInt16](repeating: 0, count: 4 * whole.area)
    var second = [UInt16](repeating: 0, count: 4 * whole.area)
    var sums = [Int32](repeating: 0, count: 4 * max(whole.width, whole.height))
    riffle_blur_pixels(&result.bitmap.pixels, whole.width, whole.height, radius, fraction, &first, &second, &sums)
    return result
  }
}
