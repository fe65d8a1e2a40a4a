import RiffleCore
import RiffleSyntax

/// Reads JSON and keeps each value's place. libyaml cannot stand in: it rejects some valid JSON.
final class JSONParser {
  private let scanner: TextScanner
  /// Faults that did not stop the reading.
  var problems: [Diagnostic] = []

  init(_ scanner: TextScanner) { self.scanner = scanner }

  /// One value, with nothing after it.
  func document() throws -> Node {
    let node = try value()
    try scanner.skipSpace()
    guard try scanner.peek() == nil else { throw try unexpected("nothing more") }
    return node
  }

  func value(depth: Int = 0) throws -> Node {
    try scanner.skipSpace()
    let location = scanner.location
    try scanner.limits.checkDocumentDepth(depth, at: location)
    try scanner.count(values: 1, at: location)
    if try scanner.skip("[") {
      var items: [Node] = []
      while try hasElement(before: "]", isFirst: items.isEmpty) { items.append(try value(depth: depth + 1)) }
      return Node(.list(items), at: location)
    }
    if try scanner.skip("{") {
      var members: [Node.Member] = []
      while try hasElement(before: "}", isFirst: members.isEmpty) { members.append(try member(depth: depth + 1)) }
      problems += Node.removeDuplicates(from: &members)
      return Node(.mapping(members), at: location)
    }
    let node = try scanner.skip("\"") ? Node(.scalar(string(from: location)), at: location) : word()
    try scanner.count(values: node.weight - 1, at: location)
    return node
  }

  /// Moves to the next element of an open array or object, or else past its end.
  func hasElement(before end: Unicode.Scalar, isFirst: Bool) throws -> Bool {
    try scanner.skipSpace()
    if try scanner.skip(end) { return false }
    if isFirst { return true }
    let comma = scanner.location
    guard try scanner.skip(",") else { throw try unexpected("a comma or \(end)") }
    try scanner.skipSpace()
    if try scanner.skip(end) {
      throw RiffleError.input("JSON allows no comma before \(end)", remedy: "remove the comma", at: comma)
    }
    return true
  }

  private func member(depth: Int) throws -> Node.Member {
    let location = scanner.location
    guard try scanner.skip("\"") else { throw try unexpected("a key in double quotes") }
    let key = try string(from: location)
    try scanner.skipSpace()
    guard try scanner.skip(":") else { throw try unexpected("a colon") }
    return Node.Member(key: key, location: location, value: try value(depth: depth))
  }

  /// A number, `true`, `false` or `null`.
  private func word() throws -> Node {
    let location = scanner.location
    var bytes: [UInt8] = []
    while let byte = try scanner.peek(), byte.isDigit || byte.isLetter || "+-.".utf8.contains(byte) {
      bytes.append(byte)
      try scanner.next()
    }
    let word = String(bytes: bytes)
    if word.isEmpty { throw try unexpected("a value") }
    if word == "null" { return Node(.null, at: location) }
    // Python writes NaN and Infinity, and one in a column that nothing uses should not cost the file.
    guard ["true", "false", "NaN", "Infinity", "-Infinity"].contains(word) || Double(decimal: word) != nil else {
      throw RiffleError.input("\(word.quoted) is not a JSON value", remedy: "put text in double quotes", at: location)
    }
    return Node(.scalar(word), at: location, isBoolean: word == "true" || word == "false")
  }

  private func string(from start: FileLocation) throws -> String {
    var bytes = Array(scanner.takePlainBytes())
    while let byte = try scanner.next(), byte != .newline {
      switch byte {
      case "\"": return String(bytes: bytes)
      case "\\": bytes += try escape().utf8
      default: bytes.append(byte)
      }
      bytes += scanner.takePlainBytes()
    }
    throw RiffleError.input(
      "the string is not closed on its line", remedy: "end it with \", and write a line break as \\n", at: start)
  }

  private func escape() throws -> Unicode.Scalar {
    let location = scanner.location
    switch try scanner.next() ?? 0 {
    case "\"": return "\""
    case "\\": return "\\"
    case "/": return "/"
    case "b": return "\u{8}"
    case "f": return "\u{C}"
    case "n": return "\n"
    case "r": return "\r"
    case "t": return "\t"
    case "u":
      var value = try codeUnit()
      if (0xD800..<0xDC00).contains(value), try scanner.skip("\\"), try scanner.skip("u") {
        let low = try codeUnit()
        if (0xDC00..<0xE000).contains(low) { value = 0x10000 + (value - 0xD800) << 10 + (low - 0xDC00) }
      }
      if let scalar = Unicode.Scalar(value) { return scalar }
      guard problems.count < 100 else { return "\u{FFFD}" }
      problems.append(
        Diagnostic(.error, "the escape is half of a surrogate pair", remedy: "write the character itself", at: location)
      )
      return "\u{FFFD}"
    default: throw RiffleError.input("unknown escape in a string", remedy: "write a backslash as \\\\", at: location)
    }
  }

  private func codeUnit() throws -> UInt32 {
    var value: UInt32 = 0
    for _ in 0..<4 {
      guard let byte = try scanner.peek(), let digit = Character(Unicode.Scalar(byte)).hexDigitValue else {
        throw try unexpected("four hex digits after \\u")
      }
      value = value << 4 | UInt32(digit)
      try scanner.next()
    }
    return value
  }

  private func unexpected(_ expected: String) throws -> RiffleError {
    let found = String(bytes: try scanner.lookahead().prefix(8)).unicodeScalars.first
    let remedy =
      switch found {
      case nil: "check that it was not cut short, and that every bracket is closed"
      case "/", "#": "JSON has no comments; remove it, or use YAML"
      case "'", "“", "”": "use straight double quotes"
      case "`": "remove the ``` lines around it"
      default: "check the commas, quotes and brackets before this place"
      }
    return .input(
      "invalid JSON: expected \(expected), found \(found.map { String($0).quoted } ?? "the end")", remedy: remedy,
      at: scanner.location)
  }
}
