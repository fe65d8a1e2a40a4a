import RiffleCore
import RiffleSyntax

extension Scalar {
  /// The value of `text`, which is all or part of `node`.
  func resolve(_ text: String, of node: Node, by compiler: Compiler, decode: (String) -> String = { $0 }) throws
    -> Resolved<Value>
  {
    let bound = try compiler.bind(text, as: use, decode: decode, at: node.location)
    let (key, location, cells) = (compiler.key, node.location, bound.cells)
    let expressions = bound.expressions
    guard !cells.isEmpty || !expressions.isEmpty else {
      let filled = try bound.text(for: DataRow(), as: use)
      do {
        return .constant(try parse(filled))
      } catch let mismatch as Mismatch {
        let source = filled == text.trimmed ? "" : " (from \(text.quoted))"
        throw RiffleError.input(
          "\(key) needs \(mismatch.expected), not \((mismatch.found ?? filled).quoted)\(source)",
          remedy: node.isCutByComment && mayHoldHash ? Node.commentRemedy : mismatch.remedy, at: location)
      }
    }
    return .perRow { row in
      let filled = try bound.text(for: row, as: use)
      do {
        return try parse(filled)
      } catch let mismatch as Mismatch {
        let names = (cells.map(\.name) + expressions).map(\.quoted).joined(separator: " and ")
        let example = cells.first.map { "{{\($0.name) | default}}" } ?? "{{= \(expressions[0]) ?? 'default'}}"
        let found = filled.isEmpty ? "nothing" : (mismatch.found ?? filled).quoted
        throw RiffleError.input(
          "the \(expressions.isEmpty ? "column" : "value") \(names) gives \(found), but \(key) (\(location)) needs \(mismatch.expected)",
          remedy: filled.isEmpty
            ? "fill in the cell, or give a default: \(example)" : mismatch.remedy,
          at: row.location ?? location)
      }
    }
  }
}
