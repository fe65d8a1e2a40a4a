internal import CImageLibraries
import RiffleCore

struct WebPReader: ImageReader {
  let header: ImageHeader
  private let firstFrame: [UInt8]
  /// Where the first frame lies. In an animation it may cover only part of the picture.
  private let place: PixelRect
  private let embeddedProfile: [UInt8]

  private static let lostMetadata = "it is damaged outside its pixels, so its orientation or colour profile may be lost"

  init(_ bytes: [UInt8]) throws {
    self = try bytes.withUnsafeBufferPointer { try Self(WebPData(bytes: $0.baseAddress, size: $0.count)) }
  }

  private init(_ file: WebPData) throws {
    var (file, state, frame) = (file, WEBP_DEMUX_PARSE_ERROR, WebPIterator())
    let parts = WebPDemuxPartial(&file, &state)
    defer { WebPDemuxDelete(parts) }
    let hasFrame = WebPDemuxGetFrame(parts, 1, &frame) != 0 && frame.width > 0
    func copy(_ data: WebPData) -> [UInt8] { Array(UnsafeBufferPointer(start: data.bytes, count: data.size)) }
    guard hasFrame else {
      // The decoder needs only the pixels of a still picture, so it reads a file whose other chunks are damaged.
      var features = WebPBitstreamFeatures()
      guard state == WEBP_DEMUX_PARSE_ERROR || state == WEBP_DEMUX_DONE else { throw ImageFormat.webp.cutOff }
      guard WebPGetFeatures(file.bytes, file.size, &features) == VP8_STATUS_OK, features.has_animation == 0 else {
        throw ImageFormat.webp.damaged()
      }
      (place, firstFrame) = (PixelRect(width: Int(features.width), height: Int(features.height)), copy(file))
      embeddedProfile = []
      header = ImageHeader(format: .webp, size: (place.width, place.height), isReducible: true, note: Self.lostMetadata)
      return
    }
    func chunk(_ name: String) -> [UInt8] {
      var found = WebPChunkIterator()
      return WebPDemuxGetChunk(parts, name, 1, &found) != 0 ? copy(found.chunk) : []
    }
    let canvas = PixelRect(
      width: Int(WebPDemuxGetI(parts, WEBP_FF_CANVAS_WIDTH)), height: Int(WebPDemuxGetI(parts, WEBP_FF_CANVAS_HEIGHT)))
    place = PixelRect(
      x: Int(frame.x_offset), y: Int(frame.y_offset), width: Int(frame.width), height: Int(frame.height))
    guard place.intersection(canvas) == place else { throw ImageFormat.webp.damaged("a frame is outside the picture") }
    firstFrame = copy(frame.fragment)
    embeddedProfile = chunk("ICCP")
    header = ImageHeader(
      format: .webp, size: (canvas.width, canvas.height), orientation: Orientation(exif: chunk("EXIF")),
      isReducible: place == canvas, note: state == WEBP_DEMUX_DONE ? nil : Self.lostMetadata)
  }

  func profile() -> [UInt8] { embeddedProfile }

  func read(into pixels: UnsafeMutableBufferPointer<UInt32>, reduction: Int) throws {
    if !header.isReducible { pixels.initialize(repeating: 0) }
    let (width, height) = header.size(reducedBy: reduction)
    let target = UnsafeMutableRawBufferPointer(
      UnsafeMutableBufferPointer(rebasing: pixels[(place.y * width + place.x)...]))
    var config = WebPDecoderConfig()
    WebPInitDecoderConfig(&config)
    config.options.use_scaling = reduction > 1 ? 1 : 0
    (config.options.scaled_width, config.options.scaled_height) = (Int32(width), Int32(height))
    config.output.colorspace = MODE_RGBA
    config.output.is_external_memory = 1
    config.output.u.RGBA = WebPRGBABuffer(
      rgba: target.baseAddress?.assumingMemoryBound(to: UInt8.self), stride: Int32(width * 4), size: target.count)
    let status = WebPDecode(firstFrame, firstFrame.count, &config)
    guard status != VP8_STATUS_OK else { return }
    throw status == VP8_STATUS_NOT_ENOUGH_DATA ? ImageFormat.webp.cutOff : ImageFormat.webp.damaged()
  }
}
