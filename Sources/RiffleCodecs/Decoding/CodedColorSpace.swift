internal import CImageLibraries
import Glibc

/// A colour space named by the code points of ITU-T H.273, as in an AVIF file or a PNG's `cICP` chunk.
struct CodedColorSpace {
  let primaries: Int
  let transfer: Int

  private static let (perceptualQuantizer, hybridLogGamma) = (16, 18)

  var isHDR: Bool { transfer == Self.perceptualQuantizer || transfer == Self.hybridLogGamma }

  var note: String? { isHDR ? "it is an HDR picture, and its highlights are compressed to fit sRGB" : nil }

  /// An ICC profile that says the same. It is empty for sRGB, which a code that is not known also counts as.
  var profile: [UInt8] {
    guard chromaticities != nil || isHDR || gamma != nil, let curve = makeCurve() else { return [] }
    defer { cmsFreeToneCurve(curve) }
    let xy = chromaticities ?? [0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329]
    let points = stride(from: 0, to: 8, by: 2).map { cmsCIExyY(x: xy[$0], y: xy[$0 + 1], Y: 1) }
    var (white, corners) = (points[3], cmsCIExyYTRIPLE(Red: points[0], Green: points[1], Blue: points[2]))
    guard let handle = cmsCreateRGBProfile(&white, &corners, [curve, curve, curve]) else { return [] }
    defer { cmsCloseProfile(handle) }
    var size: UInt32 = 0
    cmsSaveProfileToMem(handle, nil, &size)
    var bytes = [UInt8](repeating: 0, count: Int(size))
    return cmsSaveProfileToMem(handle, &bytes, &size) != 0 ? bytes : []
  }

  /// The x and y of red, green, blue and white. Nil for those of sRGB.
  private var chromaticities: [Double]? {
    switch primaries {
    case 4: [0.67, 0.33, 0.21, 0.71, 0.14, 0.08, 0.31, 0.316]
    case 5: [0.64, 0.33, 0.29, 0.6, 0.15, 0.06, 0.3127, 0.329]
    case 6, 7: [0.63, 0.34, 0.31, 0.595, 0.155, 0.07, 0.3127, 0.329]
    case 8: [0.681, 0.319, 0.243, 0.692, 0.145, 0.049, 0.31, 0.316]
    case 9: [0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329]
    case 11: [0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.314, 0.351]
    case 12: [0.68, 0.32, 0.265, 0.69, 0.15, 0.06, 0.3127, 0.329]
    case 22: [0.63, 0.34, 0.295, 0.605, 0.155, 0.077, 0.3127, 0.329]
    default: nil
    }
  }

  /// The curves of video cameras are not here: browsers show those as sRGB's.
  private var gamma: Double? { [4: 2.2, 5: 2.8, 8: 1, 17: 2.6][transfer] }

  private func makeCurve() -> OpaquePointer? {
    if let gamma { return cmsBuildGamma(nil, gamma) }
    guard isHDR else {
      return cmsBuildParametricToneCurve(nil, 4, [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045])
    }
    let table = (0...1023).map { step -> UInt16 in
      // Up to half of paper white the light is kept, and from there it nears 1 without reaching it.
      let light = nits(at: Double(step) / 1023) / 203
      return UInt16(65535 * (light <= 0.5 ? light : 1 - 0.25 / light))
    }
    return cmsBuildTabulatedToneCurve16(nil, UInt32(table.count), table)
  }

  /// The light of an HDR signal from 0 to 1, by ITU-R BT.2100.
  private func nits(at signal: Double) -> Double {
    if transfer == Self.hybridLogGamma {
      let scene =
        signal <= 0.5 ? signal * signal / 3 : (exp((signal - 0.559_910_73) / 0.178_832_77) + 0.284_668_92) / 12
      return 1000 * pow(scene, 1.2)
    }
    let root = pow(signal, 1 / 78.84375)
    return 10_000 * pow(max(0, root - 0.8359375) / (18.8515625 - 18.6875 * root), 16384.0 / 2610)
  }
}
