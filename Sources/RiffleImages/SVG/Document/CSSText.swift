import RiffleCore
import RiffleSyntax

/// A property and its value.
struct CSSDeclaration {
  var property: String
  var value: String
  var isImportant = false
  /// Whether librsvg would pass over it where it stands.
  var isHiddenFromLibRSVG = false

  /// The declarations in a `style` attribute, or between a rule's braces.
  static func list(in text: String) -> [CSSDeclaration] {
    CSSText(text).split(at: ";").compactMap { part in
      guard let colon = part.firstIndex(of: UInt8(ascii: ":")) else { return nil }
      let name = CSSText.string(part[..<colon])
      var declaration = CSSDeclaration(
        property: name.hasPrefix("--") ? name : name.lowercased(), value: CSSText.string(part[(colon + 1)...]))
      declaration.isHiddenFromLibRSVG = declaration.property != name
      if let mark = part[colon...].lastIndex(of: UInt8(ascii: "!")),
        CSSText.string(part[(mark + 1)...]).isKeyword("important")
      {
        (declaration.value, declaration.isImportant) = (CSSText.string(part[colon + 1..<mark]), true)
      }
      return declaration
    }
  }
}

/// CSS without its comments, which can be taken apart with no harm to what is in quotes or brackets.
struct CSSText {
  private var bytes: [UInt8] = []
  /// For each byte, how many brackets are open around it. A bracket is outside itself, and quoted text is at -1.
  private var depths: [Int32] = []

  init(_ text: String) {
    var (rest, quote, depth) = (Array(text.utf8)[...], UInt8?.none, Int32(0))
    bytes.reserveCapacity(rest.count)
    depths.reserveCapacity(rest.count)
    while let byte = rest.popFirst() {
      if quote == nil, byte == UInt8(ascii: "/"), rest.first == UInt8(ascii: "*") {
        rest.removeFirst()
        while !rest.isEmpty, !rest.starts(with: "*/".utf8) { rest.removeFirst() }
        rest = rest.dropFirst(2)
        continue
      }
      bytes.append(byte)
      var level = quote == nil ? depth : -1
      switch byte {
      case "\\":
        guard let escaped = rest.popFirst() else { break }
        bytes.append(escaped)
        depths.append(-1)
        level = -1
      case "\"", "'": quote = quote == nil ? byte : quote == byte ? nil : quote
      case "(", "[", "{": if quote == nil { depth += 1 }
      case ")", "]", "}": if quote == nil, depth > 0 { (depth, level) = (depth - 1, depth - 1) }
      default: break
      }
      depths.append(level)
    }
  }

  /// The text without white space at its ends.
  static func string(_ bytes: ArraySlice<UInt8>) -> String {
    var bytes = bytes.drop { $0 <= .space }
    while let last = bytes.last, last <= .space { bytes.removeLast() }
    return String(decoding: bytes, as: UTF8.self)
  }

  func split(at separator: Unicode.Scalar) -> [ArraySlice<UInt8>] {
    var (parts, start) = ([ArraySlice<UInt8>](), 0)
    for index in bytes.indices where depths[index] == 0 && separator ~= bytes[index] {
      parts.append(bytes[start..<index])
      start = index + 1
    }
    return parts + [bytes[start...]]
  }

  var commaSeparated: [String] { split(at: ",").map(Self.string) }

  /// Each outermost rule: what stands before its braces, and what is between them.
  var blocks: [(prelude: String, body: String)] {
    var (blocks, start) = ([(prelude: String, body: String)](), 0)
    for index in bytes.indices where index >= start && depths[index] == 0 {
      if ";" ~= bytes[index] { start = index + 1 }
      guard "{" ~= bytes[index] else { continue }
      let end = closingBracket(of: index)
      blocks.append((Self.string(bytes[start..<index]), Self.string(bytes[index + 1..<end])))
      start = end + 1
    }
    return blocks
  }

  /// The text with each outermost function replaced by what `replacement` gives for its name and its arguments.
  func replacingCalls(_ replacement: (_ name: String, _ arguments: String) throws -> String) rethrows -> String {
    var (output, start) = ("", 0)
    for index in bytes.indices where index >= start && depths[index] == 0 && "(" ~= bytes[index] {
      let name = bytes[start..<index].lastIndex { !$0.isLetter && !$0.isDigit && !("-" ~= $0) }.map { $0 + 1 } ?? start
      let end = closingBracket(of: index)
      output += String(bytes: bytes[start..<name])
      output += try replacement(String(bytes: bytes[name..<index]), String(bytes: bytes[index + 1..<end]))
      start = end + 1
    }
    return output + String(bytes: bytes.dropFirst(start))
  }

  /// The outermost functions, with their names in lower case.
  var calls: [(name: String, arguments: String)] {
    var calls: [(name: String, arguments: String)] = []
    _ = replacingCalls {
      calls.append(($0.lowercased(), $1))
      return ""
    }
    return calls
  }

  /// The end of the text closes what is still open.
  private func closingBracket(of open: Int) -> Int { depths[(open + 1)...].firstIndex(of: 0) ?? bytes.count }
}

extension String {
  /// The items of a list that spaces or commas separate.
  var listItems: [String] { utf8.split { $0 <= .space || "," ~= $0 }.map { String(bytes: $0) } }

  /// The text without the quotes around it, if it has any.
  var unquoted: String {
    let text = trimmed
    return text.count > 1 && "\"'".contains(text[text.startIndex]) ? String(text.dropFirst().dropLast()) : text
  }
}
