/// Watches YAML go by for what people often type and YAML takes for something else, so that errors can say so.
struct YAMLPitfalls {
  struct Place: Hashable {
    var line: Int
    var column: Int
  }

  static let placeholderRemedy = "put a value that has a placeholder in quotes, as in \"{{name}}\""

  /// Where the spaces start before each `#` that is glued to a word. A real comment has a space after its `#`.
  private var hashes: Set<Place> = []
  private var placeholderLines: Set<Int> = []
  private var tabLines: Set<Int> = []
  private var place = Place(line: 1, column: 1)
  private var endOfWord: Place?
  private var pendingHash: Place?
  private var previous = UInt8.newline
  private var nextTidying = 1024

  mutating func see(_ byte: UInt8) {
    if let pendingHash, !byte.isSpace, byte != UInt8(ascii: "#") { hashes.insert(pendingHash) }
    pendingHash = byte == UInt8(ascii: "#") && previous.isSpace ? endOfWord : nil
    if byte == UInt8(ascii: "{"), previous == byte { placeholderLines.insert(place.line) }
    if byte == .tab, endOfWord == nil { tabLines.insert(place.line) }
    previous = byte
    if byte == .newline {
      (place, endOfWord) = (Place(line: place.line + 1, column: 1), nil)
    } else if !byte.isContinuation {
      place.column += 1
      if !byte.isSpace { endOfWord = place }
    }
  }

  func hasHash(afterLine line: Int, column: Int) -> Bool { hashes.contains(Place(line: line, column: column)) }

  func firstHash(in lines: ClosedRange<Int>) -> Place? {
    hashes.filter { lines.contains($0.line) }.min { ($0.line, $0.column) < ($1.line, $1.column) }
  }

  func remedy(onLine line: Int, problem: String) -> String {
    if tabLines.contains(line) { return "indent with spaces, not tabs" }
    if problem.hasPrefix("mapping values") { return "check the indentation, and put text that has a colon in quotes" }
    if problem.hasPrefix("found unknown escape") { return "write a backslash as \\\\, or use single quotes" }
    let general = "check the indentation, and that every quote and bracket is closed"
    return placeholderLines.contains(line) ? "\(Self.placeholderRemedy); \(general)" : general
  }

  /// Keeps the memory flat in a long file.
  mutating func forget(before line: Int) {
    guard line > nextTidying else { return }
    nextTidying = line + 1024
    hashes = hashes.filter { $0.line > line - 100 }
    placeholderLines = placeholderLines.filter { $0 >= line }
    tabLines = tabLines.filter { $0 >= line }
  }
}
