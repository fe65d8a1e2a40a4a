import Glibc
import RiffleCore

/// A colour before it is rounded to bytes: sRGB channels that may lie outside 0 to 1, and an opacity.
package struct PreciseColor: Sendable {
  var rgb: SIMD3<Double>
  var alpha: Double
  /// Whether it was written as a name, in hex, or with `rgb()`, `hsl()` or `hwb()`. CSS mixes those in sRGB.
  package var isLegacy = false

  /// CSS holds a channel that is out of range to the nearest end.
  package var rounded: Color {
    func byte(_ share: Double) -> UInt8 { UInt8(clamping: Int(saturating: (share * 255 + 1e-9).rounded())) }
    return Color(red: byte(rgb.x), green: byte(rgb.y), blue: byte(rgb.z), alpha: byte(alpha))
  }
}

extension PreciseColor {
  init(_ color: Color) {
    let rgb = SIMD3(Double(color.red), Double(color.green), Double(color.blue)) / 255
    self.init(rgb: rgb, alpha: Double(color.alpha) / 255, isLegacy: true)
  }
}

/// The colour spaces of CSS Color 4. A hue is always the last coordinate here.
enum ColorSpace: String {
  case srgb, hsl, hwb, lab, lch, oklab, oklch, xyz
  case linear = "srgb-linear"
  case displayP3 = "display-p3"

  var isPolar: Bool { self == .hsl || self == .hwb || self == .lch || self == .oklch }

  func rgb(from c: SIMD3<Double>) -> SIMD3<Double> {
    switch self {
    case .srgb: return c
    case .linear: return c.map(Self.encoded)
    case .xyz: return Self.linear.rgb(from: Matrix.xyzToLinear * c)
    case .displayP3: return Self.linear.rgb(from: Matrix.p3ToLinear * c.map(Self.decoded))
    case .oklab: return Self.linear.rgb(from: Matrix.conesToLinear * (Matrix.oklabToCones * c).map { $0 * $0 * $0 })
    case .lab:
      let y = (c.x + 16) / 116
      let xyz = SIMD3(y + c.y / 500, y, y - c.z / 200).map { $0 > 6 / 29 ? $0 * $0 * $0 : (116 * $0 - 16) * 27 / 24389 }
      return Self.linear.rgb(from: Matrix.d50ToLinear * (xyz * Self.d50White))
    case .lch, .oklch:
      let (sine, cosine) = sineAndCosine(degrees: c.z)
      return (self == .lch ? Self.lab : .oklab).rgb(from: [c.x, c.y * cosine, c.y * sine])
    case .hsl:
      let chroma = c.x * (1 - abs(2 * c.y - 1))
      return SIMD3<Double>(0, 120, 240).map { primary in
        // A channel is full within 60° of its own hue, and gone from 120° on.
        let distance = abs((c.z - primary).remainder(dividingBy: 360))
        return c.y + chroma * ((2 - distance / 60).clamped(to: 0...1) - 0.5)
      }
    case .hwb:
      let grey = c.x + c.y
      return grey >= 1 ? SIMD3(repeating: c.x / grey) : Self.hsl.rgb(from: [1, 0.5, c.z]) * (1 - grey) + c.x
    }
  }

  /// A grey has no hue, and gets NaN for it.
  func coordinates(of rgb: SIMD3<Double>) -> SIMD3<Double> {
    let linear = rgb.map(Self.decoded)
    switch self {
    case .srgb: return rgb
    case .linear: return linear
    case .xyz: return Matrix.xyzToLinear.solve(linear)
    case .displayP3: return Matrix.p3ToLinear.solve(linear).map(Self.encoded)
    case .oklab: return Matrix.oklabToCones.solve(Matrix.conesToLinear.solve(linear).map { cbrt($0) })
    case .lab:
      let xyz: SIMD3<Double> = Matrix.d50ToLinear.solve(linear) / Self.d50White
      let f = xyz.map { $0 > 216.0 / 24389 ? cbrt($0) : ($0 * 24389 / 27 + 16) / 116 }
      return [116 * f.y - 16, 500 * (f.x - f.y), 200 * (f.y - f.z)]
    case .lch, .oklch:
      let lab = (self == .lch ? Self.lab : .oklab).coordinates(of: rgb)
      let isGrey = rgb.max() - rgb.min() < 1e-4
      return [lab.x, hypot(lab.y, lab.z), isGrey ? .nan : atan2(lab.z, lab.y) * 180 / .pi]
    case .hsl, .hwb:
      let (least, most) = (rgb.min(), rgb.max())
      let (chroma, lightness) = (most - least, (most + least) / 2)
      let sector: Double =
        if most == rgb.x { (rgb.y - rgb.z) / chroma } else if most == rgb.y { 2 + (rgb.z - rgb.x) / chroma } else {
          4 + (rgb.x - rgb.y) / chroma
        }
      let hue = chroma < 1e-4 ? .nan : 60 * sector
      return self == .hwb ? [least, 1 - most, hue] : [chroma / max(1e-9, 1 - abs(2 * lightness - 1)), lightness, hue]
    }
  }

  private static let d50White = SIMD3(0.3457 / 0.3585, 1, 0.2958 / 0.3585)

  private static func encoded(_ light: Double) -> Double {
    abs(light) <= 0.0031308 ? 12.92 * light : copysign(1.055 * pow(abs(light), 1 / 2.4) - 0.055, light)
  }

  private static func decoded(_ value: Double) -> Double {
    abs(value) <= 0.04045 ? value / 12.92 : copysign(pow((abs(value) + 0.055) / 1.055, 2.4), value)
  }
}

/// How two colours are mixed, as in `in oklch longer hue`.
package struct ColorInterpolation: Sendable, Equatable {
  private var space: ColorSpace
  private var hue = "shorter"

  package static let srgb = Self(space: .srgb)
  package static let oklab = Self(space: .oklab)

  private init(space: ColorSpace) { self.space = space }

  /// `words` are those after `in`.
  package init?(words: [String]) {
    guard let space = words.first.flatMap(ColorSpace.init) else { return nil }
    self.space = space
    if words.count == 1 { return }
    guard space.isPolar, words.count == 3, words[2] == "hue",
      ["shorter", "longer", "increasing", "decreasing"].contains(words[1])
    else { return nil }
    hue = words[1]
  }

  /// The colour `share` of the way from `a` to `b`, mixed premultiplied as CSS says.
  package func mix(_ a: PreciseColor, _ b: PreciseColor, share: Double) -> PreciseColor {
    let (from, to) = (space.coordinates(of: a.rgb), space.coordinates(of: b.rgb))
    let alpha = a.alpha + (b.alpha - a.alpha) * share
    let weight = alpha > 0 ? b.alpha * share / alpha : share
    var mixed = from + (to - from) * weight
    if space.isPolar {
      let start = !from.z.isNaN ? from.z : to.z.isNaN ? 0 : to.z
      var turn = to.z.isNaN ? 0 : (to.z - start).remainder(dividingBy: 360)
      if hue == "longer" || (hue == "increasing" && turn < 0) || (hue == "decreasing" && turn > 0) {
        turn += turn > 0 ? -360 : 360
      }
      mixed.z = start + turn * share
    }
    return PreciseColor(rgb: space.rgb(from: mixed), alpha: alpha)
  }
}

private struct Matrix {
  var rows: (SIMD3<Double>, SIMD3<Double>, SIMD3<Double>)

  init(_ a: SIMD3<Double>, _ b: SIMD3<Double>, _ c: SIMD3<Double>) { rows = (a, b, c) }

  static func * (matrix: Matrix, vector: SIMD3<Double>) -> SIMD3<Double> {
    SIMD3((matrix.rows.0 * vector).sum(), (matrix.rows.1 * vector).sum(), (matrix.rows.2 * vector).sum())
  }

  /// The vector that this matrix turns into `vector`.
  func solve(_ vector: SIMD3<Double>) -> SIMD3<Double> {
    Homography(x: rows.0, y: rows.1, w: rows.2).inverse.map { Matrix($0.x, $0.y, $0.w) * vector } ?? vector
  }

  static let oklabToCones = Matrix(
    [1, 0.3963377774, 0.2158037573], [1, -0.1055613458, -0.0638541728], [1, -0.0894841775, -1.2914855480])
  static let conesToLinear = Matrix(
    [4.0767416621, -3.3077115913, 0.2309699292], [-1.2684380046, 2.6097574011, -0.3413193965],
    [-0.0041960863, -0.7034186147, 1.7076147010])
  static let xyzToLinear = Matrix(
    [3.2409699419, -1.5373831776, -0.4986107603], [-0.9692436363, 1.8759675015, 0.0415550574],
    [0.0556300797, -0.2039769589, 1.0569715142])
  static let d50ToLinear = Matrix(
    [3.1341359570, -1.6173863322, -0.4906619460], [-0.9787955029, 1.9162545673, 0.0334427312],
    [0.0719553799, -0.2289768265, 1.4053860583])
  static let p3ToLinear = Matrix(
    [1.2249401763, -0.2249401763, 0], [-0.0420569547, 1.0420569547, 0], [-0.0196375546, -0.0786360456, 1.0982736001])
}

extension SIMD3<Double> {
  fileprivate func map(_ transform: (Double) -> Double) -> Self { Self(transform(x), transform(y), transform(z)) }
}
