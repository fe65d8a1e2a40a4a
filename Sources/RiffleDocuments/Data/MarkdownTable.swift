import RiffleSyntax

/// What sets a Markdown table apart from a file whose separator is `|`.
enum MarkdownTable {
  /// Whether `line` is like `|---|:-:|`. Single dashes count only after a first bar, since `-|-` may be a row.
  static func isRule(_ line: [UInt8]) -> Bool {
    let marks = line.filter { !$0.isSpace }
    guard marks.contains(.bar), marks.allSatisfy("|-:".utf8.contains) else { return false }
    let cells = withoutOuterBars(marks).split(separator: .bar, omittingEmptySubsequences: false)
    return cells.allSatisfy { $0.contains(UInt8(ascii: "-")) && ($0.count > 1 || marks.first == .bar) }
  }

  /// A row without the bars at its ends, which are optional.
  static func withoutOuterBars(_ line: [UInt8]) -> [UInt8] {
    var rest = line.drop(while: \.isSpace)
    while rest.last?.isSpace == true { rest.removeLast() }
    if rest.first == .bar { rest.removeFirst() }
    if rest.last == .bar, rest.dropLast().last != UInt8(ascii: "\\") { rest.removeLast() }
    return Array(rest)
  }
}
