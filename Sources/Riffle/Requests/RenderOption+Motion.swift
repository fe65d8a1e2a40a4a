import RiffleCodecs

extension RenderOption {
  /// The options of animations and their frames.
  static let motion: [RenderOption] = [
    .init("lossy", .encoding, optional: \.encoding.lossy, .whole(0...100), "0 to 100: near matches for a smaller gif"),
    .init("seamless", .output, \.encoding.isSeamless, .flag, "Leave out the last frame, which a loop shows again"),
    .init(
      "motion-blur", .output, optional: \.encoding.motionBlur, .whole(1...64),
      "Average this many moments for each frame"),
  ]
}
