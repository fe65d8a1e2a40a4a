import RiffleCore
import RiffleSyntax
import RiffleSystem

/// Turns a text file into pieces of valid UTF-8 whose lines end in `\n`.
///
/// With no encoding named, it reads UTF-8, UTF-16, UTF-32 and Windows-1252, which is what spreadsheets save.
struct TextDecoder {
  private static let pieceSize = 1 << 16

  private let stream: any ByteStream
  private let path: String
  /// Nil for UTF-8, in which any byte that does not fit is Windows-1252.
  private var encoding: (name: String, converter: TextConverter)?
  private lazy var windows = TextConverter(from: "WINDOWS-1252")
  private var pending: ArraySlice<UInt8> = []
  private var isAtStart = true
  private var isAtEnd = false
  private var followsReturn = false
  private var sawMultibyte = false
  private var foreignRun = 0
  private var longestForeignRun = 0

  init(_ stream: any ByteStream, path: String, encoding named: String? = nil) throws {
    self.stream = stream
    self.path = path
    try fill()
    try rejectBinaryFormats()
    let start = Array(pending.prefix(512))
    guard let name = named ?? Self.wideEncoding(of: start) else {
      if start.contains(0), start.contains(where: { $0 > 0 && $0 < .tab }) { throw notText }
      return
    }
    guard let converter = TextConverter(from: name) else {
      throw RiffleError.input("iconv has no encoding \(name.quoted)")
    }
    encoding = (name, converter)
  }

  /// What there is to say about the encoding of all that was read so far.
  var remark: Diagnostic? {
    guard longestForeignRun > 0 else { return nil }
    let (remedy, location) = (
      "if letters look wrong, save the file as UTF-8, or name its encoding with \(option: "encoding")",
      FileLocation(file: path)
    )
    // Western words seldom have four accented letters in a row; Cyrillic, Greek and CJK text has little else.
    guard sawMultibyte || longestForeignRun > 3 else {
      return Diagnostic(.note, "the file is not UTF-8, so it was read as Windows-1252", remedy: remedy, at: location)
    }
    return Diagnostic(
      .warning, "the file's encoding is unclear; what is not UTF-8 was read as Windows-1252", remedy: remedy,
      at: location)
  }

  /// The next piece. Empty at the end.
  mutating func read() throws -> [UInt8] {
    var output: [UInt8] = []
    while output.isEmpty, !(isAtEnd && pending.isEmpty) {
      try fill()
      var text = try (encoding.map { try convert(with: $0.converter) } ?? takeUTF8())[...]
      // Some tools add a byte order mark to a file that has one.
      for _ in 0..<2 where isAtStart && text.starts(with: "\u{FEFF}".utf8) { text = text.dropFirst(3) }
      isAtStart = false
      guard followsReturn || text.contains(where: { $0 == 0 || $0 == 0x1A || $0 == 0x0D }) else {
        output = Array(text)
        continue
      }
      output.reserveCapacity(text.count)
      for byte in text {
        // Fixed-width exports pad with zeros, and old Windows tools end a file with Control-Z.
        let isDropped = byte == 0 || byte == 0x1A || byte == .newline && followsReturn
        followsReturn = byte == 0x0D
        if !isDropped { output.append(followsReturn ? .newline : byte) }
      }
    }
    return output
  }

  private mutating func fill() throws {
    while !isAtEnd, pending.count < Self.pieceSize {
      let piece = try stream.read(upTo: Self.pieceSize)
      isAtEnd = piece.isEmpty
      pending = (Array(pending) + piece)[...]
    }
  }

  private func rejectBinaryFormats() throws {
    if pending.starts(with: [0x50, 0x4B, 3, 4]) || pending.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
      throw RiffleError.input(
        "this is a spreadsheet workbook or an archive, not text",
        remedy: "give a workbook as data, in a file named .xlsx or .ods",
        at: FileLocation(file: path))
    }
    if pending.starts(with: [0x1F, 0x8B]) {
      throw RiffleError.input("the file is compressed", remedy: "unpack it with gunzip", at: FileLocation(file: path))
    }
  }

  /// UTF-16 or UTF-32, by the byte order mark. With no mark, UTF-16 has a zero in the same half of each ASCII character.
  private static func wideEncoding(of start: [UInt8]) -> String? {
    if start.starts(with: "\u{FEFF}".utf8) { return nil }
    if start.starts(with: [0xFF, 0xFE, 0, 0]) || start.starts(with: [0, 0, 0xFE, 0xFF]) { return "UTF-32" }
    if start.starts(with: [0xFF, 0xFE]) || start.starts(with: [0xFE, 0xFF]) { return "UTF-16" }
    let zeros = [0, 1].map { stride(from: $0, to: start.count, by: 2).count { start[$0] == 0 } }
    guard max(zeros[0], zeros[1]) * 8 > start.count, min(zeros[0], zeros[1]) * 32 < start.count else { return nil }
    return zeros[0] > zeros[1] ? "UTF-16BE" : "UTF-16LE"
  }

  private mutating func convert(with converter: TextConverter) throws -> [UInt8] {
    let (text, isStuck) = converter.convert(&pending)
    if isStuck || isAtEnd && text.isEmpty && !pending.isEmpty { throw notText }
    return isAtEnd && pending.isEmpty ? text + converter.finish() : text
  }

  private mutating func takeUTF8() -> [UInt8] {
    var text: [UInt8] = []
    // A character that may go on in the next piece waits for it.
    while pending.count > (isAtEnd ? 0 : 4) {
      let count = pending.first == 0 ? 1 : TextConverter.validUTF8Count(in: pending)
      var piece = pending.prefix(max(1, count))
      pending = pending.dropFirst(piece.count)
      foreignRun = count == 0 ? foreignRun + 1 : 0
      longestForeignRun = max(longestForeignRun, foreignRun)
      if count > 0 {
        sawMultibyte = sawMultibyte || piece.contains { $0 >= 0x80 }
        text += piece
      } else {
        let letter = windows?.convert(&piece).text ?? []
        text += letter.isEmpty ? Array("\u{FFFD}".utf8) : letter
      }
    }
    return text
  }

  private var notText: RiffleError {
    .input(
      "the file is not text, or is damaged\(encoding.map { " (it was read as \($0.name))" } ?? "")",
      remedy: "save it as UTF-8 text",
      at: FileLocation(file: path))
  }
}
