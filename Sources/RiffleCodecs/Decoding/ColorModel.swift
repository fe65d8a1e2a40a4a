internal import CImageLibraries
import RiffleCore

/// What the four bytes of a decoded pixel mean.
enum ColorModel: Equatable {
  case rgb
  /// RGBA with the three colours equal.
  case gray
  case cmyk(isInverted: Bool)

  /// Leaves straight sRGB bytes. A profile for another model is ignored, as browsers ignore it.
  func convertToSRGB(_ pixels: UnsafeMutableBufferPointer<UInt32>, profile bytes: [UInt8]) throws {
    let profile = bytes.isEmpty ? nil : try ColorProfile(bytes)
    switch (self, profile, profile?.space) {
    case (.cmyk(let isInverted), let profile?, cmsSigCmykData):
      try profile.transform(from: isInverted ? .invertedCMYK : .cmyk).apply(to: pixels)
      for index in pixels.indices { pixels[index] |= 0xFF00_0000 }
    case (.cmyk(let isInverted), _, _):
      for index in pixels.indices { pixels[index] = Self.mix(inverted: isInverted ? pixels[index] : ~pixels[index]) }
    case (.gray, let profile?, cmsSigGrayData):
      var levels = Array(UInt32(0)...255)
      try levels.withUnsafeMutableBufferPointer { try profile.transform(from: .gray).apply(to: $0) }
      for index in pixels.indices { pixels[index] = pixels[index] & 0xFF00_0000 | levels[Int(pixels[index] & 255)] }
    case (_, let profile?, cmsSigRgbData):
      let transform = try profile.transform(from: .rgba)
      if !transform.changesNothing { transform.apply(to: pixels) }
    default: break
    }
  }

  /// The colour of ideal inks, for a file that does not describe its own.
  private static func mix(inverted inks: UInt32) -> UInt32 {
    func light(_ shift: UInt32) -> UInt32 { (((inks >> shift & 255) * (inks >> 24) + 127) / 255) << shift }
    return 0xFF00_0000 | light(0) | light(8) | light(16)
  }
}

/// An ICC profile.
private final class ColorProfile {
  /// Little CMS's codes for pixels of four bytes: the colour space, then extra channels, channels and bytes in each.
  enum Layout: UInt32 {
    case gray = 0x3_0189
    case rgba = 0x4_0099
    case cmyk = 0x6_0021
    case invertedCMYK = 0x6_2021
  }

  private static let damaged = RiffleError.input(
    "the image's colour profile is damaged", remedy: "export the image again, in sRGB")

  private let handle: cmsHPROFILE

  init(_ bytes: [UInt8]) throws {
    guard let handle = cmsOpenProfileFromMem(bytes, UInt32(bytes.count)) else { throw Self.damaged }
    self.handle = handle
  }

  deinit { cmsCloseProfile(handle) }

  var space: cmsColorSpaceSignature { cmsGetColorSpace(handle) }

  func transform(from layout: Layout) throws -> ColorTransform {
    let sRGB = cmsCreate_sRGBProfile()
    defer { cmsCloseProfile(sRGB) }
    // For grey the shortcut is a coarse table, which is several levels out in the shadows.
    let flags = UInt32(layout == .gray ? cmsFLAGS_NOOPTIMIZE : 0)
    let intent = UInt32(INTENT_PERCEPTUAL)
    guard let transform = cmsCreateTransform(handle, layout.rawValue, sRGB, Layout.rgba.rawValue, intent, flags)
    else { throw Self.damaged }
    return ColorTransform(transform)
  }
}

/// A conversion to sRGB that works in place and leaves the fourth byte alone.
private final class ColorTransform {
  private let handle: cmsHTRANSFORM

  init(_ handle: cmsHTRANSFORM) { self.handle = handle }
  deinit { cmsDeleteTransform(handle) }

  func apply(to pixels: UnsafeMutableBufferPointer<UInt32>) {
    cmsDoTransform(handle, pixels.baseAddress, pixels.baseAddress, UInt32(pixels.count))
  }

  /// Whether a grid of colours comes through within one level. Most profiles are sRGB under some name.
  var changesNothing: Bool {
    let levels: [UInt32] = [0, 8, 24, 64, 112, 160, 208, 255]
    let grid = (0..<512).map { levels[$0 & 7] | levels[$0 >> 3 & 7] << 8 | levels[$0 >> 6] << 16 }
    var converted = grid
    converted.withUnsafeMutableBufferPointer { apply(to: $0) }
    return grid.withUnsafeBytes { before in
      converted.withUnsafeBytes { after in zip(before, after).allSatisfy { abs(Int($0) - Int($1)) <= 1 } }
    }
  }
}
