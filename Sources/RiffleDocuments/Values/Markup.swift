import RiffleCore
import RiffleSyntax

/// The tags of a text with `markup: true`. It is parsed before any value is put in, so no value can add a tag.
struct Markup {
  struct Tag {
    var name: String
    var attributes: [String: String] = [:]
  }

  enum Piece {
    case text(String)
    case open(Tag)
    case close
    case lineBreak
    case icon(source: String)
  }

  private static let attributes = [
    "b": [], "strong": [], "i": [], "em": [], "u": [], "s": [], "code": [], "sub": [], "sup": [], "br": [],
    "span": ["color", "size", "weight", "family"], "img": ["src"],
  ]
  /// The commonest entities, which spare a scene the reading of HTML's whole table.
  private static let entities = ["amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": "\u{A0}"]

  private(set) var pieces: [Piece] = []
  private var rest: ArraySlice<UInt8>
  private var openTags: [String] = []

  init(_ text: String, limits: Limits) throws {
    rest = Array(text.utf8)[...]
    while !rest.isEmpty {
      let text = take {
        $0.first == UInt8(ascii: "<") && $0.dropFirst().first.map { $0.isLetter || $0 == 0x2F } == true
      }
      if !text.isEmpty { pieces.append(.text(text)) }
      if skip("</") { try readClosingTag() } else if skip("<") { try readTag() }
      try limits.check(.nesting, openTags.count, of: "the markup")
    }
    if let name = openTags.last { throw RiffleError.input("<\(name)> is never closed", remedy: "add </\(name)>") }
  }

  /// Replaces `&amp;` and its kin. Any other `&` is just an ampersand.
  static func decodingEntities(in text: String) -> String {
    var (rest, decoded) = (Array(text.utf8)[...], [UInt8]())
    while let byte = rest.popFirst() {
      if byte == UInt8(ascii: "&"), let end = rest.prefix(33).firstIndex(of: UInt8(ascii: ";")),
        let text = entity(named: String(bytes: rest[..<end]))
      {
        decoded += text.utf8
        rest = rest[(end + 1)...]
      } else {
        decoded.append(byte)
      }
    }
    return String(bytes: decoded)
  }

  private static func entity(named name: String) -> String? {
    guard name.hasPrefix("#") else { return entities[name] ?? HTMLEntities.text(named: name) }
    let value = name.lowercased().hasPrefix("#x") ? UInt32(name.dropFirst(2), radix: 16) : UInt32(name.dropFirst())
    return value.flatMap { $0 == 0 ? nil : Unicode.Scalar($0) }.map { String($0) }
  }

  private mutating func readClosingTag() throws {
    let name = word()
    guard skip(">") else { throw RiffleError.input("</\(name) is never ended", remedy: "add >") }
    if name == "img" { return }
    guard let open = openTags.popLast() else {
      throw RiffleError.input("</\(name)> closes nothing", remedy: "remove it, or write &lt; for the sign <")
    }
    guard open == name else {
      throw RiffleError.input("</\(name)> comes while <\(open)> is open", remedy: "put </\(open)> first")
    }
    pieces.append(.close)
  }

  private mutating func readTag() throws {
    var tag = Tag(name: word())
    guard let known = Self.attributes[tag.name] else {
      throw RiffleError.input(
        "unknown tag <\(tag.name)>",
        remedy: "use <b>, <strong>, <i>, <em>, <u>, <s>, <code>, <sub>, <sup>, <span>, <img> or <br>, "
          + "or write &lt; for the sign <")
    }
    while !skip(">"), !skip("/>") {
      let name = word()
      guard !name.isEmpty else { throw RiffleError.input("<\(tag.name) is never ended", remedy: "add >") }
      guard known.contains(name) else {
        let remedy = known.isEmpty ? "put it on a <span>" : name.suggestion(from: known)
        throw RiffleError.input("<\(tag.name)> has no attribute \(name.quoted)", remedy: remedy)
      }
      guard skip("="), let value = attributeValue(), tag.attributes.updateValue(value, forKey: name) == nil else {
        throw RiffleError.input("\(name) in <\(tag.name)> needs one value", remedy: "write \(name)=\"…\"")
      }
    }
    switch tag.name {
    case "br": pieces.append(.lineBreak)
    case "img":
      guard let source = tag.attributes["src"] else {
        throw RiffleError.input("<img> has no src", remedy: "write <img src=\"icon.svg\">")
      }
      pieces.append(.icon(source: source))
    default:
      pieces.append(.open(tag))
      openTags.append(tag.name)
    }
  }

  private mutating func attributeValue() -> String? {
    rest = rest.drop(while: \.isSpace)
    defer { rest = rest.drop(while: \.isSpace) }
    guard let quote = rest.first, quote == .quote || quote == UInt8(ascii: "'") else {
      return take { $0.first?.isSpace == true || $0.first == UInt8(ascii: ">") || $0.starts(with: "/>".utf8) }
    }
    rest.removeFirst()
    let value = take { $0.first == quote }
    return rest.popFirst() == nil ? nil : value
  }

  /// The text up to where `isEnd` first holds outside a placeholder.
  private mutating func take(until isEnd: (ArraySlice<UInt8>) -> Bool) -> String {
    let start = rest
    while !rest.isEmpty, !isEnd(rest) {
      let next = rest.starts(with: "{{".utf8) ? rest.firstPair(of: "}") ?? rest.endIndex : rest.startIndex + 1
      rest = rest[next...]
    }
    return String(bytes: start[..<rest.startIndex])
  }

  /// A name in lower case, and the spaces after it.
  private mutating func word() -> String {
    let word = rest.prefix { $0.isLetter || $0.isDigit || $0 == UInt8(ascii: "-") }
    rest = rest.dropFirst(word.count).drop(while: \.isSpace)
    return String(bytes: word).lowercased()
  }

  private mutating func skip(_ text: String) -> Bool {
    guard rest.starts(with: text.utf8) else { return false }
    rest.removeFirst(text.utf8.count)
    return true
  }
}
