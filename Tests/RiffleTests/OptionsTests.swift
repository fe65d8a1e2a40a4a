import Riffle
import RiffleCodecs
import RiffleDocuments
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
      (EncodingOptions { $0.loop = -1 }, .gif, "--loop cannot be -1"),
      (EncodingOptions { $0.loop = 1 }, .sheet, "gif, apng, webp"),
      (EncodingOptions { $0.bounce = true }, .jpeg, "--bounce"),
      (EncodingOptions { $0.dither = Dither.none }, .webp, "--dither"),
      (EncodingOptions { $0.compression = .small }, .gif, "--compression"),
      (EncodingOptions { $0.maxBytes = 0 }, .gif, "--max-bytes cannot be 0"),
      (EncodingOptions { $0.matte = .transparent }, .gif, "use an opaque"),
    ] as [(EncodingOptions, OutputFormat, String)])
  func wrongOptionsAreRefused(options: EncodingOptions, format: OutputFormat, message: String) throws {
    var request = RenderRequest(input: SceneInput(path: ""))
    request.encoding = options
    let error = try #require(throws: RiffleError.self) { try request.checkEncoding(for: format) }
    #expect(error.description.withFlags.contains(message))
  }

  @Test func optionsSurviveBeingStored() throws {
    var (request, restored) = (RenderRequest(input: SceneInput(path: "")), RenderRequest(input: SceneInput(path: "")))
    request.encoding = EncodingOptions { ($0.matte, $0.dither, $0.loop) = (Color(hex: 0x123456), Dither.none, 2) }
    (request.format, request.scale, request.time, request.isStrict) = (.sheet, 0.1 + 0.2, 1e-7, true)
    try request.checkEncoding(for: .gif)
    for option in RenderOption.all { if let text = option.text(request) { #expect(option.read(text, &restored)) } }
    #expect(restored == request)
  }

  @Test func eachFrontEndSpellsAnOptionItsOwnWay() {
    let message = "lower \(option: "max-bytes"), name \(option: "output"), or see that `x` option"
    #expect(message == "lower the `max-bytes` option, name the `output` option, or see that `x` option")
    #expect(message.withFlags == "lower --max-bytes, name -o, or see that `x` option")
  }

  @Test func extensionsNameFormats() {
    #expect(
      ["JPG", "jpeg", "png", "mp4", "avi"].map(OutputFormat.init(fileExtension:)) == [.jpeg, .jpeg, .png, .mp4, nil])
    #expect([OutputFormat.jpeg, .sheet, .apng].map(\.mediaType) == ["image/jpeg", "image/png", "image/apng"])
  }
}
