import RiffleCore
import RiffleSyntax

/// Builds nodes from TOML. Numbers and dates keep their spelling, as they do in YAML and JSON.
final class TOMLParser {
  /// A table that later lines may add to.
  private final class Table {
    enum Entry {
      case value(Node)
      case table(Table)
      case tables([Table])
    }

    let location: FileLocation
    var keys: [String] = []
    var entries: [String: Entry] = [:]

    init(at location: FileLocation) { self.location = location }

    var node: Node {
      let members = keys.compactMap { key -> Node.Member? in
        let value: Node? =
          switch entries[key] {
          case .value(let node): node
          case .table(let table): table.node
          case .tables(let tables): Node(.list(tables.map(\.node)), at: location)
          case nil: nil
          }
        return value.map { Node.Member(key: key, location: $0.location, value: $0) }
      }
      return Node(.mapping(members), at: location)
    }

    func set(_ entry: Entry, for key: String) { if entries.updateValue(entry, forKey: key) == nil { keys.append(key) } }
  }

  private let scanner: TextScanner

  init(_ scanner: TextScanner) { self.scanner = scanner }

  func document() throws -> Node {
    let root = Table(at: scanner.location)
    var (current, depth) = (root, 0)
    while case _ = try skipBlank(lines: true), try scanner.peek() != nil {
      if try scanner.skip("[") {
        let (isList, path) = (try scanner.skip("["), try key(depth: 0))
        guard try scanner.skip("]"), try !isList || scanner.skip("]") else { throw error("a ] is missing") }
        current = isList ? try append(at: path, in: root) : try table(at: path[...], in: root)
        depth = 2 * path.count
      } else {
        try pair(in: current, depth: depth)
      }
      try skipBlank(lines: false)
      guard try scanner.peek() == nil || scanner.skip("\n") else { throw error("the line goes on after its value") }
    }
    return root.node
  }

  private func pair(in outer: Table, depth: Int) throws {
    let path = try key(depth: depth)
    guard try scanner.skip("=") else { throw error("an = is missing after \(path[path.count - 1].quoted)") }
    let (table, name) = (try table(at: path.dropLast(), in: outer), path[path.count - 1])
    guard table.entries[name] == nil else { throw twice(name) }
    table.set(.value(try value(depth: depth + path.count)), for: name)
  }

  private func table(at path: ArraySlice<String>, in start: Table) throws -> Table {
    try path.reduce(start) { outer, name in
      switch outer.entries[name] {
      case .table(let table): return table
      case .tables(let tables): return tables[tables.count - 1]
      case .value: throw twice(name)
      case nil:
        let table = Table(at: scanner.location)
        outer.set(.table(table), for: name)
        return table
      }
    }
  }

  private func append(at path: [String], in root: Table) throws -> Table {
    let (outer, name, added) = (
      try table(at: path.dropLast(), in: root), path[path.count - 1], Table(at: scanner.location)
    )
    // Taken out of its table, the list grows in place.
    guard case .tables(var tables) = outer.entries.updateValue(.tables([]), forKey: name) ?? .tables([]) else {
      throw twice(name)
    }
    if tables.isEmpty { outer.keys.append(name) }
    tables.append(added)
    outer.entries[name] = .tables(tables)
    return added
  }

  private func key(depth: Int) throws -> [String] {
    var path: [String] = []
    repeat {
      try skipBlank(lines: false)
      try scanner.count(values: 1, at: scanner.location)
      try scanner.limits.checkDocumentDepth(depth + path.count, at: scanner.location)
      if let text = try string() {
        path.append(text)
      } else {
        let word = try take { $0.isLetter || $0.isDigit || $0 >= 0x80 || "_-".utf8.contains($0) }
        guard !word.isEmpty else { throw error("a key is missing") }
        path.append(word)
      }
      try skipBlank(lines: false)
    } while try scanner.skip(".")
    return path
  }

  private func value(depth: Int) throws -> Node {
    try skipBlank(lines: false)
    let location = scanner.location
    try scanner.count(values: 1, at: location)
    try scanner.limits.checkDocumentDepth(depth, at: location)
    if let text = try string() { return Node(.scalar(text), at: location) }
    if try scanner.skip("[") {
      var items: [Node] = []
      try list(upTo: "]") { items.append(try value(depth: depth + 1)) }
      return Node(.list(items), at: location)
    }
    if try scanner.skip("{") {
      let table = Table(at: location)
      try list(upTo: "}") { try pair(in: table, depth: depth) }
      return table.node
    }
    let word = try take { !",]}#\n".utf8.contains($0) }.trimmed
    let unsigned = word.drop { $0 == "+" || $0 == "-" }
    guard unsigned.first?.isNumber == true || ["true", "false", "inf", "nan"].contains(unsigned) else {
      throw error(word.isEmpty ? "a value is missing" : "\(word.quoted) is not in quotes", at: location)
    }
    return Node(.scalar(word.filter { $0 != "_" }), at: location)
  }

  private func list(upTo close: Unicode.Scalar, item: () throws -> Void) throws {
    while case _ = try skipBlank(lines: true), try !scanner.skip(close) {
      try item()
      try skipBlank(lines: true)
      guard try scanner.skip(",") || scanner.peek() == UInt8(ascii: close) else {
        throw error("a , or a \(close) is missing")
      }
    }
  }

  /// Any of the four kinds of string, or nil if none starts here.
  private func string() throws -> String? {
    guard let quote = try scanner.peek(), quote == .quote || quote == UInt8(ascii: "'") else { return nil }
    let (location, mark) = (scanner.location, Unicode.Scalar(quote))
    try scanner.next()
    let isLong = try scanner.skip(mark)
    if isLong {
      guard try scanner.skip(mark) else { return "" }
      _ = try scanner.skip("\n")
    }
    var bytes: [UInt8] = []
    while let byte = try scanner.next(), isLong || byte != .newline {
      if byte == quote {
        var run = 1
        while isLong, run < 5, try scanner.skip(mark) { run += 1 }
        bytes += repeatElement(quote, count: !isLong ? 0 : run < 3 ? run : run - 3)
        if !isLong || run >= 3 { return String(bytes: bytes) }
      } else if byte == UInt8(ascii: "\\"), quote == .quote {
        if isLong, try scanner.peek()?.isSpace == true { try scanner.skipSpace() } else { bytes += try escaped().utf8 }
      } else {
        bytes.append(byte)
      }
    }
    throw error("a quote is never closed", at: location)
  }

  private func escaped() throws -> Unicode.Scalar {
    let letter = Unicode.Scalar(try scanner.next() ?? .space)
    if let plain = Self.escapes[letter] { return plain }
    let digits = try (0..<(letter == "u" ? 4 : letter == "U" ? 8 : letter == "x" ? 2 : 0)).compactMap { _ in
      try scanner.next()
    }
    guard let scalar = UInt32(String(bytes: digits), radix: 16).flatMap({ Unicode.Scalar($0) }) else {
      throw error("\("\\\(letter)\(String(bytes: digits))".quoted) is not an escape")
    }
    return scalar
  }

  private static let escapes: [Unicode.Scalar: Unicode.Scalar] = [
    "b": "\u{8}", "t": "\t", "n": "\n", "f": "\u{C}", "r": "\r", "e": "\u{1B}", "\"": "\"", "\\": "\\",
  ]

  /// Skips spaces and comments.
  private func skipBlank(lines: Bool) throws {
    repeat {
      _ = try take { $0 == .space || $0 == .tab }
      if try scanner.skip("#") { _ = try take { $0 != .newline } }
    } while try lines && scanner.skip("\n")
  }

  private func take(while belongs: (UInt8) -> Bool) throws -> String {
    var bytes: [UInt8] = []
    while let byte = try scanner.peek(), belongs(byte) {
      bytes.append(byte)
      try scanner.next()
    }
    return String(bytes: bytes)
  }

  private func twice(_ key: String) -> RiffleError {
    .input("duplicate key \(key.quoted)", remedy: "keep one of the two", at: scanner.location)
  }

  private func error(_ cause: String, at location: FileLocation? = nil) -> RiffleError {
    .input("invalid TOML: \(cause)", remedy: "write each line as title = \"Hello\"", at: location ?? scanner.location)
  }
}
