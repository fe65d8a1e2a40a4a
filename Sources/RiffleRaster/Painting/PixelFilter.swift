import RiffleCore
import RiffleViews

/// A CSS filter with its lengths in pixels.
package enum PixelFilter: Sendable, Equatable {
  /// The standard deviation.
  case blur(Double)
  /// A row for each of red, green and blue: their weights, and what is added. `opacity` scales the alpha.
  case recolor([Float], opacity: Float)
  case dropShadow(Shadow)

  /// The matrices are those of Filter Effects Level 1.
  init(_ filter: Filter, scale: Double) throws {
    let identity: [SIMD3<Double>] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    func recolor(_ rows: [SIMD3<Double>], adding offset: Double = 0, opacity: Double = 1) -> PixelFilter {
      .recolor(rows.flatMap { [Float($0.x), Float($0.y), Float($0.z), Float(offset)] }, opacity: Float(opacity))
    }
    func toward(_ rows: [SIMD3<Double>], by share: Double) -> [SIMD3<Double>] {
      zip(identity, rows).map { own, other in own + (other - own) * share }
    }
    let grey = [SIMD3<Double>](repeating: [0.213, 0.715, 0.072], count: 3)
    switch filter {
    case .blur(let deviation):
      guard deviation * scale <= 1024 else {
        throw RiffleError.input(
          "a blur() of \((deviation * scale).plain) px is more than the 1,024 px that can be drawn",
          remedy: "use a smaller blur")
      }
      self = .blur(deviation * scale)
    case .dropShadow(let shadow): self = .dropShadow(try shadow.scaled(by: scale))
    case .brightness(let amount): self = recolor(identity.map { $0 * amount })
    case .contrast(let amount): self = recolor(identity.map { $0 * amount }, adding: (1 - amount) / 2)
    case .invert(let amount):
      let share = min(1, amount)
      self = recolor(identity.map { $0 * (1 - 2 * share) }, adding: share)
    case .opacity(let amount): self = recolor(identity, opacity: min(1, amount))
    case .grayscale(let amount): self = recolor(toward(grey, by: min(1, amount)))
    case .saturate(let amount): self = recolor(toward(grey, by: 1 - amount))
    case .sepia(let amount):
      let sepia: [SIMD3<Double>] = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]]
      self = recolor(toward(sepia, by: min(1, amount)))
    case .hueRotate(let degrees):
      let (sine, cosine) = sineAndCosine(degrees: degrees)
      let turn: [SIMD3<Double>] = [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]]
      self = recolor(zip(toward(grey, by: 1 - cosine), turn).map { row, turn in row + turn * sine })
    }
  }

  init(tint color: Color) {
    let rows = [color.red, color.green, color.blue].flatMap { level -> [Float] in [0, 0, 0, Float(level) / 255] }
    self = .recolor(rows, opacity: Float(color.alpha) / 255)
  }

  /// The pixels that the filter can carry those of `frame` to.
  func bounds(around frame: PixelRect) -> PixelRect {
    guard !frame.isEmpty else { return .empty }
    return switch self {
    case .blur(let deviation): frame.expanded(by: Mask.reach(ofBlur: 2 * deviation))
    case .recolor: frame
    case .dropShadow(let shadow): frame.union(shadow.bounds(around: frame))
    }
  }

  /// The pixels that those of `area` depend on.
  func source(of area: PixelRect) -> PixelRect {
    guard case .dropShadow(var shadow) = self else { return bounds(around: area) }
    (shadow.x, shadow.y) = (-shadow.x, -shadow.y)
    return PixelFilter.dropShadow(shadow).bounds(around: area)
  }
}

extension Sequence<PixelFilter> {
  /// Filters can push an area out a long way, so it is held to where arithmetic on it is safe.
  func source(of area: PixelRect) -> PixelRect {
    reduce(area) { $1.source(of: $0).intersection(.unbounded) }
  }
}
