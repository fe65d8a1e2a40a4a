import RiffleCore

/// A kind of value that is written as one piece of text, in which placeholders may stand.
struct Scalar<Value: Sendable>: Sendable {
  /// Completes "… needs", as in "a colour".
  var expected: String
  var use = BoundText.Use.setting
  /// Whether a `#` after a space could be part of the value.
  var mayHoldHash = false
  var schema: SchemaMaker
  var parse: @Sendable (String) throws -> Value

  func map<Output>(_ transform: @escaping @Sendable (Value) throws -> Output) -> Scalar<Output> {
    Scalar<Output>(expected: expected, use: use, mayHoldHash: mayHoldHash, schema: schema) { try transform(parse($0)) }
  }

  /// The same kind, which also takes some words.
  func or(_ words: KeyValuePairs<String, Value>) -> Scalar {
    var wider = self
    wider.schema = { Schema.anyOf([schema($0), Schema.words(words.map(\.key))]) }
    wider.parse = { text in
      if let word = words.first(where: { $0.key == text.lowercased() }) { return word.value }
      do {
        return try parse(text)
      } catch var mismatch as Mismatch {
        mismatch.remedy += "; it also takes " + words.map(\.key).joined(separator: ", ")
        throw mismatch
      }
    }
    return wider
  }

  /// The value of `text`, which is all or part of `node`.
  func resolve(_ text: String, of node: Node, by compiler: Compiler, decode: (String) -> String = { $0 }) throws
    -> Resolved<Value>
  {
    let bound = try compiler.bind(text, as: use, decode: decode, at: node.location)
    let (key, location, cells) = (compiler.key, node.location, bound.cells)
    guard !cells.isEmpty else {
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
        let names = cells.map(\.name.quoted).joined(separator: " and ")
        let found = filled.isEmpty ? "nothing" : (mismatch.found ?? filled).quoted
        throw RiffleError.input(
          "the column \(names) gives \(found), but \(key) (\(location)) needs \(mismatch.expected)",
          remedy: filled.isEmpty
            ? "fill in the cell, or give a default: {{\(cells[0].name) | default}}" : mismatch.remedy,
          at: row.location ?? location)
      }
    }
  }
}
