internal import CImageLibraries
import RiffleCore

final class WebPAnimation: AnimationDecoder {
  /// A copy of the file, which libwebp reads for as long as its decoder lives.
  private let file: UnsafeMutableBufferPointer<UInt8>
  private let decoder: OpaquePointer?
  private var info = WebPAnimInfo()
  /// When the last frame ended, in milliseconds.
  private var time = 0

  var plays: Int { Int(info.loop_count) }

  /// The size of `bytes` has been checked against the limits.
  init?(_ bytes: [UInt8]) throws {
    guard bytes.spells("VP8X", at: 12), bytes.littleEndian(at: 20, size: 1) & 2 != 0 else { return nil }
    file = .allocate(capacity: bytes.count)
    _ = file.initialize(fromContentsOf: bytes)
    var data = WebPData(bytes: file.baseAddress, size: file.count)
    decoder = WebPAnimDecoderNew(&data, nil)
    guard decoder != nil, WebPAnimDecoderGetInfo(decoder, &info) != 0 else { throw ImageFormat.webp.damaged() }
    guard info.frame_count > 1 else { return nil }
  }

  deinit {
    WebPAnimDecoderDelete(decoder)
    file.deallocate()
  }

  func next() throws -> DecodedFrame? {
    guard WebPAnimDecoderHasMoreFrames(decoder) != 0 else { return nil }
    var (canvas, end) = (UnsafeMutablePointer<UInt8>?.none, Int32())
    guard WebPAnimDecoderGetNext(decoder, &canvas, &end) != 0 else { throw ImageFormat.webp.damaged() }
    defer { time = Int(end) }
    let (width, height) = (Int(info.canvas_width), Int(info.canvas_height))
    let bytes = Array(UnsafeBufferPointer(start: canvas, count: 4 * width * height))
    return DecodedFrame(
      pixels: StraightPixels(width: width, height: height, bytes: bytes), duration: Double(Int(end) - time) / 1000)
  }
}
