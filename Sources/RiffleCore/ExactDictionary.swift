/// A dictionary whose keys are text, told apart by their bytes as ``ExactString`` does.
package struct ExactDictionary<Value> {
  private var storage: [ExactString: Value] = [:]

  package init() {}

  /// Of two pairs with the same key, the last is kept.
  package init(_ pairs: some Sequence<(String, Value)>) { for (key, value) in pairs { self[key] = value } }

  package subscript(key: String) -> Value? {
    get { storage[ExactString(key)] }
    set { storage[ExactString(key)] = newValue }
  }

  /// In no order.
  package var keys: [String] { storage.keys.map(\.text) }
  /// In no order.
  package var values: [Value] { Array(storage.values) }
  /// In the order of the keys' bytes.
  package var pairs: [(key: String, value: Value)] {
    storage.sorted { $0.key < $1.key }.map { ($0.key.text, $0.value) }
  }
}

extension ExactDictionary: Sendable where Value: Sendable {}
extension ExactDictionary: Equatable where Value: Equatable {}

extension ExactDictionary: ExpressibleByDictionaryLiteral {
  package init(dictionaryLiteral pairs: (String, Value)...) { self.init(pairs) }
}

/// It is written as a list of pairs, since a coder would merge an object's keys as `String` does. An object is read too.
extension ExactDictionary: Codable where Value: Codable {
  private struct Pair: Codable {
    var key: String
    var value: Value
  }

  package init(from decoder: any Decoder) throws {
    if let pairs = try? [Pair](from: decoder) {
      self.init(pairs.map { ($0.key, $0.value) })
    } else {
      self.init(try [String: Value](from: decoder).map { ($0.key, $0.value) })
    }
  }

  package func encode(to encoder: any Encoder) throws {
    try pairs.map { Pair(key: $0.key, value: $0.value) }.encode(to: encoder)
  }
}
