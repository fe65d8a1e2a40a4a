import RiffleCodecs
import RiffleTesting
import TestSupport
import Testing

extension Bitmap {
  /// A copy with some pixels set to `color`.
  func painting(_ places: [(x: Int, y: Int)], _ color: Color = .black) -> Bitmap {
    var copy = self
    for place in places { copy.pixels[place.y * width + place.x] = color.premultiplied }
    return copy
  }
}

@Suite struct ComparisonTests {
  private let white = Bitmap(width: 10, height: 10, fill: .white)

  private func compare(_ a: Bitmap, _ b: Bitmap, _ tolerance: Tolerance = .exact) -> Comparison {
    Comparison(StraightPixels(a), StraightPixels(b), tolerance: tolerance)
  }

  @Test func oneLevelOfOneChannelDiffers() {
    let comparison = compare(white, white.painting([(3, 7)], Color(hex: 0xFFFFFE)))
    #expect(!comparison.isMatch)
    #expect(comparison.differing == 1)
    #expect(comparison.bounds == PixelRect(x: 3, y: 7, width: 1, height: 1))
    #expect(compare(white, white).isIdentical)
  }

  @Test(arguments: [0, 0.1]) func whiteIsNotTransparent(threshold: Double) {
    let (clear, tolerance) = (Bitmap(width: 10, height: 10), Tolerance(threshold: threshold, ignoresAntialiasing: true))
    #expect(compare(white, clear, tolerance).differing == 100)
    #expect(compare(clear, white, tolerance).differing == 100)
  }

  @Test(arguments: [Color.white, .transparent]) func anotherSizeNeverMatches(fill: Color) {
    let (short, tall) = (Bitmap(width: 100, height: 100, fill: fill), Bitmap(width: 100, height: 101, fill: fill))
    let anything = Tolerance(threshold: 1, ignoresAntialiasing: true, maxRatio: 1)
    for comparison in [compare(short, tall, anything), compare(tall, short, anything)] {
      #expect(!comparison.isMatch)
      #expect(comparison.differing == 100)
    }
    #expect(compare(Bitmap(width: 2, height: 3), Bitmap(width: 3, height: 2)).differing == 4)
  }

  /// Between greys only luma differs, so a step of `d` has the distance √(0.5053 / 35215) × d: 0.0985 for 26.
  @Test func thresholdIsTheYIQDistance() {
    let tolerance = Tolerance(threshold: 0.1)
    #expect(compare(white, white.painting([(0, 0)], Color(hex: 0xE5E5E5)), tolerance).differing == 0)
    #expect(compare(white, white.painting([(0, 0)], Color(hex: 0xE4E4E4)), tolerance).differing == 1)
  }

  @Test func aSoftenedEdgeIsAntialiasingAndASpeckIsNot() {
    let edge = white.painting((0..<10).flatMap { y in (0..<4).map { ($0, y) } })
    let softened = edge.painting((0..<10).map { (4, $0) }, Color(hex: 0x808080))
    #expect(compare(edge, softened).differing == 10)
    #expect(compare(edge, softened, Tolerance(ignoresAntialiasing: true)).differing == 0)
    #expect(compare(edge, edge.painting([(8, 5)]), Tolerance(ignoresAntialiasing: true)).differing == 1)
  }

  @Test func regionsAndAllowances() {
    let spotted = white.painting([(1, 1), (2, 2), (3, 3)])
    #expect(
      compare(white, spotted, Tolerance(ignoredRegions: [Rect(x: -5, y: 1, width: 8, height: 90)])).differing == 1)
    #expect(compare(white, spotted, Tolerance(maxPixels: 3)).isMatch)
    #expect(!compare(white, spotted, Tolerance(maxPixels: 2)).isMatch)
    #expect(compare(white, spotted, Tolerance(maxRatio: 0.03)).isMatch)
    #expect(!compare(white, spotted, Tolerance(maxRatio: 0.029)).isMatch)
    #expect(!compare(white, spotted, Tolerance(maxPixels: 2, maxRatio: 1)).isMatch)
  }

  @Test(arguments: [
    Tolerance(threshold: .nan), Tolerance(threshold: 10), Tolerance(maxPixels: -1), Tolerance(maxRatio: 2),
    Tolerance(ignoredRegions: [Rect(x: .nan, y: 0, width: 1, height: 1)]),
    Tolerance(ignoredRegions: [Rect(x: 0, y: 0, width: 0, height: 1)]),
  ])
  func aSenselessToleranceIsRefused(tolerance: Tolerance) {
    #expect(throws: RiffleError.self) { try tolerance.validate() }
  }

  @Test(.enabled(if: Locations.corpus != nil)) func countsAreThoseOfPixelmatch() throws {
    let folder = Path.join(try #require(Locations.corpus), "pixelmatch")
    func pixels(_ name: Substring) throws -> StraightPixels {
      try ImageDecoder.straightPixels(Disk.read("\(folder)/\(name)"), limits: Limits())
    }
    let table = String(decoding: try Disk.read("\(folder)/expected.tsv"), as: UTF8.self)
    let cases = table.split(separator: "\n").dropFirst().map { $0.split(separator: "\t") }
    #expect(cases.count == 12)
    for cells in cases {
      let tolerance = Tolerance(threshold: try #require(Double(cells[3])), ignoresAntialiasing: true)
      let comparison = Comparison(try pixels(cells[0]), try pixels(cells[1]), tolerance: tolerance)
      #expect(comparison.differing == Int(cells[5]), "\(cells[2])")
    }
  }
}
