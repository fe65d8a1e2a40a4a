internal import CImageLibraries

/// EXIF's orientation: what to do to the stored picture to show it.
enum Orientation: UInt16 {
  case upright = 1
  case mirror, halfTurn, flip, transpose, turnRight, transverse, turnLeft

  /// Reads an EXIF block, with or without its "Exif" prefix. No tag, or one out of range, means upright.
  init(exif: [UInt8]) {
    self = .upright
    guard !exif.isEmpty, let data = exif_data_new() else { return }
    defer { exif_data_unref(data) }
    let block = exif.spells("Exif\0\0") ? exif : Array("Exif\0\0".utf8) + exif
    exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION)
    exif_data_load_data(data, block, UInt32(block.count))
    guard let entry = exif_content_get_entry(data.pointee.ifd.0, EXIF_TAG_ORIENTATION)?.pointee,
      entry.format == EXIF_FORMAT_SHORT, entry.size >= 2
    else { return }
    self = Self(rawValue: exif_get_short(entry.data, exif_data_get_byte_order(data))) ?? .upright
  }

  func turned(_ size: PixelSize) -> PixelSize { rawValue >= Self.transpose.rawValue ? (size.height, size.width) : size }

  func turn(
    _ stored: UnsafeMutableBufferPointer<UInt32>, size: PixelSize, into upright: UnsafeMutableBufferPointer<UInt32>
  ) {
    // How far a step right and a step down in the upright picture move in the stored one.
    let (right, down) =
      switch self {
      case .upright: (1, size.width)
      case .mirror: (-1, size.width)
      case .halfTurn: (-1, -size.width)
      case .flip: (1, -size.width)
      case .transpose: (size.width, 1)
      case .turnRight: (-size.width, 1)
      case .transverse: (-size.width, -1)
      case .turnLeft: (size.width, -1)
      }
    let (width, height) = turned(size)
    let origin = max(0, -right) * (width - 1) + max(0, -down) * (height - 1)
    // Narrow strips keep a quarter turn's reads in the cache.
    for left in stride(from: 0, to: width, by: 64) {
      let end = min(left + 64, width)
      for y in 0..<height {
        var x = left
        while x < end {
          upright[y * width + x] = stored[origin + x * right + y * down]
          x += 1
        }
      }
    }
  }
}
