/// The values of the `StyleProperty` declarations that are set.
package struct PropertyValues: Sendable, Hashable {
  private struct Entry: Sendable, Hashable {
    var name: String
    var value: any Hashable & Sendable
    /// Why the value is out of range. It is checked once, when it is set.
    var fault: (any Error)?

    static func == (a: Entry, b: Entry) -> Bool { a.name == b.name && AnyHashable(a.value) == AnyHashable(b.value) }
    func hash(into hasher: inout Hasher) { value.hash(into: &hasher) }
  }

  /// By name, so that the order of setting makes no difference. A view has too few to need a dictionary.
  private var entries: [Entry] = []

  package var isEmpty: Bool { entries.isEmpty }

  /// The value that is set, or else the initial one.
  package subscript<Value>(property: StyleProperty<Value>) -> Value {
    get { self[own: property] ?? property.initial }
    // An initial value is worth keeping only where it overrides an inherited one.
    set { self[own: property] = newValue == property.initial && property.group != .text ? nil : newValue }
  }

  package subscript<Value>(own property: StyleProperty<Value>) -> Value? {
    get { isEmpty ? nil : entries.first { $0.name == property.name }.flatMap { $0.value as? Value } }
    set {
      if !isEmpty { entries.removeAll { $0.name == property.name } }
      guard let newValue else { return }
      var entry = Entry(name: property.name, value: newValue)
      do { try property.syntax.check(newValue, property.name) } catch { entry.fault = error }
      insert(entry)
    }
  }

  /// Throws if a value is out of range.
  func validate() throws { for entry in entries { if let fault = entry.fault { throw fault } } }

  /// These values, and those of `parent` that are not set here.
  func inheriting(from parent: PropertyValues) -> PropertyValues {
    if isEmpty { return parent }
    var merged = self
    for entry in parent.entries where !entries.contains(where: { $0.name == entry.name }) { merged.insert(entry) }
    return merged
  }

  private mutating func insert(_ entry: Entry) { entries.insert(entry, at: entries.count { $0.name < entry.name }) }
}
