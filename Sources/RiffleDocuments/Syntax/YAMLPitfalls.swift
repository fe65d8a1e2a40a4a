import RiffleSyntax

/// Watches YAML go by for what people often type and YAML takes for something else, so that errors can say so.
struct YAMLPitfalls {
  struct Place: Hashable {
    var line: Int
    var column: Int
  }

  static let placeholderRemedy = "put a value that has a placeholder in quotes, as in \"{{name}}\""

  /// Where the spaces start before each `#` that is glued to a word. A real comment has a space after its `#`.
  private var hashes: Set<Place> = []
  /// The likely remedy for an error, by line.
  private var remedies: [Int: String] = [:]
  private var place = Place(line: 1, column: 1)
  private var endOfWord: Place?
  private var pendingHash: Place?
  private var previous = UInt8.newline
  private var beforePrevious = UInt8.newline
  /// The first lines, as libyaml counts them, that end at a separator of Unicode's, where an editor goes on.
  private var separators: [Int] = []
  private var nextTidying = 1024

  mutating func see(_ byte: UInt8) {
    if let pendingHash, !byte.isSpace, byte != UInt8(ascii: "#") { hashes.insert(pendingHash) }
    pendingHash = byte == UInt8(ascii: "#") && previous.isSpace ? endOfWord : nil
    switch (previous, byte) {
    // The placeholder may well be in quotes, so an earlier fault on its line is the likelier cause.
    case ("{", "{") where remedies[place.line] == nil: remedies[place.line] = Self.placeholderRemedy
    case ("`", "`"): remedies[place.line] = "remove the ``` lines around it"
    case (0xC2, 0xA0): remedies[place.line] = "the line has a no-break space, as text from a web page does; retype it"
    case (_, .tab) where endOfWord == nil: remedies[place.line] = "indent with spaces, not tabs"
    case (0xC2, 0x85): separate(at: "U+0085")
    case (0x80, 0xA8) where beforePrevious == 0xE2: separate(at: "U+2028")
    case (0x80, 0xA9) where beforePrevious == 0xE2: separate(at: "U+2029")
    default: break
    }
    (beforePrevious, previous) = (previous, byte)
    if byte == .newline {
      (place, endOfWord) = (Place(line: place.line + 1, column: 1), nil)
    } else if !byte.isContinuation {
      place.column += 1
      if !byte.isSpace { endOfWord = place }
    }
  }

  /// The number that an editor gives one of libyaml's lines.
  func editorLine(_ line: Int) -> Int { line - separators.count { $0 < line } }

  private mutating func separate(at character: String) {
    let remedy =
      "line \(editorLine(place.line)) has an invisible \(character), which YAML takes for a line break; remove it or put "
      + "the text in quotes"
    (remedies[place.line], remedies[place.line + 1]) = (remedy, remedy)
    if separators.count < 100 { separators.append(place.line) }
    (place, endOfWord) = (Place(line: place.line + 1, column: 1), nil)
  }

  func hasHash(afterLine line: Int, column: Int) -> Bool { hashes.contains(Place(line: line, column: column)) }

  func firstHash(in lines: ClosedRange<Int>) -> Place? {
    hashes.filter { lines.contains($0.line) }.min { ($0.line, $0.column) < ($1.line, $1.column) }
  }

  func remedy(onLines lines: ClosedRange<Int>, problem: String) -> String {
    if problem.hasPrefix("found unknown escape") { return "write a backslash as \\\\, or use single quotes" }
    if problem.hasPrefix("found invalid Unicode") {
      return "YAML has no surrogate pairs such as \\ud83d\\ude00; type the character itself, or write it as \\U0001F600"
    }
    let colon = problem.hasPrefix("mapping values")
    let general =
      "check the indentation, and " + (colon ? "quote text that has a colon" : "close every quote and bracket")
    // An error often shows on the line after its cause.
    let likely = remedies[lines.upperBound] ?? remedies[max(lines.lowerBound, lines.upperBound - 1)]
    return likely.map { "\($0); or else \(general)" } ?? general
  }

  /// Keeps the memory flat in a long file.
  mutating func forget(before line: Int) {
    guard line > nextTidying else { return }
    nextTidying = line + 1024
    hashes = hashes.filter { $0.line > line - 100 }
    remedies = remedies.filter { $0.key >= line }
  }
}
