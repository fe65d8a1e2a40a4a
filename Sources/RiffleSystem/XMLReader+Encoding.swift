/// What libxml2 reads and expat would not.
extension XMLReader {
  /// A document as expat can read it: in UTF-8 if it declares an encoding that expat lacks, and ending before its
  /// first zero. Any other document comes back as it is.
  package static func readable(_ document: [UInt8]) -> [UInt8] {
    // In UTF-16 one of the first four bytes is a zero.
    let bytes = document.firstIndex(of: 0).flatMap { $0 < 4 ? nil : Array(document[..<$0]) } ?? document
    let start = bytes.starts(with: byteOrderMark) ? byteOrderMark.count : 0
    guard bytes[start...].starts(with: "<?xml ".utf8), let end = bytes.prefix(200).firstIndex(of: UInt8(ascii: ">"))
    else { return bytes }
    let words = String(decoding: bytes[..<end], as: UTF8.self).lowercased().split { " =\"'".contains($0) }
    guard let name = words.drop(while: { $0 != "encoding" }).dropFirst().first,
      !["utf-8", "utf-16", "iso-8859-1"].contains(name), let converter = TextConverter(from: String(name))
    else { return bytes }
    var rest = bytes[(end + 1)...]
    let text = converter.convert(&rest).text + converter.finish()
    return rest.isEmpty ? text : bytes
  }

  /// A document with the same structure and letters in place of all that is not ASCII. Expat takes fewer characters
  /// in a name than today's XML does.
  package static func inASCII(_ document: [UInt8]) -> [UInt8] {
    let body = document.dropFirst(document.starts(with: byteOrderMark) ? byteOrderMark.count : 0)
    var letters: [UInt8] = []
    for byte in body {
      if byte < 0x80 { letters.append(byte) } else { letters += [0x61 + (byte >> 4), 0x61 + (byte & 15)] }
    }
    return letters
  }

  private static let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]
}
