import RiffleCodecs
import RiffleDocuments

extension RenderOption {
  /// In the order that help lists them.
  package static let all: [RenderOption] =
    [
      .init("format", .output, optional: \.format, .format, "The format"),
      .init(
        "at", .moment, optional: \.time, .number(0 ... .greatestFiniteMagnitude, "SECONDS"),
        "The moment of the timeline (default: 0)"),
      .row,
      .condition,
      .init(
        "encoding", .input, optional: \.input.dataEncoding, .encoding,
        "The data file's text encoding, such as shift_jis"),
      .init("fps", .input, optional: \.fps, .number(RenderRequest.frameRates), "Frames a second (default: 50)"),
      .init("scale", .input, \.scale, .number(RenderRequest.scales), "Pixels to the point (default: 1)"),
      .init("width", .input, optional: \.input.width, .whole(1...1_000_000), "Of a bare element (default: 1200)"),
      .init("height", .input, optional: \.input.height, .whole(1...1_000_000), "Of a bare element (default: 630)"),
      .init("strict", .input, \.isStrict, .flag, "Treat warnings as errors"),
      .init("no-ellipsis", .input, \.refusesEllipsis, .flag, "Treat a text that is cut short as an error"),

      .init(
        "quality", .encoding, optional: \.encoding.quality, .whole(1...100),
        "1 to 100, for jpeg, gif, mp4, webm and webp (where 100 is lossless)"),
      .init(
        "max-bytes", .encoding, optional: \.encoding.maxBytes, .byteCount,
        "Lower the quality until the file fits, such as 500000 or 500KB"),
      .init(
        "matte", .encoding, optional: \.encoding.matte, .opaqueColor,
        "What shows through transparent pixels in jpeg, gif and mp4"),
      .init(
        "loop", .encoding, optional: \.encoding.loop, .whole(0...65_535),
        "Times an animation plays (default: 0, for ever)"),
      .init("bounce", .encoding, \.encoding.bounce, .flag, "Play forward, then backward"),
      .init("dither", .encoding, optional: \.encoding.dither, .choice, "Dithering for gif"),
      .init("compression", .encoding, \.encoding.compression, .choice, "Effort for PNG, JPEG and WebP pictures"),
    ] + motion + printing
}
