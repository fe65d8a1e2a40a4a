import Glibc

/// Where a field lies in a `Style`, so that a view that left it alone is told at a glance.
package struct FieldBytes: Sendable {
  private let offset: Int
  private let count: Int

  /// Nil unless the field is stored in the style itself.
  init?<Value>(_ field: KeyPath<Style, Value>) {
    guard let offset = MemoryLayout<Style>.offset(of: field) else { return nil }
    (self.offset, count) = (offset, MemoryLayout<Value>.size)
  }

  private static let blank = withUnsafeBytes(of: Style()) { Array($0) }

  /// Calls `body` with the index of each field that may have been set. The same bytes are surely the same value.
  static func forEachChanged(_ fields: [FieldBytes], in style: Style, _ body: (Int) throws -> Void) rethrows {
    try withUnsafeBytes(of: style) { bytes in
      try blank.withUnsafeBytes { blank in
        guard let own = bytes.baseAddress, let blank = blank.baseAddress else { return }
        for (index, field) in fields.enumerated()
        where memcmp(own + field.offset, blank + field.offset, field.count) != 0 {
          try body(index)
        }
      }
    }
  }
}
