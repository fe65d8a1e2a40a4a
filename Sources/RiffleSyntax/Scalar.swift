import RiffleCore

/// A kind of value that is written as one piece of text, in which placeholders may stand.
package struct Scalar<Value: Sendable>: Sendable {
  /// Completes "… needs", as in "a colour".
  package var expected: String
  package var use: ValueUse
  /// Whether a `#` after a space could be part of the value.
  package var mayHoldHash: Bool
  package var schema: SchemaMaker
  package var parse: @Sendable (String) throws -> Value
  /// Throws if a value that a program made, and that was never parsed, is out of range. `name` is for the message.
  package var check: @Sendable (Value, _ name: String) throws -> Void = { _, _ in }

  package init(
    expected: String, use: ValueUse = .setting, mayHoldHash: Bool = false, schema: @escaping SchemaMaker,
    parse: @escaping @Sendable (String) throws -> Value
  ) {
    (self.expected, self.use, self.mayHoldHash, self.schema, self.parse) = (expected, use, mayHoldHash, schema, parse)
  }

  /// The same kind, with `check` as its check.
  package func checking(_ check: @escaping @Sendable (Value, _ name: String) throws -> Void) -> Scalar {
    var checked = self
    checked.check = check
    return checked
  }

  /// The same kind as an optional, so that a word such as `auto` can stand for nil.
  package var optional: Scalar<Value?> {
    map { Optional($0) }.checking { [check] value, name in if let value { try check(value, name) } }
  }

  /// Several values with spaces between them, as CSS has them and as a cell can hold them.
  package func spaced(_ count: ClosedRange<Int>, like example: String) -> Scalar<[Value]> {
    let expected = "\(count.spelt) values"
    return Scalar<[Value]>(
      expected: expected,
      schema: { Schema.anyOf((count.contains(1) ? [schema($0)] : []) + [Schema.pattern("\\S +\\S")]) },
      parse: { text in
        let words = text.words
        guard count.contains(words.count) else { throw Mismatch(expected: expected, remedy: "write it as \(example)") }
        return try words.map(parse)
      })
  }

  package func map<Output>(_ transform: @escaping @Sendable (Value) throws -> Output) -> Scalar<Output> {
    Scalar<Output>(expected: expected, use: use, mayHoldHash: mayHoldHash, schema: schema) { try transform(parse($0)) }
  }

  /// The same kind, which also takes some words.
  package func or(_ words: KeyValuePairs<String, Value>) -> Scalar {
    var wider = self
    wider.schema = { Schema.anyOf([schema($0), Schema.words(words.map(\.key))]) }
    wider.parse = { text in
      if let word = words.first(where: { $0.key == text.lowercased() }) { return word.value }
      do {
        return try parse(text)
      } catch var mismatch as Mismatch {
        let opening = "; it also takes "
        mismatch.remedy +=
          (mismatch.remedy.contains(opening) ? ", " : opening) + words.map(\.key).joined(separator: ", ")
        throw mismatch
      }
    }
    return wider
  }
}

/// What a value's text is for, which decides how cells are put in.
package enum ValueUse: Sendable {
  /// Exactly as typed.
  case text
  /// Joined to the folder of the file that supplies its start.
  case path
  /// A number, a colour or a keyword. It cannot be empty, so `vars` stands in for an empty cell.
  case setting
  /// An XML document, in which every value is escaped, so that it stays text.
  case xml
}

extension ClosedRange<Int> {
  package var spelt: String {
    lowerBound == upperBound ? "\(lowerBound)" : "\(lowerBound) to \(upperBound.grouped)"
  }
}
