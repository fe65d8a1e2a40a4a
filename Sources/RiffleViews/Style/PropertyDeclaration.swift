import RiffleSyntax

/// What a property is about, which decides where it may be used and whether children inherit it.
package enum PropertyGroup: Sendable {
  /// A view's size and its place in its parent.
  case placement
  case padding
  /// How a box's children flow.
  case flow
  /// What is drawn around and behind the content.
  case paint
  /// Inherited by children.
  case text
}

/// All that is known of a style property. Its scene key, its checks and its part of the schema follow from this.
package protocol PropertyDeclaration<Value>: Sendable {
  associatedtype Value: Sendable

  /// The scene key.
  var name: String { get }
  var summary: String { get }
  var group: PropertyGroup { get }
  var appliesToCards: Bool { get }
  /// How a value is written, and its range.
  var syntax: Scalar<Value> { get }

  func set(_ value: Value, in style: inout Style)
  /// How to check the value that a program gave a field. Nil where the value is checked as it is set.
  var fieldCheck: FieldCheck? { get }
}

/// Checks one field of a style.
package struct FieldCheck: Sendable {
  /// Nil if the field is not stored in the style itself.
  let bytes: FieldBytes?
  let run: @Sendable (Style) throws -> Void
}

/// A property that is kept only where it is set, so that it costs other views nothing. New properties are of this kind.
package struct StyleProperty<Value: Hashable & Sendable>: PropertyDeclaration {
  package let name: String
  package let summary: String
  package let group: PropertyGroup
  package let appliesToCards: Bool
  package let syntax: Scalar<Value>
  /// The value where it is neither set nor inherited.
  package let initial: Value

  init(
    _ name: String, _ group: PropertyGroup, _ syntax: Scalar<Value>, initial: Value, onCards: Bool = false,
    _ summary: String
  ) {
    (self.name, self.group, self.syntax, self.initial, self.summary) = (name, group, syntax, initial, summary)
    appliesToCards = onCards || group == .text
  }

  package func set(_ value: Value, in style: inout Style) { style[group][self] = value }

  package var fieldCheck: FieldCheck? { nil }
}

/// A property that is a field of `Layout`, `Appearance` or `TextStyle`, or a shorthand that sets several.
package struct FieldProperty<Value: Sendable>: PropertyDeclaration {
  package let name: String
  package let summary: String
  package let group: PropertyGroup
  package let appliesToCards: Bool
  package let syntax: Scalar<Value>
  private let getter: (@Sendable (Style) -> Value?)?
  private var bytes: FieldBytes?
  private let setter: @Sendable (inout Style, Value) -> Void

  /// A shorthand needs no `get`, since the properties that it sets are checked themselves.
  init(
    _ name: String, _ group: PropertyGroup, _ syntax: Scalar<Value>, onCards: Bool = false, _ summary: String,
    get: (@Sendable (Style) -> Value?)? = nil, set: @escaping @Sendable (inout Style, Value) -> Void
  ) {
    (self.name, self.group, self.syntax, self.summary, getter, setter) = (name, group, syntax, summary, get, set)
    appliesToCards = onCards || group == .text
  }

  init(
    _ name: String, _ group: PropertyGroup, _ field: any WritableKeyPath<Style, Value> & Sendable,
    _ syntax: Scalar<Value>, onCards: Bool = false, _ summary: String
  ) {
    self.init(
      name, group, syntax, onCards: onCards, summary, get: { $0[keyPath: field] }, set: { $0[keyPath: field] = $1 })
    bytes = FieldBytes(field)
  }

  init(
    _ name: String, _ group: PropertyGroup, optional field: any WritableKeyPath<Style, Value?> & Sendable,
    _ syntax: Scalar<Value>, _ summary: String
  ) {
    self.init(name, group, syntax, summary, get: { $0[keyPath: field] }, set: { $0[keyPath: field] = $1 })
    bytes = FieldBytes(field)
  }

  package func set(_ value: Value, in style: inout Style) { setter(&style, value) }

  package var fieldCheck: FieldCheck? {
    guard let getter else { return nil }
    return FieldCheck(bytes: bytes) { [check = syntax.check, name] in
      if let value = getter($0) { try check(value, name) }
    }
  }
}
