import RiffleCore

/// How hard PNG data is compressed. The pixels are the same.
package enum PNGCompression: String, CaseIterable, Codable, Sendable {
  case fast, small
}

/// How a GIF shows the colours that its palette lacks.
package enum Dither: String, CaseIterable, Codable, Sendable {
  /// The nearest colour: the smallest files, with bands in gradients.
  case none
  /// A pattern that is fixed to the canvas, so it does not crawl. The default.
  case ordered
  /// Floyd–Steinberg error diffusion: the finest grain, which shimmers where the picture moves.
  case diffusion
}

/// The choices that formats offer. A nil is the format's default.
package struct EncodingOptions: Sendable, Hashable, Codable {
  /// 1 to 100. For WebP, 100 is lossless.
  package var quality: Int?
  /// Plays in all. 0 or nil is for ever.
  package var loop: Int?
  /// Plays forward, then backward. The frame source applies it.
  package var bounce = false
  package var dither: Dither?
  package var compression = PNGCompression.fast
  /// The quality is lowered until the file fits.
  package var maxBytes: Int?
  private var matteRGBA: SIMD4<UInt8>?

  /// The colour that shows through a JPEG's transparent pixels, and through a GIF's partly transparent ones.
  package var matte: Color? {
    get { matteRGBA.map { Color(red: $0.x, green: $0.y, blue: $0.z, alpha: $0.w) } }
    set { matteRGBA = newValue.map { SIMD4($0.red, $0.green, $0.blue, $0.alpha) } }
  }

  package init() {}

  /// Throws if an option is out of its range, or means nothing for `format`.
  package func validate(for format: OutputFormat) throws {
    let flags: [(name: String, isSet: Bool, formats: [OutputFormat])] = [
      ("quality", quality != nil, [.jpeg, .webp, .gif]),
      ("max-bytes", maxBytes != nil, [.jpeg, .webp, .gif]),
      ("matte", matte != nil, [.jpeg, .gif]),
      ("loop", loop != nil, [.gif, .apng, .webp]),
      ("bounce", bounce, [.gif, .apng, .webp, .frames, .sheet]),
      ("dither", dither != nil, [.gif]),
      ("compression", compression != .fast, [.png, .frames, .apng, .sheet]),
    ]
    var faults = flags.filter { $0.isSet && !$0.formats.contains(format) }.map {
      Diagnostic(
        .error, "--\($0.name) does not apply to \(format.rawValue)",
        remedy: "leave it out, or use a format that has it: \($0.formats.map(\.rawValue).joined(separator: ", "))")
    }
    if let quality, !(1...100).contains(quality) {
      faults.append(Diagnostic(.error, "--quality \(quality) is out of range", remedy: "use 1 to 100"))
    }
    if let loop, !(0...65_535).contains(loop) {
      faults.append(Diagnostic(.error, "--loop \(loop) is out of range", remedy: "use 1 to 65,535, or 0 for ever"))
    }
    if let maxBytes, maxBytes < 1 {
      faults.append(Diagnostic(.error, "--max-bytes \(maxBytes) is out of range", remedy: "use 1 or more"))
    }
    if let matte, matte.alpha != 255 {
      faults.append(Diagnostic(.error, "--matte is not opaque", remedy: "use a solid colour, such as white"))
    }
    if !faults.isEmpty { throw RiffleError(.input, faults) }
  }
}
