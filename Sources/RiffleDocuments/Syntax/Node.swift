import RiffleCore

/// A value in a YAML or JSON document. Scalars keep their spelling, so `007` and `no` stay as they were typed.
final class Node: Sendable {
  enum Content: Sendable {
    case null
    case scalar(String)
    case list([Node])
    case mapping([Member])
  }

  struct Member: Sendable {
    var key: String
    var location: FileLocation
    var value: Node
  }

  let content: Content
  let location: FileLocation
  /// Whether something like `#f00` follows the value, which YAML took for a comment.
  let isCutByComment: Bool
  /// Whether it is `true` or `false` with no quotes.
  let isBoolean: Bool
  /// A measure of the work to visit it all, with aliases expanded.
  let weight: Int
  /// The levels of lists and mappings in it, with aliases expanded.
  let height: Int

  init(_ content: Content, at location: FileLocation, isCutByComment: Bool = false, isBoolean: Bool = false) {
    self.isBoolean = isBoolean
    self.content = content
    self.location = location
    self.isCutByComment = isCutByComment
    switch content {
    case .null: (weight, height) = (1, 0)
    case .scalar(let text): (weight, height) = (Self.weight(of: text), 0)
    case .list(let items): (weight, height) = items.reduce((1, 1)) { ($0.0 + $1.weight, max($0.1, $1.height + 1)) }
    case .mapping(let members):
      (weight, height) = members.reduce((1, 1)) { ($0.0 + $1.value.weight, max($0.1, $1.value.height + 1)) }
    }
  }

  /// Each placeholder, tag and item between commas is about as much work as a value of its own.
  private static func weight(of text: String) -> Int {
    let (brace, tag) = (UInt8(ascii: "{"), UInt8(ascii: "<"))
    let comma = text.utf8.starts(with: "data:".utf8) ? brace : UInt8(ascii: ",")
    var text = text
    return text.withUTF8 { bytes in 1 + bytes.count / 64 + bytes.count { $0 == brace || $0 == tag || $0 == comma } }
  }

  var isNull: Bool { if case .null = content { true } else { false } }
  var text: String? { if case .scalar(let text) = content { text } else { nil } }
  var items: [Node]? { if case .list(let items) = content { items } else { nil } }
  var members: [Member]? { if case .mapping(let members) = content { members } else { nil } }

  subscript(key: String) -> Node? { members?.first { $0.key == key }?.value }

  /// The value as a message shows it.
  var shown: String {
    switch content {
    case .null: "nothing"
    case .scalar(let text): text.quoted
    case .list(let items): items.isEmpty ? "an empty list" : "a list of \(items.count.grouped)"
    case .mapping: "a mapping"
    }
  }

  static let commentRemedy = "YAML reads # as the start of a comment, so put the value in quotes, as in \"#f00\""

  /// Removes each member whose key an earlier one has, so that it causes no second error. Gives up to a hundred errors.
  static func removeDuplicates(from members: inout [Member]) -> [Diagnostic] {
    var lines: [String: Int] = [:]
    var errors: [Diagnostic] = []
    for member in members where errors.count < 100 {
      guard let line = lines.updateValue(member.location.line ?? 0, forKey: member.key) else { continue }
      errors.append(
        Diagnostic(
          .error, "duplicate key \(member.key.quoted), which is also on line \(line)", remedy: "keep one of the two",
          at: member.location))
    }
    if !errors.isEmpty {
      var keys: Set<String> = []
      members = members.filter { keys.insert($0.key).inserted }
    }
    return errors
  }
}

extension Limits {
  /// A level of views is two levels of a document, a mapping and its `children`, and the scene adds a few.
  func checkDocumentDepth(_ depth: Int, at location: FileLocation) throws {
    // This runs for every value, and most lie too shallow to need a look at the limit.
    if depth > 6 { try check(.nesting, (depth - 6) / 2, of: "the document", at: location) }
  }
}
