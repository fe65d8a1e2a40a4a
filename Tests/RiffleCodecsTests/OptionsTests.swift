import FoundationEssentials
import RiffleCodecs
import RiffleCore
import Testing

extension EncodingOptions {
  init(_ configure: (inout Self) -> Void) {
    self.init()
    configure(&self)
  }
}

@Suite struct OptionsTests {
  @Test(
    arguments: [
      (EncodingOptions { $0.quality = 80 }, .png, "--quality does not apply to png"),
      (EncodingOptions { $0.quality = 0 }, .jpeg, "1 to 100"),
      (EncodingOptions { $0.loop = -1 }, .gif, "--loop -1"),
      (EncodingOptions { $0.loop = 1 }, .sheet, "gif, apng, webp"),
      (EncodingOptions { $0.bounce = true }, .jpeg, "--bounce"),
      (EncodingOptions { $0.dither = Dither.none }, .webp, "--dither"),
      (EncodingOptions { $0.compression = .small }, .gif, "--compression"),
      (EncodingOptions { $0.maxBytes = 0 }, .gif, "--max-bytes 0"),
      (EncodingOptions { $0.matte = .transparent }, .gif, "not opaque"),
    ] as [(EncodingOptions, OutputFormat, String)])
  func wrongOptionsAreRefused(options: EncodingOptions, format: OutputFormat, message: String) {
    #expect(refusal { try options.validate(for: format) }.contains(message))
  }

  @Test func optionsSurviveBeingStored() throws {
    let options = EncodingOptions { ($0.matte, $0.dither, $0.loop) = (Color(hex: 0x123456), Dither.none, 2) }
    try options.validate(for: .gif)
    let restored = try JSONDecoder().decode(EncodingOptions.self, from: JSONEncoder().encode(options))
    #expect(restored == options)
    #expect(restored.matte == Color(hex: 0x123456))
  }

  @Test func extensionsNameFormats() {
    #expect(["JPG", "jpeg", "png", "mp4"].map(OutputFormat.init(fileExtension:)) == [.jpeg, .jpeg, .png, nil])
    #expect([OutputFormat.jpeg, .sheet, .apng].map(\.mediaType) == ["image/jpeg", "image/png", "image/apng"])
  }
}
