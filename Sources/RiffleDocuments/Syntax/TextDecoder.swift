import RiffleCore
import RiffleSyntax
import RiffleSystem

/// Turns a text file, in whichever encoding it was saved, into pieces of valid UTF-8 whose lines end in `\n`.
struct TextDecoder {
  private enum Encoding {
    /// UTF-8, in which any byte that does not fit is Windows-1252.
    case bytes
    case wide(size: Int, isBigEndian: Bool)
  }

  /// What Windows-1252 has at 0x80 to 0x9F. Its other bytes are their own code points.
  private static let windowsScalars = Array(
    "€\u{FFFD}‚ƒ„…†‡ˆ‰Š‹Œ\u{FFFD}Ž\u{FFFD}\u{FFFD}‘’“”•–—˜™š›œ\u{FFFD}žŸ".unicodeScalars)
  private static let pieceSize = 1 << 16

  private let stream: any ByteStream
  private let path: String
  private var encoding = Encoding.bytes
  private var pending: [UInt8] = []
  private var isAtEnd = false
  private var followsReturn = false
  private var sawMultibyte = false
  private var foreignRun = 0
  private var longestForeignRun = 0

  init(_ stream: any ByteStream, path: String) throws {
    self.stream = stream
    self.path = path
    try fill()
    try rejectBinaryFormats()
    detectEncoding()
    let start = pending.prefix(512)
    if case .bytes = encoding, start.contains(0), start.contains(where: { $0 > 0 && $0 < .tab }) { throw notText }
  }

  /// What there is to say about the encoding of all that was read so far.
  var remark: Diagnostic? {
    guard longestForeignRun > 0 else { return nil }
    let (remedy, location) = ("if letters look wrong, save the file as UTF-8", FileLocation(file: path))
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
      output.reserveCapacity(pending.count)
      // A character that may go on in the next piece waits for it.
      let end = isAtEnd ? pending.count : pending.count - 4
      var index = 0
      while index < end {
        switch encoding {
        case .bytes: index += decodeBytes(at: index, into: &output)
        case .wide(let size, let isBigEndian): index += try decodeUnits(at: index, size, isBigEndian, into: &output)
        }
      }
      pending.removeFirst(min(index, pending.count))
    }
    return output
  }

  private mutating func fill() throws {
    while !isAtEnd, pending.count < Self.pieceSize {
      let piece = try stream.read(upTo: Self.pieceSize)
      isAtEnd = piece.isEmpty
      pending += piece
    }
  }

  private func rejectBinaryFormats() throws {
    if pending.starts(with: [0x50, 0x4B, 3, 4]) || pending.starts(with: [0xD0, 0xCF, 0x11, 0xE0]) {
      throw RiffleError.input(
        "this is a spreadsheet workbook or an archive, not text", remedy: "save it as CSV (UTF-8) and use that file",
        at: FileLocation(file: path))
    }
    if pending.starts(with: [0x1F, 0x8B]) {
      throw RiffleError.input("the file is compressed", remedy: "unpack it with gunzip", at: FileLocation(file: path))
    }
  }

  private mutating func detectEncoding() {
    let marks: [([UInt8], Encoding)] = [
      ([0xEF, 0xBB, 0xBF], .bytes),
      ([0xFF, 0xFE, 0, 0], .wide(size: 4, isBigEndian: false)),
      ([0, 0, 0xFE, 0xFF], .wide(size: 4, isBigEndian: true)),
      ([0xFF, 0xFE], .wide(size: 2, isBigEndian: false)), ([0xFE, 0xFF], .wide(size: 2, isBigEndian: true)),
    ]
    if let (mark, marked) = marks.first(where: { pending.starts(with: $0.0) }) {
      encoding = marked
      // Some tools add a mark to a file that has one.
      for _ in 0..<2 where pending.starts(with: mark) { pending.removeFirst(mark.count) }
      return
    }
    // UTF-16 with no mark has a zero in the same half of every ASCII character.
    let count = min(pending.count, 512)
    let zeros = [0, 1].map { stride(from: $0, to: count, by: 2).count { pending[$0] == 0 } }
    if max(zeros[0], zeros[1]) * 8 > count, min(zeros[0], zeros[1]) * 32 < count {
      encoding = .wide(size: 2, isBigEndian: zeros[0] > zeros[1])
    }
  }

  /// Decodes one character and returns how many bytes it took.
  private mutating func decodeBytes(at index: Int, into output: inout [UInt8]) -> Int {
    let byte = pending[index]
    if byte < 0x80 {
      append(ascii: byte, to: &output)
      return 1
    }
    followsReturn = false
    var (parser, rest) = (Unicode.UTF8.ForwardParser(), pending[index...].makeIterator())
    if case .valid(let sequence) = parser.parseScalar(from: &rest) {
      output += sequence
      (sawMultibyte, foreignRun) = (true, 0)
      return sequence.count
    }
    output += (byte < 0xA0 ? Self.windowsScalars[Int(byte) - 0x80] : Unicode.Scalar(byte)).utf8
    foreignRun += 1
    longestForeignRun = max(longestForeignRun, foreignRun)
    return 1
  }

  private mutating func decodeUnits(at index: Int, _ size: Int, _ isBigEndian: Bool, into output: inout [UInt8]) throws
    -> Int
  {
    func unit(at start: Int) -> UInt32 {
      guard start + size <= pending.count else { return .max }
      return (0..<size).reduce(0) { $0 << 8 | UInt32(pending[start + (isBigEndian ? $1 : size - 1 - $1)]) }
    }
    var (value, length) = (unit(at: index), size)
    if size == 2, (0xD800..<0xDC00).contains(value), case let low = unit(at: index + 2), (0xDC00..<0xE000).contains(low)
    {
      (value, length) = (0x10000 + (value - 0xD800) << 10 + (low - 0xDC00), 4)
    }
    guard let scalar = Unicode.Scalar(value) else { throw notText }
    if scalar.isASCII {
      append(ascii: UInt8(value), to: &output)
    } else {
      output += scalar.utf8
      followsReturn = false
    }
    return length
  }

  private mutating func append(ascii byte: UInt8, to output: inout [UInt8]) {
    switch byte {
    case .newline: if !followsReturn { output.append(byte) }
    case 0x0D: output.append(.newline)
    // Fixed-width exports pad with zeros, and old Windows tools end a file with Control-Z.
    case 0, 0x1A: break
    default: output.append(byte)
    }
    (followsReturn, foreignRun) = (byte == 0x0D, 0)
  }

  private var notText: RiffleError {
    .input("the file is not text, or is damaged", remedy: "save it as UTF-8 text", at: FileLocation(file: path))
  }
}
