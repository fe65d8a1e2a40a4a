import RiffleSyntax

/// HTML's named character references.
enum HTMLEntities {
  /// What `&name;` stands for, or nil if HTML has no such name.
  static func text(named name: String) -> String? { texts[name] }

  private static let texts = Dictionary(
    uniqueKeysWithValues: table.utf8.split(whereSeparator: \.isSpace).map { entry in
      let parts = entry.split(separator: UInt8(ascii: ":")).map { String(bytes: $0) }
      let scalars = parts.dropFirst().compactMap { UInt32($0, radix: 16).flatMap(Unicode.Scalar.init) }
      return (parts[0], String(String.UnicodeScalarView(scalars)))
    })
}
