import RiffleCodecs
import RiffleCore
import Testing

@Suite struct StillTests {
  private let picture = TestAnimation.card(at: [20]).frames[0]

  private func decoded(_ file: Encoded) throws -> Bitmap {
    try Bitmap(width: 63, height: 40, rgba: independentPixels(of: file.bytes))
  }

  @Test(arguments: [OutputFormat.jpeg, .webp, .gif]) func lowerQualityIsSmallerAndFurtherOff(format: OutputFormat)
    throws
  {
    let high = try Encoder.still(picture, as: format, options: EncodingOptions())
    let low = try Encoder.still(picture, as: format, options: EncodingOptions { $0.quality = 10 })
    let (near, far) = (try decoded(high).meanDifference(from: picture), try decoded(low).meanDifference(from: picture))
    #expect(low.bytes.count < high.bytes.count)
    #expect(near < 4 && near < far)
    #expect(high.notes.isEmpty)
  }

  @Test func webPAtFullQualityIsLossless() throws {
    let noise = Bitmap.noise(width: 63, height: 40, hasAlpha: true)
    #expect(try decoded(Encoder.still(noise, as: .webp, options: EncodingOptions { $0.quality = 100 })) == noise)
  }

  @Test func jpegStatesItsMatte() throws {
    let tinted = Bitmap(width: 63, height: 40, fill: Color(hex: 0xFF0000, opacity: 0.2))
    let plain = try Encoder.still(tinted, as: .jpeg, options: EncodingOptions())
    let matted = try Encoder.still(tinted, as: .jpeg, options: EncodingOptions { $0.matte = Color(hex: 0x0000FF) })
    #expect(try decoded(plain)[9, 9].distance(to: Color(hex: 0xFFCCCC)) <= 2)
    #expect(try decoded(matted)[9, 9].distance(to: Color(hex: 0x3300CC)) <= 2)
    #expect(plain.notes.first?.message.contains("white") == true)
    #expect(matted.notes.isEmpty)
  }

  @Test(arguments: [OutputFormat.jpeg, .webp]) func maxBytesFindsTheBestThatFits(format: OutputFormat) throws {
    let noise = Bitmap.noise(width: 48, height: 40, hasAlpha: false)
    func size(quality: Int) throws -> Int {
      try Encoder.still(noise, as: format, options: EncodingOptions { $0.quality = quality }).bytes.count
    }
    let budget = try size(quality: 60)
    let fitted = try Encoder.still(noise, as: format, options: EncodingOptions { $0.maxBytes = budget })
    #expect(fitted.bytes.count <= budget)
    #expect(try fitted.bytes.count >= size(quality: 57))
    #expect(fitted.notes.first?.message.contains("quality was lowered") == true)
    let message = refusal { try Encoder.still(noise, as: format, options: EncodingOptions { $0.maxBytes = 20 }) }
    #expect(message.contains("smallest reached is \(try size(quality: 1).grouped) bytes"))
  }

  @Test func maxBytesMakesAGIFLossyBeforeItTakesColours() throws {
    let noise = Bitmap.noise(width: 48, height: 40, hasAlpha: false)
    func encode(_ configure: (inout EncodingOptions) -> Void) throws -> Encoded {
      try Encoder.still(noise, as: .gif, options: EncodingOptions(configure))
    }
    let budget = try encode { $0.lossy = 80 }.bytes.count
    let fitted = try encode { $0.maxBytes = budget }
    #expect(fitted.bytes.count <= budget)
    #expect(fitted.notes.map { $0.message.contains("lossiness") && !$0.message.contains("colours") } == [true])
    let smallest = try encode { ($0.lossy, $0.quality) = (100, 1) }.bytes.count
    #expect(refusal { try encode { $0.maxBytes = 20 } }.contains("smallest reached is \(smallest.grouped) bytes"))
  }

  @Test func aPictureTooWideForWebPIsRefused() {
    let wide = Bitmap(width: 16_384, height: 1)
    #expect(refusal { try Encoder.still(wide, as: .webp, options: EncodingOptions()) }.contains("16,383"))
  }
}
