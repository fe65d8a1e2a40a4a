import RiffleCore
import RiffleSyntax
import RiffleSystem

/// A Markdown file: its front matter, and the text after it.
struct Post {
  /// A mapping, unless the file is wrong.
  var frontMatter: Node
  var problems: [Diagnostic] = []
  private var body: [UInt8] = []

  /// Nil if the file has no front matter.
  init?(_ bytes: [UInt8], path: String, limits: Limits, encoding: String? = nil) throws {
    let scanner = try TextScanner(
      MemoryStream(bytes), path: path, limits: limits, encoding: encoding, isSizeChecked: true)
    var (header, opening): ([UInt8], String?) = ([], nil)
    var isClosed = false
    while !isClosed, let line = try scanner.readLine() {
      let mark = line.bytes.first?.isSpace == true || line.bytes.count > 80 ? "" : String(bytes: line.bytes).trimmed
      if let opening {
        isClosed = Self.closings[opening]?.contains(mark) == true
      } else if !line.bytes.allSatisfy(\.isSpace) {
        guard Self.closings[mark] != nil else { return nil }
        opening = mark
      }
      // The fences' lines stay, empty, so that errors have the file's line numbers.
      let isFence = opening != "{" && (isClosed || header.allSatisfy { $0 == .newline } && mark == opening)
      header += (isFence ? [] : line.bytes) + [.newline]
    }
    guard let opening else { return nil }
    let start = FileLocation(file: path, line: 1)
    guard isClosed else {
      throw RiffleError.input(
        "the front matter is never closed", remedy: "end it with a line of \(Self.closings[opening]?[0] ?? "")",
        at: start)
    }
    let text = TextScanner(line: header, number: 1, of: scanner)
    switch opening {
    case "+++": frontMatter = try TOMLParser(text).document()
    case "{":
      let parser = JSONParser(text)
      (frontMatter, problems) = (try parser.document(), parser.problems)
    default:
      let parser = YAMLParser(text)
      (frontMatter, problems) = (try parser.document() ?? Node(.mapping([]), at: start), parser.problems)
    }
    while let line = try scanner.readLine() { body += line.bytes + [.newline] }
    problems += [scanner.remark].compactMap { $0 }
  }

  /// The words of the body, without Markdown's marks, shortcodes or Liquid's tags.
  func text(isMDX: Bool) throws -> String {
    var (rest, kept) = (body[...], [UInt8]())
    if isMDX {
      let lines = body.split(separator: .newline, omittingEmptySubsequences: false)
      rest =
        Array(
          lines.filter { !$0.starts(with: "import ".utf8) && !$0.starts(with: "export ".utf8) }.joined(separator: [
            .newline
          ]))[...]
    }
    while let brace = rest.firstIndex(of: UInt8(ascii: "{")) {
      kept += rest[..<brace]
      rest = rest[brace...]
      let closing = Self.tags.first { rest.starts(with: $0.start.utf8) }?.end
      // Only a short way is searched, so that many tags that never end take no quadratic time.
      let end = closing.flatMap { rest.prefix(1000).firstRange(of: $0.utf8) }?.upperBound
      if end == nil { kept.append(rest[brace]) }
      rest = rest[(end ?? brace + 1)...]
    }
    return try Markdown.plainText(of: kept + rest, decodingEntities: Markup.decodingEntities)
  }

  private static let closings = ["---": ["---", "..."], "+++": ["+++"], "{": ["}"]]
  private static let tags: [(start: String, end: String)] = [("{{<", ">}}"), ("{{%", "%}}"), ("{%", "%}")]
}
