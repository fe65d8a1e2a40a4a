import Riffle
import RiffleCodecs
import RiffleSystem
import TestSupport
import Testing

/// Each case of `text_cases.yaml` against the picture that Chromium drew of it.
struct TextChromiumTests {
  struct Case: CustomTestStringConvertible {
    var testDescription: String
    var keys: String
  }

  static let cases = ((try? Disk.read(Locations.fixture("text_cases.yaml"))) ?? []).split(separator: 0x0A).dropFirst()
    .map { line in
      let parts = String(decoding: line, as: UTF8.self).split(separator: ": {view: {", maxSplits: 1)
      return Case(testDescription: String(parts[0]), keys: String(parts[1].prefix { $0 != "}" }))
    }

  @Test func everyStoredPictureHasItsCase() throws {
    #expect(try Disk.entries(of: Locations.fixture("text")) == Self.cases.map { $0.testDescription + ".png" }.sorted())
  }

  @Test(arguments: cases) func drawsAsChromiumDoes(_ example: Case) throws {
    let scene = try Scratch().prepared(
      """
      canvas: {width: 320, height: 140, background: white, fontSize: 24, lineHeight: 30px}
      card: {content: {padding: 10, children: [{\(example.keys)}]}}
      """)
    let file = try Disk.read(Locations.fixture("text/\(example.testDescription).png"))
    let (ours, theirs) = (try scene.picture(at: 0), try ImageDecoder.decode(file, limits: Limits()))
    #expect(theirs.pixels.count { $0 != 0xFFFF_FFFF } > 200)
    let strays = ours.pixelsUnlike(theirs) + theirs.pixelsUnlike(ours)
    #expect(strays <= 6)
  }
}

extension Bitmap {
  /// The pixels whose colour is far outside the range of the other picture's at that place and beside it.
  ///
  /// Two rasterisers shade the edge of a letter differently, and this lets only that pass.
  fileprivate func pixelsUnlike(_ other: Bitmap) -> Int {
    let (own, theirs) = (pixels, other.pixels)
    return (width + 1..<own.count - width - 1).count { index in
      guard own[index] != theirs[index] else { return false }
      let near = [index, index - 1, index + 1, index - width, index + width].map { theirs[$0] }
      return [0, 8, 16].contains { (shift: UInt32) in
        let (level, levels) = (Int(own[index] >> shift & 255), near.map { Int($0 >> shift & 255) }.sorted())
        return level < levels[0] - 100 || level > levels[4] + 100
      }
    }
  }
}
