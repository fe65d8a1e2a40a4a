import RiffleCore
import RiffleSyntax
import RiffleViews

extension Compiler {
  /// Reads the keys that decide whether a view is there, and leaves the others to `plain`.
  func templatedView(_ node: Node, plain: (Node) throws -> Resolved<ViewDraft>) throws -> Resolved<ViewDraft?> {
    let draft = try plain(node)
    guard let condition = node["if"] else { return draft.map { Optional($0) } }
    let isShown = try reading("if") { try Scalar.condition.reader.read(condition, self) }
    checkCondition(condition)
    if let isShown = isShown.constant { return isShown ? draft.map { Optional($0) } : .constant(nil) }
    return .perRow { try isShown.value(for: $0) ? draft.value(for: $0) : nil }
  }

  /// Reports an `if` whose own text makes it true, whatever its placeholders give.
  private func checkCondition(_ node: Node) {
    guard !node.isCutByComment, let text = node.text, !["true", "1"].contains(text.trimmed.lowercased()),
      let literal = try? PlaceholderText(text).literalText, (try? Scalar.condition.parse(literal)) == true
    else { return }
    warn(
      "if reads \(text.quoted) as text, which counts as true",
      remedy: "write a placeholder alone, as in \"{{badge}}\": the view is dropped when that is empty, false or 0. "
        + "`if` cannot compare or negate, so put the answer in a column",
      at: node.location)
  }
}

extension Reader<[View]> {
  static let children = Reader<View?>.view.list(like: "[{text: Hello}]").map { $0.compactMap { $0 } }
}
