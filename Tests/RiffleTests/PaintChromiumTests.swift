import Riffle
import RiffleCodecs
import RiffleSystem
import TestSupport
import Testing

/// Each case of `paint_cases.yaml` against the picture that Chromium drew of it.
struct PaintChromiumTests {
  @Test func everyStoredPictureHasItsCase() throws {
    #expect(try Disk.entries(of: Locations.fixture("paint")) == PaintCase.all.map { "\($0).png" }.sorted())
  }

  @Test(arguments: PaintCase.all) func drawsAsChromiumDoes(_ example: PaintCase) throws {
    let ours = try Scratch().picture(of: "{\(example.cell)}", width: PaintCase.width, height: PaintCase.height)
    let theirs = try ImageDecoder.decode(Disk.read(example.picturePath), limits: Limits())
    #expect(theirs.pixels.count { $0 != 0xFFFF_FFFF } > 100)
    #expect(ours.strayPixels(against: theirs, levels: 12) <= 12)
    #expect(ours.meanDifference(from: theirs) <= 2)
  }
}
