import CCairo
import Riffle
import RiffleImages
import RiffleSystem
import Testing

struct CairoSurfaceTests {
  private func bitmap(_ body: (OpaquePointer) -> Void) throws -> Bitmap {
    var bitmap = Bitmap(width: 20, height: 20)
    let frame = bitmap.bounds
    try CairoSurface.checkingStatus {
      bitmap.pixels.withMutablePointer { CairoSurface.draw(on: $0, isMask: false, frame: frame, stride: 80, body) }
    }
    return bitmap
  }

  @Test func aFailedDrawIsAnErrorAndSpoilsNoOther() throws {
    let error = #expect(throws: RiffleError.self) { try bitmap { cairo_scale($0, 0, 0) } }
    #expect(error?.description.contains("invalid matrix") == true)
    #expect(try bitmap { cairo_paint($0) }[3, 3] == .black)
  }

  @Test func anSVGIsDrawnOnAGivenContextWithinItsFrame() throws {
    let loader = PictureLoader(
      store: PictureStore(svg: DirectSVGEngine()), files: DiskFiles(), limits: Limits(), cancellation: Cancellation())
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><rect x='1' width='9' height='9'/></svg>"
    let picture = try #require(try loader.picture(at: "data:," + svg))
    let drawn = try bitmap { context in
      cairo_scale(context, 2, 2)
      #expect(throws: Never.self) { try picture.drawVector(on: context, over: Rect(x: 1, y: 2, width: 4, height: 6)) }
    }
    #expect(drawn.box() == PixelRect(x: 6, y: 4, width: 4, height: 12))
  }
}
