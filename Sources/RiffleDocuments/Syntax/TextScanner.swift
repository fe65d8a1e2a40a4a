import RiffleCore
import RiffleSyntax
import RiffleSystem

/// Reads a text file from start to end as UTF-8, holding one piece of it at a time, and knows where it is.
final class TextScanner {
  let path: String
  let limits: Limits
  private var decoder: TextDecoder?
  private var buffer: [UInt8] = []
  private var index = 0
  private var line = 1
  private var column = 1
  private var bytesInItem = 0
  private var valuesInItem = 0
  private var isSizeChecked = false
  private lazy var mostValues = max(100_000, limits[.sceneBytes] / 16)

  /// `isSizeChecked` is for a file that was held to the limit before decoding, which may add to its size.
  init(_ stream: any ByteStream, path: String, limits: Limits, encoding: String? = nil, isSizeChecked: Bool = false)
    throws
  {
    self.isSizeChecked = isSizeChecked
    self.path = path
    self.limits = limits
    decoder = try TextDecoder(stream, path: path, encoding: encoding)
  }

  /// Scans one line that another scanner has read.
  init(line bytes: [UInt8], number: Int, of other: TextScanner) {
    (path, limits, buffer, line) = (other.path, other.limits, bytes, number)
  }

  var location: FileLocation { FileLocation(file: path, line: line, column: column) }
  var remark: Diagnostic? { decoder?.remark }

  /// The rest of the current piece, which at the start is enough to tell a file's format by.
  func lookahead() throws -> ArraySlice<UInt8> { try peek() == nil ? [] : buffer[index...] }

  /// Starts a row. A file of any length can be streamed, but each row is held to the size of a scene.
  func beginItem() { (bytesInItem, valuesInItem) = (-index, 0) }

  /// Counts values that were parsed or that an alias repeats. One takes far more time and memory than its bytes do.
  func count(values: Int, at location: FileLocation) throws {
    valuesInItem += values
    guard valuesInItem > mostValues else { return }
    throw RiffleError.input(
      "the document is past the limit of \(mostValues.grouped) values",
      remedy: "put the rows in a data file, as a plain list, or raise the limit with \(option: Limit.sceneBytes.flag)",
      at: location)
  }

  func peek() throws -> UInt8? {
    if index == buffer.count {
      bytesInItem += buffer.count
      if !isSizeChecked { try limits.check(.sceneBytes, bytesInItem, of: "one row", at: location) }
      (buffer, index) = (try decoder?.read() ?? [], 0)
    }
    return index < buffer.count ? buffer[index] : nil
  }

  @discardableResult
  func next() throws -> UInt8? {
    guard let byte = try peek() else { return nil }
    index += 1
    if byte == .newline { (line, column) = (line + 1, 1) } else if !byte.isContinuation { column += 1 }
    return byte
  }

  /// Takes bytes up to a quote, a backslash, a line break or the end of the current piece. A `data:` URI can be long.
  func takePlainBytes() -> ArraySlice<UInt8> {
    let start = index
    let (end, characters) = buffer.withUnsafeBufferPointer { bytes in
      var (end, characters) = (start, 0)
      while end < bytes.count, case let byte = bytes[end], byte != .quote, byte != UInt8(ascii: "\\"), byte != .newline
      {
        characters += byte.isContinuation ? 0 : 1
        end += 1
      }
      return (end, characters)
    }
    (index, column) = (end, column + characters)
    return buffer[start..<end]
  }

  /// Moves past the next byte if it is `character`.
  func skip(_ character: Unicode.Scalar) throws -> Bool {
    guard try peek() == UInt8(ascii: character) else { return false }
    try next()
    return true
  }

  func skipSpace() throws { while try peek()?.isSpace == true { try next() } }

  /// The next line without its end, or nil after the last.
  func readLine() throws -> Line? {
    guard try peek() != nil else { return nil }
    var read = Line(number: line, bytes: [])
    while try peek() != nil {
      let end = buffer[index...].firstIndex(of: .newline) ?? buffer.count
      read.bytes += buffer[index..<end]
      index = end
      if end < buffer.count { break }
    }
    try next()
    return read
  }

  struct Line {
    var number: Int
    var bytes: [UInt8]
  }
}
