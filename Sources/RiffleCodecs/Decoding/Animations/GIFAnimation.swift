import RiffleCore

final class GIFAnimation: AnimationDecoder {
  private let file: GIFFile
  private var canvas: AnimationCanvas

  var plays: Int { file.plays }

  init?(_ bytes: [UInt8], size: PixelRect) throws {
    let probe = try GIFFile(bytes)
    guard let first = try probe.nextFrame() else { return nil }
    try probe.readFrame(first) { _, _, _ in }
    // What follows the first frame of a still may be anything.
    guard (try? probe.nextFrame()) != nil else { return nil }
    (file, canvas) = (try GIFFile(bytes), AnimationCanvas(size: size))
  }

  func next() throws -> DecodedFrame? {
    guard let place = try file.nextFrame() else { return nil }
    // Browsers cut off what overhangs. Nothing that starts outside is worth the time to decode.
    let seen = place.intersection(canvas.size)
    guard !seen.isEmpty, place.area <= 4 * canvas.size.area else {
      throw ImageFormat.gif.damaged("a frame is outside the picture")
    }
    var pixels = [UInt32](repeating: 0, count: seen.area)
    try file.readFrame(place) { x, y, color in
      if x < seen.maxX, y < seen.maxY { pixels[(y - seen.y) * seen.width + x - seen.x] = color }
    }
    let shown = canvas.show(pixels, at: seen, blending: true, then: file.disposal)
    return DecodedFrame(pixels: shown, duration: file.delay)
  }
}
