internal import CImageLibraries
import RiffleCore

/// What the four bytes of a decoded pixel mean.
enum ColorModel: Equatable {
  case rgb
  /// RGBA with the three colours equal.
  case gray
  /// Inks stored as 255 less their amount. Adobe's programs write them so, and browsers assume it of any file.
  case cmyk

  /// Leaves straight sRGB bytes. A profile that is damaged or for another model is ignored, as browsers ignore it.
  func convertToSRGB(_ pixels: UnsafeMutableBufferPointer<UInt32>, profile bytes: [UInt8]) {
    switch (self, transform(with: bytes)) {
    case (.cmyk, (let transform, _)?):
      transform.apply(to: pixels)
      for index in pixels.indices { pixels[index] |= 0xFF00_0000 }
    case (.cmyk, nil):
      for index in pixels.indices { pixels[index] = Self.mix(inverted: pixels[index]) }
    case (_, (let transform, .gray)?):
      var levels = Array(UInt32(0)...255)
      levels.withUnsafeMutableBufferPointer { transform.apply(to: $0) }
      for index in pixels.indices { pixels[index] = pixels[index] & 0xFF00_0000 | levels[Int(pixels[index] & 255)] }
    case (_, (let transform, _)?): if !transform.changesNothing { transform.apply(to: pixels) }
    case (_, nil): break
    }
  }

  /// Whether the stored values are sRGB already.
  func isSRGB(with profile: [UInt8]) -> Bool {
    self != .cmyk && transform(with: profile).map { $0.layout == .rgba && $0.transform.changesNothing } ?? true
  }

  static func isDamaged(profile bytes: [UInt8]) -> Bool { !bytes.isEmpty && ColorProfile(bytes)?.isComplete != true }

  private func transform(with bytes: [UInt8]) -> (transform: ColorTransform, layout: ColorProfile.Layout)? {
    guard let profile = ColorProfile(bytes) else { return nil }
    let layout: ColorProfile.Layout? =
      switch (self, profile.space) {
      case (.cmyk, cmsSigCmykData): .invertedCMYK
      case (.gray, cmsSigGrayData): .gray
      case (.gray, cmsSigRgbData), (.rgb, cmsSigRgbData): .rgba
      default: nil
      }
    guard let layout, let transform = profile.transform(from: layout) else { return nil }
    return (transform, layout)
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
    case invertedCMYK = 0x6_2021
  }

  private let handle: cmsHPROFILE

  init?(_ bytes: [UInt8]) {
    guard !bytes.isEmpty, let handle = cmsOpenProfileFromMem(bytes, UInt32(bytes.count)) else { return nil }
    self.handle = handle
  }

  deinit { cmsCloseProfile(handle) }

  var space: cmsColorSpaceSignature { cmsGetColorSpace(handle) }

  /// Whether it has the tags that a conversion needs.
  var isComplete: Bool { cmsIsIntentSupported(handle, UInt32(INTENT_PERCEPTUAL), UInt32(LCMS_USED_AS_INPUT)) != 0 }

  func transform(from layout: Layout) -> ColorTransform? {
    let sRGB = cmsCreate_sRGBProfile()
    defer { cmsCloseProfile(sRGB) }
    // For grey the shortcut is a coarse table, which is several levels out in the shadows.
    let flags = UInt32(layout == .gray ? cmsFLAGS_NOOPTIMIZE : 0)
    let intent = UInt32(INTENT_PERCEPTUAL)
    guard let transform = cmsCreateTransform(handle, layout.rawValue, sRGB, Layout.rgba.rawValue, intent, flags)
    else { return nil }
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
