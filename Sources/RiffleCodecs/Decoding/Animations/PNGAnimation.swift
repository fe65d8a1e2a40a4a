import RiffleCore

/// libpng reads no APNG, so each frame is made into a PNG of its own.
final class PNGAnimation: AnimationDecoder {
  private struct Frame {
    /// The data of its `fcTL` chunk.
    var control: [UInt8]
    var data: [UInt8] = []
  }

  private(set) var plays = 0
  private let limits: Limits
  /// The data of `IHDR` after the size.
  private var format: [UInt8] = []
  /// The palette and its transparency, as whole chunks.
  private var palette: [UInt8] = []
  private var frames: ArraySlice<Frame> = []
  private var canvas = AnimationCanvas(size: .empty)

  /// The header of `bytes` has been checked against `limits`.
  init?(_ bytes: [UInt8], limits: Limits) throws {
    self.limits = limits
    var (start, count, size, isWhole) = (PNGChunk.signature.count, 0, PixelRect.empty, true)
    while start + 8 <= bytes.count {
      let (name, length) = (String(decoding: bytes[start + 4..<start + 8], as: UTF8.self), bytes.bigEndian(at: start))
      if name == "IDAT", count < 2 { return nil }
      let (body, end) = (start + 8, start + 8 + length)
      isWhole = end <= bytes.count
      guard isWhole, name != "IEND" else { break }
      switch name {
      case "IHDR" where length == 13 && format.isEmpty:
        size = PixelRect(width: bytes.bigEndian(at: body), height: bytes.bigEndian(at: body + 4))
        format = Array(bytes[body + 8..<end])
      case "PLTE", "tRNS": palette.appendChunk(name) { $0 += bytes[body..<end] }
      case "acTL" where length == 8: (count, plays) = (bytes.bigEndian(at: body), bytes.bigEndian(at: body + 4))
      case "fcTL" where length == 26: frames.append(Frame(control: Array(bytes[body..<end])))
      // A picture before the first frame is only for programs that play no animation.
      case "IDAT" where !frames.isEmpty, "fdAT" where !frames.isEmpty:
        frames[frames.count - 1].data += bytes[body..<end].dropFirst(name == "IDAT" ? 0 : 4)
      default: break
      }
      start = end + 4
    }
    guard count >= 2 else { return nil }
    guard isWhole, frames.count >= count else { throw ImageFormat.png.cutOff }
    canvas = AnimationCanvas(size: size)
  }

  func next() throws -> DecodedFrame? {
    guard let frame = frames.popFirst() else { return nil }
    let control = frame.control
    let place = PixelRect(
      x: control.bigEndian(at: 12), y: control.bigEndian(at: 16), width: control.bigEndian(at: 4),
      height: control.bigEndian(at: 8))
    guard place.intersection(canvas.size) == place else {
      throw ImageFormat.png.damaged("a frame is outside the picture")
    }
    var file = PNGChunk.signature
    file.appendChunk("IHDR") { $0 += Array(control[4..<12]) + format }
    file += palette
    file.appendChunk("IDAT") { $0 += frame.data }
    file.appendChunk("IEND")
    let bytes = try ImageDecoder.straightPixels(file, limits: limits).bytes
    let pixels = [UInt32](unsafeUninitializedCapacity: place.area) { buffer, count in
      bytes.withUnsafeBytes { UnsafeMutableRawBufferPointer(buffer).copyMemory(from: $0) }
      count = place.area
    }
    let disposal: AnimationCanvas.Disposal = control[24] == 1 ? .clear : control[24] == 2 ? .restore : .keep
    let (ticks, rate) = (control.bigEndian(at: 20) >> 16, control.bigEndian(at: 20) & 0xFFFF)
    return DecodedFrame(
      pixels: canvas.show(pixels, at: place, blending: control[25] == 1, then: disposal),
      duration: Double(ticks) / Double(rate == 0 ? 100 : rate))
  }
}
