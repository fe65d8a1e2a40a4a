import RiffleCore
import RiffleSyntax
import RiffleViews

/// One key of a mapping: its name, what it means, and what it does to the value being built.
struct Key<Target: Sendable>: Sendable {
  var name: String
  var summary: String
  var schema: SchemaMaker
  var compile: @Sendable (Node, Compiler) throws -> Edit<Target>

  /// The same key, for a value that holds a `Target`.
  func within<Outer>(_ path: any WritableKeyPath<Outer, Target> & Sendable) -> Key<Outer> {
    Key<Outer>(name: name, summary: summary, schema: schema) { node, compiler in
      let edit = try compile(node, compiler)
      return Edit(isConstant: edit.isConstant) { try edit.apply(&$0[keyPath: path], $1) }
    }
  }
}

extension Key {
  init<Value>(
    _ name: String, _ summary: String, _ reader: Reader<Value>, set: @escaping @Sendable (inout Target, Value) -> Void
  ) {
    self.init(name: name, summary: summary, schema: reader.schema) { node, compiler in
      let value = try reader.read(node, compiler)
      return Edit(isConstant: value.constant != nil) { set(&$0, try value.value(for: $1)) }
    }
  }

  init<Value>(
    _ name: String, _ path: any WritableKeyPath<Target, Value> & Sendable, _ reader: Reader<Value>, _ summary: String
  ) {
    self.init(name, summary, reader) { $0[keyPath: path] = $1 }
  }

  init<Value>(
    _ name: String, _ path: any WritableKeyPath<Target, Value> & Sendable, _ scalar: Scalar<Value>, _ summary: String
  ) {
    self.init(name, path, scalar.reader, summary)
  }

  init<Value>(
    _ name: String, optional path: any WritableKeyPath<Target, Value?> & Sendable, _ reader: Reader<Value>,
    _ summary: String
  ) {
    self.init(name, summary, reader) { $0[keyPath: path] = $1 }
  }

  init<Value>(
    _ name: String, optional path: any WritableKeyPath<Target, Value?> & Sendable, _ scalar: Scalar<Value>,
    _ summary: String
  ) {
    self.init(name, optional: path, scalar.reader, summary)
  }

  /// A key whose value the table does not read.
  static func readElsewhere(_ name: String, _ summary: String, _ schema: @escaping SchemaMaker) -> Key {
    Key(name: name, summary: summary, schema: schema) { _, _ in Edit(isConstant: true) { _, _ in } }
  }
}

/// All the keys of one kind of mapping. They are applied in this order, whatever their order in the file.
struct KeyTable<Target: Sendable>: Sendable {
  /// What the mapping is, as in "a view".
  let subject: String
  let keys: [Key<Target>]
  private let required: [String]
  /// Remedies for keys that people expect here, by name.
  private let hints: [String: String]
  private let positions: [String: Int]
  private var fuller: (@Sendable () -> KeyTable)?

  init(_ subject: String, required: [String] = [], hints: [String: String] = [:], _ keys: [Key<Target>]) {
    (self.subject, self.required, self.hints, self.keys) = (subject, required, hints, keys)
    positions = Dictionary(keys.enumerated().map { ($1.name, $0) }) { first, _ in first }
  }

  /// A table that reads mappings whose keys it has, and leaves any other to `fuller`, which is made only then.
  func falling(backTo fuller: @escaping @Sendable () -> KeyTable) -> KeyTable {
    var table = self
    table.fuller = fuller
    return table
  }

  func hasEveryKey(of node: Node) -> Bool { node.members?.allSatisfy { positions[$0.key] != nil } ?? true }

  func reader(from start: Target) -> Reader<Target> {
    Reader(schema: schema) { try .editing(start, with: edits(in: $0, by: $1)) }
  }

  func schema(_ definitions: SchemaDefinitions) -> JSON {
    if let fuller { return fuller().schema(definitions) }
    return Schema.object(
      keys.map { ($0.name, Schema.described($0.summary, $0.schema(definitions))) }, required: required)
  }

  func edits(in node: Node, by compiler: Compiler) throws -> [Edit<Target>] {
    if let fuller, !hasEveryKey(of: node) { return try fuller().edits(in: node, by: compiler) }
    guard let members = node.members else {
      let some = keys.prefix(5).map(\.name).joined(separator: ", ")
      throw compiler.wrongKind(node, expected: "a mapping", remedy: "give \(subject) keys such as \(some)")
    }
    let missing = required.filter { node[$0] == nil }
    for name in missing
    where !members.prefix(100).contains(where: { positions[$0.key] == nil && guess($0.key) == name }) {
      compiler.report(Diagnostic(.error, "\(subject) has no \(name)", remedy: "add `\(name)`", at: node.location))
    }
    let edits = try compiler.each(members, at: \.value.location) { member in
      guard let position = positions[member.key] else { throw unknown(member) }
      let edit = try compiler.reading(member.key) { try keys[position].compile(member.value, compiler) }
      return (position: position, edit: edit)
    }
    guard missing.isEmpty else { throw Compiler.Abandoned() }
    return edits.sorted { $0.position < $1.position }.map(\.edit)
  }

  private func guess(_ name: String) -> String? { name.filter { $0 != "-" && $0 != "_" }.nearest(in: keys.map(\.name)) }

  private func unknown(_ member: Node.Member) -> RiffleError {
    // In `{text: Hello, world}` the comma ends the text, and `world` is a key with no value.
    let comma = member.value.isNull ? "if this is part of a value, put that value in quotes" : nil
    let colon = member.key.contains(":") ? "put a space after the colon" : nil
    let hint: String? = hints[member.key] ?? positions["style"].flatMap { _ in UnsupportedCSS.remedy(for: member.key) }
    let remedy =
      hint ?? colon ?? guess(member.key).map { "did you mean \($0.quoted)?" } ?? comma
      ?? (keys.count > 20
        ? "remove it; `riffle schema` lists the keys" : "use one of: \(keys.map(\.name).joined(separator: ", "))")
    return .input("unknown key \(member.key.quoted) in \(subject)", remedy: remedy, at: member.location)
  }
}
