import RiffleCore

/// Some of a scene's rows, as the `row` option names them.
package enum RowSelection: Sendable, Hashable {
  /// Counted from 1.
  case numbers([ClosedRange<Int>])
  /// Those whose cell in a column is this text.
  case matching(column: String, value: String)
  /// The first, because one is needed and none was asked for.
  case first

  /// Reads `7`, `3-9,12` or `slug=hello`.
  package init?(_ text: String) {
    if text == "first" {
      self = .first
    } else if let equals = text.unicodeScalars.firstIndex(of: "=") {
      let column = String(text.unicodeScalars[..<equals]).trimmed
      guard !column.isEmpty else { return nil }
      self = .matching(column: column, value: String(text.unicodeScalars[equals...].dropFirst()))
    } else {
      let parts = text.split(separator: ",", omittingEmptySubsequences: false)
      let ranges = parts.compactMap { part -> ClosedRange<Int>? in
        let ends = part.split(separator: "-", omittingEmptySubsequences: false).map { Int($0.trimmed) ?? 0 }
        guard ends.count <= 2, let last = ends.last, ends[0] >= 1, ends[0] <= last, last <= 1_000_000_000 else {
          return nil
        }
        return ends[0]...last
      }
      guard ranges.count == parts.count, ranges.count <= 10_000 else { return nil }
      self = .numbers(ranges)
    }
  }

  package var text: String {
    switch self {
    case .numbers(let ranges):
      ranges.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)-\($0.upperBound)" }.joined(separator: ",")
    case .matching(let column, let value): "\(column)=\(value)"
    case .first: "first"
    }
  }

  /// The row, if it is one number.
  package var number: Int? {
    if case .numbers(let ranges) = self, ranges.count == 1, ranges[0].count == 1 { ranges[0].lowerBound } else { nil }
  }
}
