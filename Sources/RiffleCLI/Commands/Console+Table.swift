extension Console {
  /// Prints rows of equal length in columns, two spaces apart.
  static func printTable(_ rows: [[String]]) throws {
    let widths = rows[0].indices.map { column in rows.map { $0[column].count }.max() ?? 0 }
    let lines = rows.map { row in
      zip(row.dropLast(), widths).map { $0 + String(repeating: " ", count: $1 + 2 - $0.count) }.joined()
        + (row.last ?? "")
    }
    try print(lines.joined(separator: "\n"))
  }
}
