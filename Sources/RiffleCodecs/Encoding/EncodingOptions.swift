import RiffleCore

/// How hard a picture is compressed.
package enum PNGCompression: String, CaseIterable, Sendable {
  case fast, small
}

/// How a GIF shows the colours that its palette lacks.
package enum Dither: String, CaseIterable, Sendable {
  /// The nearest colour: the smallest files, with bands in gradients.
  case none
  /// A pattern that is fixed to the canvas, so it does not crawl. The default.
  case ordered
  /// Floyd–Steinberg error diffusion: the finest grain, which shimmers where the picture moves.
  case diffusion
}

/// The choices that formats offer. A nil is the format's default.
package struct EncodingOptions: Sendable, Hashable {
  /// 1 to 100. For WebP, 100 is lossless.
  package var quality: Int?
  /// Plays in all. 0 or nil is for ever.
  package var loop: Int?
  /// Plays forward, then backward. The frame source applies it.
  package var bounce = false
  /// Leaves out the last frame. The frame source applies it.
  package var isSeamless = false
  /// How many moments are averaged for each frame. The frame source applies it.
  package var motionBlur: Int?
  /// 0 to 100: how far a GIF's pixels may stray to compress better.
  package var lossy: Int?
  package var dither: Dither?
  package var compression = PNGCompression.fast
  /// The quality is lowered until the file fits.
  package var maxBytes: Int?
  /// The colour that shows through a JPEG's transparent pixels, and through a GIF's partly transparent ones.
  package var matte: Color?

  package init() {}
}
