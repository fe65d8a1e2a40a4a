import Riffle
import RiffleImages
import RiffleSystem
import TestSupport
import Testing

struct PictureCacheTests {
  /// Draws nothing, and counts how often it is asked to.
  private final class CountingEngine: SVGEngine {
    let draws = Monitor(0)

    func size(of document: [UInt8], cancellation: Cancellation) -> Size { Size(width: 1, height: 1) }

    func draw(_ document: [UInt8], over frame: Rect, area: PixelRect, cancellation: Cancellation) -> Bitmap {
      draws.update { $0 += 1 }
      return Bitmap(width: area.width, height: area.height)
    }
  }

  private let engine = CountingEngine()
  private let store: PictureStore

  init() { store = PictureStore(svg: engine) }

  private func drawCard(_ pictures: [(id: String, side: Int)]) throws {
    let loader = PictureLoader(store: store, files: DiskFiles(), limits: Limits(), cancellation: Cancellation())
    for (id, side) in pictures {
      let picture = try #require(try loader.picture(at: "data:,<svg id='\(id)'/>"))
      let area = PixelRect(width: side, height: side)
      _ = try loader.pixels(of: picture, over: area.rect, area: area)
    }
  }

  @Test func aCardsPicturesAreKeptHoweverLargeTheyAre() throws {
    for row in 0..<5 { try drawCard([("photo\(row)", 50), ("background", 2100), ("logo", 100)]) }
    #expect(engine.draws.update { $0 } == 5 + 2)
  }

  @Test func theRoomIsGivenUpOnceLargeCardsStopComing() throws {
    try drawCard([("background", 2100)])
    for row in 0..<40 { try drawCard([("photo\(row)", 10)]) }
    try drawCard([("background", 2100)])
    #expect(engine.draws.update { $0 } == 40 + 2)
  }

  @Test func namesThatDifferOnlyInNormalisationAreTwoFiles() throws {
    let scratch = try Scratch()
    try scratch.writeImage("caf\u{E9}.png", width: 4, height: 4) { _, _ in .red }
    try scratch.writeImage("cafe\u{301}.png", width: 4, height: 4) { _, _ in .blue }
    let views = "[{image: caf\u{E9}.png, height: 50}, {image: cafe\u{301}.png, height: 50}]"
    let picture = try scratch.picture(of: "{children: \(views)}")
    #expect([picture[20, 25], picture[20, 75]] == [.red, .blue])
  }
}
