import RiffleCore
import RiffleSyntax

/// Turns a node into a value, and describes in JSON Schema the nodes that it takes.
struct Reader<Value: Sendable>: Sendable {
  var schema: SchemaMaker
  var read: @Sendable (Node, Compiler) throws -> Resolved<Value>

  func map<Output>(_ transform: @escaping @Sendable (Value) throws -> Output) -> Reader<Output> {
    Reader<Output>(schema: schema) { node, compiler in
      let (input, location) = (try read(node, compiler), node.location)
      if let constant = input.constant { return .constant(try transform(constant)) }
      return .perRow { row in
        do {
          return try transform(input.value(for: row))
        } catch {
          throw RiffleError(error).placed(at: row.location ?? location)
        }
      }
    }
  }

  static func scalar(_ scalar: Scalar<Value>) -> Reader {
    Reader(
      schema: { Schema.anyOf([scalar.schema($0), $0.placeholder]) },
      read: { node, compiler in
        guard let text = node.text else {
          let remedy = scalar.use == .text ? "put text that starts with [ or { in quotes" : "write a single value"
          throw compiler.wrongKind(node, expected: scalar.expected, remedy: remedy)
        }
        if scalar.mayHoldHash { compiler.warnIfCut(node) }
        return try scalar.resolve(text, of: node, by: compiler)
      })
  }

  /// A value with several forms, told apart by the kind of node.
  static func either(scalar: Reader? = nil, list: Reader? = nil, mapping: Reader? = nil, null: Value? = nil) -> Reader {
    let forms = [scalar, list, mapping].compactMap { $0 }
    return Reader(
      schema: { definitions in
        Schema.anyOf(forms.map { $0.schema(definitions) } + (null == nil ? [] : [Schema.type("null")]))
      },
      read: { node, compiler in
        if node.isNull, !node.isCutByComment, let null { return .constant(null) }
        let form = node.text != nil ? scalar : node.items != nil ? list : node.members != nil ? mapping : nil
        return try (form ?? forms[0]).read(node, compiler)
      })
  }

  /// A reader that is defined once in the schema, and that may contain itself.
  static func named(_ name: String, _ reader: @escaping @Sendable () -> Reader) -> Reader {
    Reader(schema: { $0.reference(to: name, reader().schema) }, read: { try reader().read($0, $1) })
  }

  /// The same, with placeholders that see no row.
  func withoutRows(because reason: String) -> Reader {
    Reader(schema: schema) { node, compiler in
      let outer = compiler.scope
      compiler.scope = .noRows(because: reason)
      defer { compiler.scope = outer }
      return try read(node, compiler)
    }
  }

  func list(count: ClosedRange<Int> = 0...Int.max, like example: String) -> Reader<[Value]> {
    Reader<[Value]>(
      schema: { Schema.list(of: schema($0), count: count) },
      read: { node, compiler in
        guard let items = node.items, count.contains(items.count) else {
          let expected =
            count.upperBound < Int.max
            ? "a list of \(count.spelt)" : count.lowerBound > 0 ? "a list with something in it" : "a list"
          throw compiler.wrongKind(node, expected: expected, remedy: "write it as \(example)")
        }
        return try compiler.reading("an item of \(compiler.key)") {
          Resolved<Value>.all(try compiler.each(items, at: \.location) { try read($0, compiler) })
        }
      })
  }

  /// A list, or one value in its place.
  func oneOrMore(upTo most: Int = .max, like example: String) -> Reader<[Value]> {
    let (one, many) = (map { [$0] }, list(count: 0...most, like: example))
    return Reader<[Value]>(
      schema: { Schema.anyOf([schema($0), many.schema($0)]) },
      read: { node, compiler in
        try (node.items == nil ? one : many).read(node, compiler)
      })
  }
}

extension Scalar {
  var reader: Reader<Value> { .scalar(self) }

  /// A list, or the same values with spaces between them.
  func several(_ count: ClosedRange<Int>, like example: String) -> Reader<[Value]> {
    .either(scalar: spaced(count, like: example).reader, list: reader.list(count: count, like: example))
  }
}

extension Compiler {
  func warnIfCut(_ node: Node) {
    guard node.isCutByComment else { return }
    warn(
      "\(key) ends at the #, which starts a comment",
      remedy: "put the whole value in quotes, or a space after the # of a comment", at: node.location)
  }
}
