import RiffleCore

/// The names that a scene's placeholders use, each with a slot in every row.
struct ColumnNames: Sendable {
  private(set) var slots: [String: Int] = [:]
  /// The names that have no default, so that the data must supply them.
  private(set) var required: Set<String> = []
  /// What comes before each dot in a name, as `tags` does in `tags.0`.
  private(set) var parents: Set<String> = []
  /// The names whose values may be mappings, or lists of any depth.
  private(set) var structured: Set<String> = []

  mutating func add(_ name: String, isRequired: Bool, isStructured: Bool = false) {
    let key = Self.key(for: name)
    if slots[key] == nil { slots[key] = slots.count }
    if isRequired { required.insert(key) }
    if isStructured { structured.insert(key) }
    for dot in key.indices.prefix(200) where key[dot] == "." { parents.insert(String(key[..<dot])) }
  }

  /// The form in which names are compared: case, spacing and invisible marks make no difference.
  static func key(for name: String) -> String {
    if name.utf8.allSatisfy({ $0 > .space && $0 < 0x7F }) { return name.lowercased() }
    if name.utf8.allSatisfy({ $0 >= .space && $0 < 0x7F }) {
      return String(bytes: Array(Array(name.utf8).split(separator: .space).joined(separator: [.space]))).lowercased()
    }
    let visible = name.unicodeScalars.filter { $0.properties.generalCategory != .format }
    return String(visible).split(whereSeparator: \.isWhitespace).joined(separator: " ").lowercased()
  }
}

/// The columns that some data has, as they were spelt.
struct ColumnList: Sendable {
  private(set) var names: [String] = []
  private(set) var keys: Set<String> = []

  /// Past the first thousand only the columns in use are kept, as each row of JSON may bring new ones.
  mutating func add(_ name: String, key: String, isUsed: Bool) {
    if !key.isEmpty, isUsed || names.count < 1000, keys.insert(key).inserted { names.append(name.trimmed) }
  }

  /// The names for a message.
  var shown: String { names.prefix(40).map(\.quoted).joined(separator: ", ") + (names.count > 40 ? ", …" : "") }
}
