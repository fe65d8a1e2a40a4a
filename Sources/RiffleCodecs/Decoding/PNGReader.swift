internal import CCodecs
import RiffleCore

/// Reads the commonest PNGs itself, with ISA-L and vector filters, and hands the rest to libpng.
struct PNGReader: ImageReader {
  private(set) var header: ImageHeader
  private let bytes: [UInt8]
  private var pixelData: [ArraySlice<UInt8>] = []
  private var profileChunk: ArraySlice<UInt8>?
  private var codedColors: CodedColorSpace?
  private var hasEnd = false
  /// 3 or 4 for 8-bit RGB or RGBA that is not interlaced and has no chunk that changes its meaning.
  private var plainChannels: Int?

  init(_ bytes: [UInt8]) throws {
    guard bytes.count >= 33 else { throw ImageFormat.png.cutOff }
    guard bytes.bigEndian(at: 8) == 13, bytes.spells("IHDR", at: 12) else {
      throw ImageFormat.png.damaged("it has no header")
    }
    self.bytes = bytes
    let size = (bytes.bigEndian(at: 16), bytes.bigEndian(at: 20))
    header = ImageHeader(format: .png, size: size, colors: bytes[25] & 2 == 0 ? .gray : .rgb)
    plainChannels = bytes[24...28] == [8, 2, 0, 0, 0] ? 3 : bytes[24...28] == [8, 6, 0, 0, 0] ? 4 : nil
    try readChunks()
    // A profile beside an HDR code is the picture's own way to show it on an ordinary screen.
    if codedColors?.isHDR == true, profileChunk != nil { codedColors = nil }
    header.note = header.note ?? codedColors?.note
  }

  private mutating func readChunks() throws {
    var (start, previous, hasPixels) = (PNGChunk.signature.count, "", false)
    while true {
      guard start + 12 <= bytes.count, case let end = start + 8 + bytes.bigEndian(at: start), end + 4 <= bytes.count
      else {
        // What follows the pixels is not needed. Whether they are all there shows when they are decoded.
        if hasPixels, !bytes.spells("IDAT", at: start + 4) { return }
        throw ImageFormat.png.cutOff
      }
      defer { start = end + 4 }
      let (name, data) = (String(decoding: bytes[start + 4..<start + 8], as: UTF8.self), bytes[start + 8..<end])
      let isEssential = bytes[start + 4] & 0x20 == 0
      let metadata = ["iCCP": "colour profile", "cICP": "colour space", "eXIf": "orientation"][name]
      if isEssential || name == "tRNS" || metadata != nil,
        PNGChunk.checksum(bytes[start + 4..<end]) != bytes.bigEndian(at: end)
      {
        if let metadata {
          header.note = "its \(metadata) is damaged, and is ignored"
          continue
        }
        if hasPixels, name != "IDAT" { return }
        throw ImageFormat.png.damaged("a checksum is wrong")
      }
      // A name that is not letters may be a damaged one of these, and pixels that another chunk parts are damaged too.
      let isNamed = name.utf8.allSatisfy { (0x61...0x7A).contains($0 | 0x20) }
      if !isNamed || name == "IDAT" && previous != name && hasPixels { plainChannels = nil }
      (previous, hasPixels) = (name, hasPixels || name == "IDAT")
      switch name {
      case "IEND":
        hasEnd = true
        return
      case "IDAT": if !data.isEmpty { pixelData.append(data) }
      case "iCCP": profileChunk = data
      case "cICP" where data.count == 4 && data.suffix(2) == [0, 1]:
        codedColors = CodedColorSpace(primaries: Int(bytes[start + 8]), transfer: Int(bytes[start + 9]))
      case "eXIf": header.orientation = Orientation(exif: Array(data))
      default: if name == "tRNS" || isEssential && start > PNGChunk.signature.count { plainChannels = nil }
      }
    }
  }

  func profile() -> [UInt8] {
    if let codedColors { return codedColors.profile }
    guard let profileChunk else { return [] }
    // A name, its terminator and the compression method come first.
    let inflater = Inflater([profileChunk.drop { $0 != 0 }.dropFirst(2)])
    let (step, largest) = (1 << 16, 16 << 20)
    let buffer = ScratchBuffer<UInt8>(capacity: step)
    var profile: [UInt8] = []
    while profile.count < largest, let count = inflater.read(into: buffer.start, count: step) {
      profile += UnsafeBufferPointer(start: buffer.start, count: count)
      if count < step { return profile }
    }
    // What cannot be expanded is passed on, to be found damaged like any other profile.
    return Array(profileChunk)
  }

  func read(into pixels: UnsafeMutableBufferPointer<UInt32>, reduction: Int) throws {
    if let plainChannels, let start = pixels.baseAddress, readPlain(into: start, channels: plainChannels) { return }
    var failure = riffle_failure()
    guard riffle_png_read(bytes, bytes.count, pixels.baseAddress, header.size.width, header.size.height, &failure)
    else { throw failure.is_cut_off && !hasEnd ? ImageFormat.png.cutOff : ImageFormat.png.damaged(failure.text) }
  }

  /// Returns false at anything irregular, which libpng then judges.
  private func readPlain(into pixels: UnsafeMutablePointer<UInt32>, channels: Int) -> Bool {
    // ISA-L ignores the size of window that a stream declares, so it gets only those with the usual, full one.
    guard pixelData.first?.first == 0x78 else { return false }
    let (width, height) = header.size
    let lineSize = 1 + width * channels
    let batch = max(1, (256 << 10) / lineSize)
    let lines = ScratchBuffer<UInt8>(repeating: 0, count: min(batch, height) * lineSize + riffle_filter_margin)
    let blank = ScratchBuffer<UInt32>(repeating: 0, count: width)
    defer { extendLifetime((lines, blank)) }
    let inflater = Inflater(pixelData)
    for top in stride(from: 0, to: height, by: batch) {
      let rows = top..<min(top + batch, height)
      guard inflater.read(into: lines.start, count: rows.count * lineSize) == rows.count * lineSize else {
        return false
      }
      for y in rows {
        let (line, row) = (lines.start + (y - top) * lineSize, pixels + y * width)
        guard line[0] <= 4 else { return false }
        riffle_unfilter(Int32(line[0]), line + 1, channels, y == 0 ? blank.start : row - width, row, width)
      }
    }
    return inflater.read(into: lines.start, count: 1) == 0
  }
}
