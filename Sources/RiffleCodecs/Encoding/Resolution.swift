import RiffleCore

/// Writes into a finished file how many of its pixels make an inch. `dpi` is at least 1.
enum Resolution {
  /// Adds a `pHYs` chunk after the header.
  static func stamp(png file: inout [UInt8], dpi: Double) {
    var chunk: [UInt8] = []
    chunk.appendChunk("pHYs") { data in
      for _ in 0..<2 { data.append(bigEndian: Int(saturating: (dpi / 0.0254).rounded())) }
      let isInMetres: UInt8 = 1
      data.append(isInMetres)
    }
    file.insert(contentsOf: chunk, at: PNGChunk.opening(width: 1, height: 1, hasAlpha: false).count)
  }

  /// Sets the density in the JFIF segment, which libjpeg writes first.
  static func stamp(jpeg file: inout [UInt8], dpi: Double) {
    let isInInches: UInt8 = 1
    var density = [isInInches]
    for _ in 0..<2 { density.append(bigEndian: min(Int(saturating: dpi.rounded()), 65_535), size: 2) }
    file.replaceSubrange(13..<18, with: density)
  }
}
