import RiffleCore

/// A value of a scene. Whatever no row can change is worked out once, so that a row costs only what it touches.
enum Resolved<Value: Sendable>: Sendable {
  case constant(Value)
  case perRow(@Sendable (DataRow) throws -> Value)

  var constant: Value? { if case .constant(let value) = self { value } else { nil } }

  func value(for row: DataRow) throws -> Value {
    switch self {
    case .constant(let value): value
    case .perRow(let make): try make(row)
    }
  }

  /// The value for a row, or an error that names the row.
  func value(checking row: DataRow) throws -> Value {
    do {
      try row.check()
      return try value(for: row)
    } catch {
      throw RiffleError(error).placed(at: row.location, row: row.number)
    }
  }

  func map<Output>(_ transform: @escaping @Sendable (Value) throws -> Output) rethrows -> Resolved<Output> {
    switch self {
    case .constant(let value): .constant(try transform(value))
    case .perRow(let make): .perRow { try transform(make($0)) }
    }
  }

  /// This value, with `part` put into it.
  func setting<Part>(_ part: Resolved<Part>, _ set: @escaping @Sendable (inout Value, Part) -> Void) throws -> Resolved
  {
    let make: @Sendable (DataRow) throws -> Value = { row in
      var value = try value(for: row)
      set(&value, try part.value(for: row))
      return value
    }
    return constant != nil && part.constant != nil ? .constant(try make(DataRow())) : .perRow(make)
  }

  static func all(_ items: [Resolved]) -> Resolved<[Value]> {
    let constants = items.compactMap(\.constant)
    return constants.count == items.count
      ? .constant(constants) : .perRow { row in try items.map { try $0.value(for: row) } }
  }

  /// `start` after each of `edits`, in order.
  static func editing(_ start: Value, with edits: [Edit<Value>]) throws -> Resolved {
    var (edited, rest) = (start, edits[...])
    while let edit = rest.first, edit.isConstant {
      try edit.apply(&edited, DataRow())
      rest.removeFirst()
    }
    guard !rest.isEmpty else { return .constant(edited) }
    return .perRow { [edited, rest] row in
      var value = edited
      for edit in rest { try edit.apply(&value, row) }
      return value
    }
  }
}

/// What one key does to the value that its mapping describes.
struct Edit<Target>: Sendable {
  var isConstant: Bool
  var apply: @Sendable (inout Target, DataRow) throws -> Void
}
