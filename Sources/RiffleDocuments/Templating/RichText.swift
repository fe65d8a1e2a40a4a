import RiffleCore
import RiffleSyntax
import RiffleViews

/// Finished text, read for `**bold**`, `*italic*` and the scene's symbols, and for nothing else.
struct RichText {
  /// What each piece of text stands for.
  struct Symbols: Sendable {
    /// By first byte, longest first.
    private var entries: [UInt8: [(name: [UInt8], spans: [Text.Span])]] = [:]
    let names: [String]

    init(_ symbols: [(name: String, spans: [Text.Span])]) {
      names = symbols.map(\.name)
      for (name, spans) in symbols.sorted(by: { $0.name.utf8.count > $1.name.utf8.count }) {
        if let first = name.utf8.first { entries[first, default: []].append((Array(name.utf8), spans)) }
      }
    }

    /// A symbol that is a word is not found inside a longer one.
    fileprivate func match(in bytes: [UInt8], at start: Int) -> (name: [UInt8], spans: [Text.Span])? {
      entries[bytes[start]]?.first { name, _ in
        bytes[start...].starts(with: name) && !bytes.isInsideWord(start) && !bytes.isInsideWord(start + name.count)
      }
    }
  }

  private enum Content {
    case text([UInt8])
    case symbol([Text.Span])
    /// Those of a run of stars that are left to be drawn.
    case stars(Int)
  }

  private struct Token {
    var content: Content
    /// How many stretches of each style start here, less those that end.
    var bold = 0
    var italic = 0
  }

  /// Each `{word}` that is no symbol.
  private(set) var unknownWords: [String] = []
  private var tokens: [Token] = []
  /// The runs of stars that may still start a stretch.
  private var openers: [Int] = []

  init(_ text: String, symbols: Symbols) {
    let bytes = Array(text.utf8)
    var (index, plain) = (0, [UInt8]())
    func endPlain() {
      if !plain.isEmpty { tokens.append(Token(content: .text(plain))) }
      plain = []
    }
    while index < bytes.count {
      let byte = bytes[index]
      if byte == UInt8(ascii: "\\"), index + 1 < bytes.count,
        "*{".utf8.contains(bytes[index + 1]) || symbols.match(in: bytes, at: index + 1) != nil
      {
        plain.append(bytes[index + 1])
        index += 2
      } else if let (name, spans) = symbols.match(in: bytes, at: index) {
        endPlain()
        tokens.append(Token(content: .symbol(spans)))
        index += name.count
      } else if byte == UInt8(ascii: "*") {
        let count = bytes[index...].prefix { $0 == byte }.count
        endPlain()
        addStars(
          count, before: index > 0 ? bytes[index - 1] : .space, after: bytes.dropFirst(index + count).first ?? .space)
        index += count
      } else {
        if byte == UInt8(ascii: "{") { noteWord(in: bytes[index...].prefix(40)) }
        plain.append(byte)
        index += 1
      }
    }
    endPlain()
  }

  /// The spans, each styled as `base` is unless it says otherwise.
  func spans(from base: Text.Span) -> [Text.Span] {
    var (spans, bold, italic) = ([Text.Span](), 0, 0)
    var last = (isSymbol: false, isDigit: false)
    for token in tokens {
      var style = base
      // Stars that are drawn lie outside the stretches that their run starts and ends.
      if bold + min(0, token.bold) > 0 { style.fontWeight = 700 }
      if italic + min(0, token.italic) > 0 { style.isItalic = true }
      (bold, italic) = (bold + token.bold, italic + token.italic)
      func add(_ text: String) {
        style.content = .string(text)
        spans.append(style)
      }
      switch token.content {
      case .stars(0): break
      case .stars(let count):
        add(String(repeating: "*", count: count))
        last = (false, false)
      case .text(let bytes):
        add((last.isSymbol && bytes[0].isDigit ? Self.joiner : "") + String(bytes: bytes))
        last = (false, bytes[bytes.count - 1].isDigit)
      case .symbol(let parts):
        if last.isSymbol || last.isDigit { add(Self.joiner) }
        spans += parts.map { $0.inheriting(from: style) }
        last = (true, false)
      }
    }
    return spans
  }

  /// No line breaks at a word joiner.
  private static let joiner = "\u{2060}"

  /// As in Markdown, a star with a space on its inner side is only a star. So is one between digits, as in `2*3`.
  private mutating func addStars(_ count: Int, before: UInt8, after: UInt8) {
    var (token, left) = (Token(content: .stars(count)), count)
    let isMark = count <= 3 && !(before.isDigit && after.isDigit) && ![before, after].contains(UInt8(ascii: "/"))
    // In `**a*b*c**` the lone star starts a stretch of its own.
    let opensFirst = !after.isSpace && openers.last.map { stars(at: $0) + count == 3 } == true
    while isMark, !opensFirst, !before.isSpace, left > 0, let opener = openers.last {
      let used = min(left, stars(at: opener), 2)
      let style = used == 2 ? \Token.bold : \Token.italic
      tokens[opener][keyPath: style] += 1
      token[keyPath: style] -= 1
      tokens[opener].content = .stars(stars(at: opener) - used)
      if stars(at: opener) == 0 { openers.removeLast() }
      left -= used
    }
    token.content = .stars(left)
    if isMark, left > 0, !after.isSpace { openers.append(tokens.count) }
    tokens.append(token)
  }

  private func stars(at index: Int) -> Int { if case .stars(let count) = tokens[index].content { count } else { 0 } }

  private mutating func noteWord(in bytes: ArraySlice<UInt8>) {
    let word = bytes.dropFirst().prefix { !$0.isSpace && !"{}".utf8.contains($0) }
    guard !word.isEmpty, bytes.dropFirst(word.count + 1).first == UInt8(ascii: "}"), unknownWords.count < 10 else {
      return
    }
    unknownWords.append("{\(String(bytes: word))}")
  }
}

extension [UInt8] {
  /// Whether `index` lies between two letters of a script that puts spaces between its words.
  fileprivate func isInsideWord(_ index: Int) -> Bool {
    func isLetter(_ scalar: Unicode.Scalar?) -> Bool {
      scalar.map { $0.value < 0xE00 && $0.properties.isAlphabetic } ?? false
    }
    return isLetter(String(bytes: self[..<index].suffix(4)).unicodeScalars.last)
      && isLetter(String(bytes: self[index...].prefix(4)).unicodeScalars.first)
  }
}

extension [Text.Span] {
  package init(rich text: String, symbols: [String: [Text.Span]]) {
    let symbols = RichText.Symbols(symbols.map { (name: $0.key, spans: $0.value) })
    self = RichText(text, symbols: symbols).spans(from: Text.Span(.string("")))
  }
}

extension Text.Span {
  fileprivate func inheriting(from outer: Text.Span) -> Text.Span {
    var span = self
    (span.fontWeight, span.fontSize, span.color) = (
      fontWeight ?? outer.fontWeight, fontSize ?? outer.fontSize, color ?? outer.color
    )
    (span.fontFamily, span.scripts) = (fontFamily ?? outer.fontFamily, outer.scripts + scripts)
    span.isItalic = isItalic || outer.isItalic
    span.isUnderlined = isUnderlined || outer.isUnderlined
    span.isStruckThrough = isStruckThrough || outer.isStruckThrough
    return span
  }
}

extension RichText {
  /// About how many characters it draws.
  var length: Int {
    tokens.reduce(0) { total, token in
      switch token.content {
      case .stars(let count): total + count
      case .text(let bytes): total + bytes.count { !$0.isContinuation }
      case .symbol(let spans):
        spans.reduce(total) { if case .string(let text) = $1.content { $0 + text.utf8.count } else { $0 + 1 } }
      }
    }
  }
}
