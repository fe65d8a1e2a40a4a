internal import CImageLibraries
import RiffleCore

struct GIFReader: ImageReader {
  let header: ImageHeader
  private let bytes: [UInt8]

  init(_ bytes: [UInt8]) throws {
    let file = try GIFFile(bytes)
    guard let frame = try file.nextFrame() else { throw ImageFormat.gif.damaged("it has no frame") }
    self.bytes = bytes
    // As in browsers, a first frame that overhangs the stated size enlarges the picture.
    header = ImageHeader(format: .gif, size: (max(file.size.width, frame.maxX), max(file.size.height, frame.maxY)))
  }

  func profile() -> [UInt8] { [] }

  func read(into pixels: UnsafeMutableBufferPointer<UInt32>, reduction: Int) throws {
    pixels.initialize(repeating: 0)
    let file = try GIFFile(bytes)
    guard let frame = try file.nextFrame() else { throw ImageFormat.gif.damaged("it has no frame") }
    try file.readFrame(frame) { x, y, color in pixels[y * header.size.width + x] = color }
  }
}

/// giflib's decoder, reading from memory.
final class GIFFile {
  private final class Input {
    var rest: ArraySlice<UInt8>
    var isInPixels = false
    init(_ bytes: [UInt8]) { rest = bytes[...] }
  }

  private let input: Input
  private let file: UnsafeMutablePointer<GifFileType>
  private var transparentIndex: Int?
  /// The current frame's, in seconds.
  private(set) var delay = 0.0
  private(set) var disposal = AnimationCanvas.Disposal.keep
  /// 0 is for ever.
  private(set) var plays = 1

  init(_ bytes: [UInt8]) throws {
    input = Input(bytes)
    var status: Int32 = 0
    let opened = DGifOpen(
      Unmanaged.passUnretained(input).toOpaque(),
      { file, buffer, count in
        guard let context = file?.pointee.UserData else { return 0 }
        let input = Unmanaged<Input>.fromOpaque(context).takeUnretainedValue()
        // A file may end without the empty block that closes its pixels. giflib refuses one that comes too early.
        let taken = input.rest.isEmpty && input.isInPixels && count == 1 ? [0] : input.rest.prefix(Int(count))
        _ = UnsafeMutableBufferPointer(start: buffer, count: taken.count).initialize(fromContentsOf: taken)
        input.rest = input.rest.dropFirst(taken.count)
        return Int32(taken.count)
      }, &status)
    guard let opened else { throw ImageFormat.gif.cutOff }
    file = opened
  }

  deinit { DGifCloseFile(file, nil) }

  var size: PixelSize { (Int(file.pointee.SWidth), Int(file.pointee.SHeight)) }

  /// The current frame's RGBA bytes for each of the 256 indices.
  private var colors: [UInt32?] {
    let map = (file.pointee.Image.ColorMap ?? file.pointee.SColorMap)?.pointee
    let entries = UnsafeBufferPointer(start: map?.Colors, count: Int(map?.ColorCount ?? 0))
    return (0..<256).map { index in
      if index == transparentIndex { return 0 }
      guard index < entries.count else { return nil }
      let entry = entries[index]
      return 0xFF00_0000 | UInt32(entry.Blue) << 16 | UInt32(entry.Green) << 8 | UInt32(entry.Red)
    }
  }

  /// Moves to the next frame's pixels, and says where they go.
  func nextFrame() throws -> PixelRect? {
    (transparentIndex, delay, disposal, input.isInPixels) = (nil, 0, .keep, false)
    while !input.rest.isEmpty {
      var record = UNDEFINED_RECORD_TYPE
      try check(DGifGetRecordType(file, &record))
      if record == TERMINATE_RECORD_TYPE { break }
      if record == IMAGE_DESC_RECORD_TYPE {
        try check(DGifGetImageHeader(file))
        let image = file.pointee.Image
        return PixelRect(x: Int(image.Left), y: Int(image.Top), width: Int(image.Width), height: Int(image.Height))
      }
      var (code, block): (Int32, UnsafeMutablePointer<GifByteType>?) = (0, nil)
      try check(DGifGetExtension(file, &code, &block))
      if code == GRAPHICS_EXT_FUNC_CODE, let block, block[0] >= 4 {
        transparentIndex = block[1] & 1 == 1 ? Int(block[4]) : nil
        delay = Double(Int(block[3]) << 8 | Int(block[2])) / 100
        disposal = [2: .clear, 3: .restore][block[1] >> 2 & 7] ?? .keep
      }
      let isLooping = block.map { UnsafeBufferPointer(start: $0 + 1, count: Int($0[0])).starts(with: "NETSCAPE".utf8) }
      while block != nil {
        try check(DGifGetExtensionNext(file, &block))
        guard isLooping == true, let block, block[0] >= 3, block[1] == 1 else { continue }
        let repeats = Int(block[3]) << 8 | Int(block[2])
        plays = repeats == 0 ? 0 : repeats + 1
      }
    }
    return nil
  }

  /// Calls `set` with the place in the picture and the RGBA bytes of each pixel of the current frame.
  func readFrame(_ frame: PixelRect, set: (_ x: Int, _ y: Int, _ color: UInt32) -> Void) throws {
    guard !frame.isEmpty else { throw ImageFormat.gif.damaged("a frame is empty") }
    input.isInPixels = true
    let colors = colors
    var line = [UInt8](repeating: 0, count: frame.width)
    for pass in file.pointee.Image.Interlace ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)] {
      for y in stride(from: frame.y + pass.0, to: frame.maxY, by: pass.1) {
        try check(DGifGetLine(file, &line, Int32(frame.width)))
        for (x, index) in line.enumerated() {
          guard let color = colors[Int(index)] else { throw ImageFormat.gif.damaged("a colour is not in its palette") }
          set(frame.x + x, y, color)
        }
      }
    }
  }

  private func check(_ status: Int32) throws {
    guard status == GIF_ERROR else { return }
    throw input.rest.isEmpty ? ImageFormat.gif.cutOff : ImageFormat.gif.damaged()
  }
}
