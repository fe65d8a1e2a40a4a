internal import CImageLibraries

/// Writes zip archives with no compression, since pictures are compressed already, and with no real dates.
enum ZipArchive {
  /// The most that the classic format holds. The caller also keeps the total under 4 GB.
  static let mostFiles = 65_534

  static func bytes(of files: [String: [UInt8]]) -> [UInt8] {
    var (archive, directory) = ([UInt8](), [UInt8]())
    archive.reserveCapacity(files.reduce(22) { $0 + 76 + 2 * $1.key.utf8.count + $1.value.count })
    for (name, contents) in files.sorted(by: { $0.key < $1.key }) {
      let checksum = Int(crc32_gzip_refl(0, contents, UInt64(contents.count)))
      // Needs version 2.0, UTF-8 name, stored, at midnight on 1 January 1980.
      let facts =
        short(20, 0x800, 0, 0, 0x21) + long(checksum, contents.count, contents.count) + short(name.utf8.count, 0)
      // Made on Unix, as a regular file that all may read.
      directory += long(0x0201_4B50) + short(0x314) + facts + short(0, 0, 0) + long(0o100644 << 16, archive.count)
      directory += name.utf8
      archive += long(0x0403_4B50) + facts + name.utf8
      archive += contents
    }
    let end =
      long(0x0605_4B50) + short(0, 0, files.count, files.count) + long(directory.count, archive.count) + short(0)
    archive += directory + end
    return archive
  }

  private static func short(_ values: Int...) -> [UInt8] { littleEndian(values, size: 2) }
  private static func long(_ values: Int...) -> [UInt8] { littleEndian(values, size: 4) }

  private static func littleEndian(_ values: [Int], size: Int) -> [UInt8] {
    values.flatMap { value in (0..<size).map { UInt8(truncatingIfNeeded: value >> (8 * $0)) } }
  }
}
